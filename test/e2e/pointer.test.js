import { execFileSync } from 'node:child_process'
import { appendFileSync, renameSync, rmSync, symlinkSync, unlinkSync, utimesSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect } from 'vitest'
import { put } from '../support/dsh.js'
import { bytes, storedBytes, test as withOwnDsh } from '../support/fixtures.js'
import { DAY, frame, HOUR, session } from '../support/logs.js'
import { withSharedDsh } from '../support/workspace-fixtures.js'

/**
 * Another plugin. `/reject` rejects the next step, and `/untouched` says whether ours passed that decision on.
 * `/hide-tool` takes the recall tool from one chat, as a preset can.
 */
const MEDDLER = `export const inject = ['commands']
  export function apply(ctx) {
    const register = (name, run) =>
      ctx.commands.register({
        name,
        description: name,
        handler: (invocation) => ({ kind: 'success', text: String(run(invocation)) }),
      })
    let untouched
    register('reject', () => {
      const decision = { kind: 'reject' }
      // One listener comes before all the others, and one after them.
      ctx.once('agent/pre-step', async (_step, next) => {
        const result = await next()
        untouched = result === decision
        return result
      }, { prepend: true })
      ctx.once('agent/pre-step', async () => decision)
      return (untouched = 'waiting')
    })
    register('untouched', () => untouched)
    register('hide-tool', ({ agent }) => Boolean(agent.ctx.tools.restrict({ deny: ['continuity_recall'] })))
  }`

const test = withSharedDsh({ helpers: { meddler: MEDDLER } })

const daysAgo = (days, header) => session({ at: Date.now() - days * DAY, ...header })

withOwnDsh('the latest human prompt in this workspace wins, whatever else is newer', async ({ dsh }) => {
  const cwd = dsh.workspace('a/b-c')
  const winner = dsh.store(
    daysAgo(9, { cwd })
      .exchange('Begun long ago')
      .at(Date.now() - 2 * DAY)
      .exchange('And taken up again'),
  )
  dsh.store(daysAgo(3, { cwd }).exchange('Renamed since').at(Date.now()).title('New name'))
  dsh.store(daysAgo(1, { cwd }).add('session/end-seed', {}))
  dsh.store(daysAgo(1, { cwd }).message('Not a human', { kind: 'plugin', plugin: 'other' }))
  dsh.store(daysAgo(1, { cwd, origin: 'subagent', delegationDepth: 1 }).exchange('A subagent'))
  dsh.store(daysAgo(1, { cwd: dsh.workspace('a/b/c') }).exchange('The same storage slug'))
  dsh.store(daysAgo(1, { cwd: dsh.workspace('x/b-c') }).exchange('The same folder name'))
  dsh.store(daysAgo(1, { cwd: join(dsh.folder, 'deleted') }).exchange('A folder since deleted'))
  dsh.store(daysAgo(-400, { cwd }).exchange('Dated in the future'))
  expect((await dsh.chat('Hi', { cwd })).pointer).toContain(winner.short)
})

withOwnDsh('a session counts under any spelling of the path', async ({ dsh }) => {
  symlinkSync(dsh.cwd, join(dsh.folder, 'link'))
  dsh.store(daysAgo(2).exchange('By the real path'))
  dsh.store(daysAgo(1, { cwd: `${dsh.folder}/link/` }).exchange('Through a link'))
  const web = await dsh.web()
  const id = await web.newChat()
  await expect
    .poll(async () => (await web.command(id, '/continuity')).text, { timeout: 20_000 })
    .toMatch(/"Through a link" \([^)]*\)\.\n/)
})

test('it follows what happened while the plugin was off, and forgets a deleted session', async ({ dsh, web }) => {
  const older = dsh.store(daysAgo(2).exchange('Old work'))
  const doomed = dsh.store(daysAgo(1).exchange('About the zeppelin'))
  const id = await web.newChat()
  const status = async () => (await web.command(id, '/continuity')).text
  expect((await web.command(id, '/recall zeppelin')).text).toContain(doomed.short)
  expect(await status()).toContain(doomed.short)

  rmSync(dirname(doomed.path), { recursive: true })
  expect(await status()).toContain(older.short)
  await expect.poll(() => storedBytes(dsh.home).includes('zeppelin'), { timeout: 20_000 }).toBe(false)

  const known = older.events.length
  appendFileSync(
    older.path,
    frame(
      older
        .at(Date.now() - HOUR)
        .exchange('Resumed elsewhere')
        .events.slice(known),
    ),
  )
  expect(await status()).toContain('> User: Resumed elsewhere')
})

withOwnDsh('a wider scope falls back on the repository, then on anything, and names the folder', async ({ dsh }) => {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
      cwd: dsh.cwd,
      stdio: 'pipe',
    })
  git('init')
  git('commit', '--allow-empty', '-m', 'first')
  git('worktree', 'add', '../worktree')
  const sibling = dsh.store(daysAgo(2, { cwd: dsh.workspace('worktree/src') }).exchange('In a worktree'))
  const stranger = dsh.store(daysAgo(1, { cwd: dsh.workspace('stranger') }).exchange('Somewhere else'))
  put(join(stranger.header.cwd, 'HANDOFF.md'), 'Notes')
  const statuses = async (scope, ...cwds) => {
    dsh.configure({ scope, timeoutMs: 60_000 })
    const [web, texts] = [await dsh.web(), []]
    for (const cwd of cwds) texts.push((await web.command(await web.newChat(cwd), '/continuity')).text)
    await web.stop()
    return texts
  }
  expect(await statuses('workspace', dsh.cwd)).toEqual(['No pointer: there is no earlier session to continue.'])
  expect(await statuses('global', dsh.cwd, dsh.workspace('new'))).toEqual([
    expect.stringContaining(`id ${sibling.short}). It ran in "${sibling.header.cwd}", not here.`),
    expect.stringContaining(`Read ${stranger.header.cwd}/HANDOFF.md`),
  ])
  expect(await statuses('repository', dsh.workspace('new'))).toEqual([expect.stringContaining('No pointer')])
})

test("a handoff is named and never quoted, in the prompt's language and the browser's zone", async ({ dsh, web }) => {
  const previous = dsh.store(
    session({ at: Date.parse('2026-03-25T06:30Z') })
      .exchange('开始')
      .title('给 DSH 写一个会话接续插件'),
  )
  const written = new Date('2026-03-25T06:31Z')
  utimesSync(put(join(dsh.cwd, 'HANDOFF.md'), 'The content'), written, written)
  const days = Math.floor((Date.now() - previous.time) / DAY)
  const { pointer } = await web.chat('接着做', { zone: 'Asia/Shanghai' })
  expect(pointer).toBe(
    `（背景，无关则忽略）上次会话「给 DSH 写一个会话接续插件」（2026-03-25 14:30，${days} 天前，${previous.short}）。请先读 HANDOFF.md（2026-03-25 14:31）。`,
  )
})

withOwnDsh("a summary made by DSH's own compaction, live and from the log", async ({ dsh }) => {
  dsh.model.summary = `## Current Work\n${'Backfilling invoices. '.repeat(99)}\n## Pending Jobs\n- (none)\n## Next Step\n- Switch reads.`
  const web = await dsh.web()
  const { id } = await web.chat('Migrate billing', { replies: ['A long answer. '.repeat(2000)] })
  await web.prompt(id, 'Keep at it')
  expect((await web.command(id, '/compact')).kind).toBe('success')
  const { text } = await web.command(await web.newChat(), '/continuity')
  await web.stop()

  rmSync(join(dsh.home, 'session-continuity'), { recursive: true })
  const { pointer } = await dsh.chat('Hi')
  expect(pointer).toMatch(
    /\nSummary \(quoted\):\n> Current Work: Backfilling.*…\n> Next Step: Switch reads\.\nLast exchange \(quoted\):\n> User: Keep at it\n> Assistant: Done\.\nFull history/,
  )
  expect(bytes(pointer)).toBeLessThanOrEqual(1600)
  expect(text).toContain(`will get this pointer (${bytes(pointer)} bytes):\n\n${pointer}\n`)
  expect(text).toContain('Tier: summary')
})

test('a step that another plugin rejects passes through untouched, and the next prompt gets the pointer', async ({
  dsh,
  here,
  web,
}) => {
  const previous = here.work(HOUR, 'Fix the parser')
  const id = await web.newChat()
  await web.command(id, '/reject')
  await web.prompt(id, 'Hi')
  expect([(await web.command(id, '/untouched')).text, dsh.model.requests.length]).toEqual(['true', 0])
  expect((await web.prompt(id, 'Hi again')).pointers).toEqual([expect.stringContaining(previous.short)])
})

test('the pointer does not suggest a tool that the chat does not have', async ({ here, web }) => {
  here.work(HOUR, 'Fix the parser')
  const id = await web.newChat()
  expect(await here.status(id)).toContain('continuity_recall')
  await web.command(id, '/hide-tool')
  const { pointer, body } = await web.prompt(id, 'Hi')
  expect(body.tools.map(({ name }) => name)).not.toContain('continuity_recall')
  expect(pointer).toContain('ask the user to @-mention it')
})

test('a session of a workspace that is not known yet can be picked', async ({ dsh, here, web }) => {
  const other = dsh.store(session({ cwd: dsh.workspace('unknown') }).exchange('Tune the gondola'))
  expect((await web.prompt(await here.pick(other.short), 'Hi')).pointer).toContain('Tune the gondola')
})

test('a workspace that moved and left a link keeps its history, until the link leads elsewhere', async ({
  dsh,
  here,
  web,
}) => {
  await dsh.chat('Fix the parser')
  const moved = `${here.cwd}-moved`
  renameSync(here.cwd, moved)
  symlinkSync(moved, here.cwd)
  const id = await web.newChat(moved)
  expect(await here.status(id)).toContain('> User: Fix the parser')
  unlinkSync(here.cwd)
  expect(await here.status(id)).toContain('No pointer')
})

withOwnDsh(
  'a chat still running, here or in another process, is said to be, until its process dies',
  async ({ dsh }) => {
    const web = await dsh.web()
    dsh.model.replies.push(() => new Promise(() => {}))
    await web.send(await web.newChat(), 'Port the lexer')
    await expect.poll(() => dsh.model.requests.length, { timeout: 20_000 }).toBe(1)
    const running = /It is still running in another chat\.\n.*so do not\):\n> User: Port the lexer/
    expect((await web.command(await web.newChat(), '/continuity')).text).toMatch(running)
    expect((await dsh.chat('Hi')).pointer).toMatch(running)
    await web.stop('SIGKILL')
    const { pointer } = await dsh.chat('Back to the lexer port')
    expect(pointer).toContain('(quoted; the turn was cut short):\n> User: Port the lexer')
  },
)

test('an archived session is skipped, by headless DSH too', async ({ dsh, web }) => {
  const older = dsh.store(daysAgo(1).exchange('Older'))
  await web.api('workspace.archiveSession', { sessionId: (await web.chat('To be archived')).id })
  expect((await web.command(await web.newChat(), '/continuity')).text).toContain(`id ${older.short}`)
  expect((await dsh.chat('Hi')).pointer).toContain(older.short)
})

withOwnDsh('`off` and `use` act before the first prompt, also across a restart, and not after', async ({ dsh }) => {
  const older = dsh.store(daysAgo(2, { id: 'session-aaaa1111-0000-4000-8000-000000000000' }).exchange('Older'))
  dsh.store(daysAgo(1, { id: 'session-aaaa2222-0000-4000-8000-000000000000' }).exchange('Newer'))
  let web = await dsh.web()
  const [off, picked] = [await web.newChat(), await web.newChat()]
  await web.command(off, '/continuity off')
  expect(await web.command(picked, '/continuity use aaaa')).toEqual({
    kind: 'error',
    text: expect.stringMatching(/Older/),
  })
  expect((await web.command(picked, '/continuity use ffff0')).text).toContain('No session has the id')
  await web.command(picked, `/continuity use ${older.short.toUpperCase()}`)
  await web.stop()

  web = await dsh.web()
  expect((await web.prompt(off, 'Hi')).pointers).toEqual([])
  expect((await web.command(off, '/continuity')).text).toBe('No pointer: it was turned off for this chat.')
  expect((await web.prompt(picked, 'Hello')).pointer).toContain(older.short)
  expect(await web.command(picked, '/continuity off')).toEqual({
    kind: 'error',
    text: expect.stringContaining('has started'),
  })
})

withOwnDsh('bad configuration costs one line each, and a misspelt `exclude` turns the plugin off', async ({ dsh }) => {
  dsh.store(session().exchange('Earlier work'))
  dsh.configure({ tailBytes: 'lots', langauge: 'zh', debug: 'yes', tools: [] })
  const first = await dsh.chat('Hi')
  expect(first.pointer).toContain('Full history: ask the user to @-mention it.')
  expect(JSON.stringify(first.body.tools)).not.toContain('continuity')
  expect(first.stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/^session-continuity: tailBytes must be .* got 'lots'/),
    expect.stringContaining("'langauge' (nearest: language)"),
    expect.stringMatching(/pointer of \d+ bytes\. Session \w+: .* Tier: tail/),
  ])
  dsh.configure({ exlude: ['/private'] })
  expect(await dsh.chat('Again')).toMatchObject({
    pointers: [],
    stderr: expect.stringMatching(/nearest: exclude\); the plugin is off.*\n$/),
  })
  expect(await dsh.cli(['search', 'work'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('the plugin is off in every profile'),
  })
})
