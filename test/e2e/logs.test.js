// Reading the real dsh's log files: what it writes, and logs far too large for its own reader.
import { globSync, readFileSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { readStretch } from '../../src/logs/read.ts'
import { storedBytes, test } from '../support/fixtures.js'
import { openHostStore } from '../support/host-store.js'
import { padded, session } from '../support/logs.js'

const logsOf = (dsh) => globSync(join(dsh.home, 'sessions/*/*/session.jsonl*'))
const forgetStore = (dsh) => rmSync(join(dsh.home, 'session-continuity'), { recursive: true })
const streamed = (text) => ({ chunks: text.match(/.{1,3}/gs) })

test.for(['zstd', 'none'])(
  "our transcript is the host's, after a compaction, a fork, a subagent and a crash (%s)",
  async (compression, { dsh }) => {
    const root = join(dsh.home, 'sessions')
    dsh.configure({}, { id: 'session-persistence-jsonl', config: { root, compression } })
    dsh.model.summary = '## Next Step\n补测试'
    const web = await dsh.web()
    const replies = [
      { tool: 'write', args: { file_path: 'a.ts', content: 'x' }, text: 'Writing.' },
      { tool: 'edit', args: { file_path: 'missing.ts', old_string: 'a', new_string: 'b' } },
      { tool: 'todo_write', args: { todos: [{ content: 'Test it', status: 'pending' }] } },
      { tool: 'subagent', args: { description: 'Look', prompt: 'Delegated task', run_in_background: false } },
      'The subagent looked.',
      streamed('A long answer, 很长。'.repeat(1500)),
    ]
    const { id } = await web.chat('Start the work', { cwd: dsh.workspace('项目 (1)'), replies })
    await web.prompt(id, 'Keep at it')
    expect((await web.command(id, '/compact')).kind).toBe('success')
    const fork = (await web.api('session.fork', { sessionId: id })).sessionId
    await web.prompt(fork, 'In the fork', { replies: [streamed('Forked and done.')] })
    const asked = Promise.withResolvers()
    dsh.model.replies.push(() => (asked.resolve(), new Promise(() => {})))
    await web.send(id, 'Cut off by a crash')
    await asked.promise
    await web.stop('SIGKILL')

    const host = await openHostStore({ root, compression })
    onTestFinished(host.close)
    const before = logsOf(dsh).map((path) => readFileSync(path))
    const ours = {}
    for (const path of logsOf(dsh)) {
      const each = basename(dirname(path))
      expect((ours[each] = (await readStretch(path, each, Infinity)).transcript)).toEqual(await host.transcript(each))
    }
    const last = (each, role) => ours[each].entries.findLast((entry) => entry.role === role)
    expect(ours[id].phase).toBe('running')
    expect(['todos', 'file', 'summary', 'user'].map((role) => last(id, role))).toMatchObject([
      { open: ['Test it'] },
      { text: 'a.ts' },
      { text: expect.stringContaining('补测试') },
      { text: 'Cut off by a crash' },
    ])
    expect(last(fork, 'assistant').text).toBe('Forked and done.')
    expect(Object.values(ours).filter(({ header }) => header.origin)).toHaveLength(1)

    forgetStore(dsh)
    expect((await dsh.chat('Hi', { cwd: dsh.workspace('项目 (1)') })).pointer).toMatch(
      /补测试[^]*cut short[^]*: Cut off by a crash/,
    )
    expect(logsOf(dsh).map((path) => readFileSync(path))).toEqual(expect.arrayContaining(before))
  },
)

test('a chat run by /goal gets a pointer, is the next one to continue, and is found', async ({ dsh }) => {
  const previous = dsh.store(session().exchange('Earlier work'))
  const web = await dsh.web()
  const id = await web.newChat()
  dsh.model.replies.push('第一轮完成。', '第二轮完成。', { status: 400 })
  await web.command(id, '/goal 把 "结算" 迁移到新接口')
  await expect
    .poll(async () => (await web.events(id)).some(({ data }) => data.reason?.kind === 'error'), { timeout: 30_000 })
    .toBe(true)
  expect(dsh.model.requests[0].pointers).toEqual([expect.stringMatching(new RegExp(`上次会话.*${previous.short}`))])
  const expected = '> User: 把 "结算" 迁移到新接口\n> Assistant: 第一轮完成。\n> Assistant: 第二轮完成。'
  expect((await web.command(await web.newChat(), '/continuity')).text).toContain(expected)
  await web.stop()
  forgetStore(dsh)
  expect((await dsh.chat('Hi')).pointer).toContain(expected)
  expect((await dsh.cli(['show', id])).stdout.match(/user: /g)).toHaveLength(1)
})

test('a large log gives its pointer from its two ends, and is then indexed whole', async ({ dsh }) => {
  const built = padded(session().title('The large one'), 60, 1e5)
    .exchange('About zeppelins')
    .todos(['From the middle', 'pending'])
  dsh.store(padded(built, 60, 1e5).exchange('The last request'), { perFrame: 4 })
  dsh.configure({ timeoutMs: 30_000, debug: true })
  const { pointer, stderr } = await dsh.chat('Hi')
  expect(pointer).toMatch(/"The large one"[^]*> User: The last request\n> Assistant: Done\.\nFull/)
  expect(stderr).toContain('only its start and its end were read')

  const web = await dsh.web()
  const id = await web.newChat()
  await expect
    .poll(async () => (await web.command(id, '/recall zeppelin')).text, { timeout: 60_000 })
    .toMatch(/^Matches: 1\n(?![^]*not indexed)/)
  await web.command(id, `/continuity use ${built.short}`)
  expect((await web.command(id, '/continuity')).text).toMatch(/Open todos: From the middle(?![^]*only its start)/)
})

test('the worker ends when it has nothing to do, and starts again for more', async ({ dsh }) => {
  const watcher = `export const inject = ['commands']
    export function apply(ctx) {
      const handler = () => ({ kind: 'success', text: String(process.report.getReport().workers.length) })
      ctx.commands.register({ name: 'workers', description: 'Count', handler })
    }`
  dsh.configure({}, dsh.helper('watcher', watcher))
  const web = await dsh.web()
  const id = await web.newChat()
  const workers = async () => (await web.command(id, '/workers')).text
  await expect.poll(workers, { timeout: 60_000, interval: 500 }).toBe('0')
  const { short } = dsh.store(session().exchange('About zeppelins'))
  expect((await web.command(id, '/recall zeppelin')).text).toContain(short)
  expect(await workers()).toBe('1')
})

test('DSH exits while the worker is at work, and the index is completed later', async ({ dsh }) => {
  const built = dsh.store(padded(session(), 300, 1e5).exchange('About zeppelins'), { perFrame: 4 })
  const web = await dsh.web()
  const search = web.command(await web.newChat(), '/recall zeppelin').catch(() => 'it was cut off')
  await expect.poll(() => storedBytes(dsh.home), { timeout: 30_000, interval: 10 }).toContain('"offset":')
  await web.stop()
  await search
  expect([web.child.signalCode, web.stderr]).toEqual([null, ''])
  expect(await dsh.cli(['search', 'zeppelin'])).toMatchObject({
    stdout: expect.stringContaining(built.short),
    stderr: '',
  })
})
