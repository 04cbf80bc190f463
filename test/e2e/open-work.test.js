// What stays open and what ends it, on the real DSH: failed commands, todos, goals, plans, closing and git.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { put } from '../support/dsh.js'
import { repositoryIn } from '../support/git.js'
import { HOUR } from '../support/logs.js'
import { held } from '../support/model.js'
import { ago, recall, test } from '../support/workspace-fixtures.js'

const NOTHING = 'No unfinished work.'
const write = (file_path) => ({ tool: 'write', args: { file_path, content: 'x' } })
const bash = (command, more) => ({ tool: 'bash', args: { command, description: 'Run it', ...more } })
const todos = (...items) => ({
  tool: 'todo_write',
  args: { todos: items.map(([content, status = 'pending']) => ({ content, status })) },
})
const short = (id) => id.slice(8, 16)
const openIn = async ({ web, cwd }) => (await web.command(await web.newChat(cwd), '/continuity open')).text
const pointerTo = async (here, id) => (await here.pointer(short(id))).text

/** Makes `sh check.sh` fail until the file `fixed` is beside it. With an argument, it always passes. */
const putCheck = ({ cwd }, folder = '.') =>
  put(join(cwd, folder, 'check.sh'), `test -n "$1" -o -f fixed && echo ok && exit; echo 'Error: no walrus'; exit 2`)

describe('a failure', () => {
  test('outlasts a filtered run, another folder, a printed exit code and a handoff', async ({ here }) => {
    for (const folder of ['api', 'web']) putCheck(here, folder)
    const { id } = await here.chat(
      'Run the checks',
      bash('sh check.sh', { workdir: 'api' }),
      write('web/fixed'),
      bash('sh check.sh', { workdir: 'web' }),
      bash('cd api && sh check.sh parser'),
      write('NOTES.md'),
    )
    for (const text of [await pointerTo(here, id), await openIn(here)])
      expect(text).toContain(
        '> Failed (in api): sh check.sh → Error: no walrus\n' +
          '> Since that failure: 2 files edited; cd api && sh check.sh parser passed',
      )
    const replies = [write('HANDOFF.md'), bash('cd api && sh check.sh > out.log; echo $?')]
    await here.web.prompt(id, 'Write it down', { replies })
    expect(await openIn(here)).toContain('> Failed: cd api && sh check.sh > out.log; echo $? → exit code: 2')
  })

  test('ends when the same command passes in the same folder, in any chat', async ({ here }) => {
    putCheck(here, 'api')
    const { id } = await here.chat('Run the checks', bash('sh check.sh', { workdir: 'api' }))
    expect(await openIn(here)).toContain('no walrus')
    const other = await here.chat('Draw a logo with a zeppelin', write('api/fixed'), bash('cd api && sh check.sh'))
    expect(await openIn(here)).toBe(NOTHING)
    expect(await pointerTo(here, id)).not.toContain('Failed')
    await here.web.command(other.id, '/continuity private')
    expect(await openIn(here)).toContain('no walrus')
    expect(await pointerTo(here, id)).toContain('Failed')
  })

  test('of a missing program is told with what passed, and is only named as open work', async ({ here }) => {
    putCheck(here)
    const { id } = await here.chat('Run the checks', bash('no-such-check all'), bash('sh check.sh all'))
    expect(await pointerTo(here, id)).toMatch(/not found\n> Since that failure: sh check\.sh all passed/)
    expect(await openIn(here)).toContain('the work went on with other commands')
  })

  test('is not a probe, nor a call that never ran', async ({ here }) => {
    putCheck(here)
    const probes = ['which no-such-check', 'test -f .env', 'diff check.sh /dev/null', 'sh -c "exit 3"']
    const calls = [...probes.map((each) => bash(each)), bash('make', { workdir: 'missing' })]
    const { id, results } = await here.chat('Look around', ...calls)
    expect(results.slice(0, -1)).toEqual(probes.map(() => expect.stringContaining('[exit code: ')))
    expect(await pointerTo(here, id)).not.toContain('Failed')
    expect(await openIn(here)).toBe(NOTHING)
  })
})

describe('todos', () => {
  const listed = (here) => here.chat('Export the orders', write('export.ts'), todos(['Add paging'], ['Add filters']))

  test('outlast other edits, with their age, and are then listed last as maybe finished', async ({ here, web }) => {
    const sure = await here.chat('Draw a logo with a zeppelin', todos(['Pick the colours']))
    const { id } = await listed(here)
    await web.prompt(id, 'Fix the typo in the footer', { replies: [write('footer.ts')] })
    await web.prompt(id, 'Clean up', { replies: [bash('rm -rf node_modules')] })
    const line = '> Open todos (listed 2 requests ago): Add paging; Add filters'
    expect(await pointerTo(here, id)).toContain(line)
    const open = await openIn(here)
    expect(open).toMatch(
      new RegExp(`1\\. session ${short(sure.id)}.*\\d\n[^]*2\\. session ${short(id)}.*may be finished\n`),
    )
    expect(open).toContain(line)
    const { results } = JSON.parse((await here.dsh.cli(['open', '--json'], { cwd: here.cwd })).stdout)
    expect(results.map(({ open: reasons, unsure }) => [reasons, unsure])).toEqual([
      [['todos'], undefined],
      [['todos'], true],
    ])
  })

  test('end one by one, when another chat or a fork completes them', async ({ here, web }) => {
    const { id } = await listed(here)
    const { sessionId: fork } = await web.api('session.fork', { sessionId: id })
    const other = await web.newChat(here.cwd)
    await web.command(other, '/continuity off')
    await web.prompt(other, 'Page the list', { replies: [todos(['Add paging', 'completed'])] })
    expect(await openIn(here)).toMatch(/> Open todos: Add filters$/)
    await web.prompt(fork, 'Now the filters', { replies: [todos(['Add filters', 'completed'])] })
    expect(await openIn(here)).toBe(NOTHING)
    expect(await pointerTo(here, id)).not.toContain('Open todos')
  })
})

test('a goal is open work while it is active, and not once it is cleared', async ({ here, web, dsh }) => {
  const id = await web.newChat(here.cwd)
  const { reply, asked, release } = held()
  dsh.model.replies.push(reply)
  await web.command(id, '/goal Ship the exporter')
  await asked
  const reasons = async () =>
    JSON.parse((await dsh.cli(['open', '--json'], { cwd: here.cwd })).stdout).results.flatMap(({ open }) => open)
  await expect.poll(reasons, { timeout: 30_000 }).toContain('goal')
  await web.command(id, '/goal clear')
  await web.turn(id, () => release('Stopping.'))
  await expect.poll(reasons, { timeout: 30_000 }).toEqual([])
})

describe('a plan', () => {
  const plan = '# Clean up\n1. Export the rows\n2. Add the view\n3. Drop the old table'

  async function reviewed({ web, cwd }, answer) {
    const id = await web.newChat(cwd)
    await web.command(id, '/plan')
    const replies = [{ tool: 'exit_plan_mode', args: { plan } }]
    await Promise.all([web.prompt(id, 'Plan the cleanup', { replies }), web.answerCard(id, answer)])
    return id
  }

  test('that was called off is told with that request after a compaction', async ({ here, web, dsh }) => {
    const id = await reviewed(here, { selected: ['Approve'] })
    await web.prompt(id, 'Stop, keep the old table', { replies: ['It stays. '.repeat(2000)] })
    await web.prompt(id, 'ok')
    dsh.model.summary = '## Current Work\nNothing.'
    await web.command(id, '/compact')
    expect((await web.prompt(id, 'thanks')).texts).toContainEqual(
      expect.stringMatching(
        /^\(Background\) This chat was compacted\.\n> Approved plan \(1 request ago\): Clean up;.*\n> After that plan, the user asked: Stop, keep the old table\n/,
      ),
    )
  })

  test('that got "Request changes" reaches the next chat, and is read and found later', async ({ here, web }) => {
    const id = await reviewed(here, 'dismiss')
    expect((await here.chat('drop step 3')).pointer).toMatch(/> Plan, sent back by the user: .*3\. Drop the old table/)
    await web.command(id, '/plan off')
    await web.prompt(id, 'Only rename it', { replies: [write('rename.sql')] })
    const { id: later, results } = await here.chat('What was planned?', recall(short(id)))
    expect(results[0]).toMatch(/plan, not approved: # Clean up[^]*3\. Drop the old table/)
    expect((await web.command(later, '/recall export rows view')).text).toContain(short(id))
  })
})

describe('closing', () => {
  const begun = async (here) => (await here.chat('Export the orders', write('export.ts'), todos(['Add paging']))).id

  test('takes a work off the list, keeps it searchable, and is undone by any of its ids', async ({
    here,
    web,
    dsh,
  }) => {
    const first = await begun(here)
    const { id } = await here.chat('continue', write('export.ts'))
    expect((await web.command(id, `/continuity close ${short(id)}`)).text).toBe(
      `Closed "Export the orders". Search still finds it. To undo this, use: reopen ${short(id)}`,
    )
    expect(await openIn(here)).toBe(NOTHING)
    expect((await here.pointer()).text).toMatch(/> The user has closed this work\.\nFull/)
    expect((await dsh.cli(['search', 'paging'])).stdout).toContain(short(first))
    expect((await dsh.cli(['search', 'today'])).stdout).toContain('2 chats · closed')
    expect((await dsh.cli(['reopen', short(first)])).stdout).toContain('is no longer closed')
    expect(await openIn(here)).toContain('Add paging')
    expect((await web.command(id, `/continuity reopen ${short(id)}`)).text).toContain('was not closed')
  })

  test('does not cover what the work leaves open later', async ({ here, web, dsh }) => {
    const id = await begun(here)
    expect((await dsh.cli(['close', short(id)])).code).toBe(0)
    await web.prompt(id, 'Which format was it?')
    expect(await openIn(here)).toBe(NOTHING)
    await web.prompt(id, 'Add filters', { replies: [todos(['Filter by day'])] })
    expect(await openIn(here)).toMatch(/> Open todos: Filter by day$/)
  })

  test('a parent leaves its fork open, if both went on', async ({ here, web }) => {
    const id = await begun(here)
    const { sessionId: fork } = await web.api('session.fork', { sessionId: id })
    await web.prompt(id, 'Add totals', { replies: [todos(['Sum by month'])] })
    await web.prompt(fork, 'Add filters', { replies: [todos(['Filter by day'])] })
    await here.chat('continue', write('filter.ts'))
    expect(await openIn(here)).toMatch(/^Unfinished work: 2\n[^]*Sum by month[^]*Filter by day$/)
    await web.command(id, `/continuity close ${short(id)}`)
    expect(await openIn(here)).toMatch(/^Unfinished work: 1\n[^]*Filter by day$/)
  })

  test('refuses a missing, unknown or hidden id', async ({ here, web }) => {
    const id = await begun(here)
    await web.command(id, '/continuity private')
    const chat = await web.newChat(here.cwd)
    for (const typed of ['', '../../x', short(id)])
      expect(await web.command(chat, `/continuity close ${typed}`)).toEqual({
        kind: 'error',
        text: expect.not.stringContaining('Export'),
      })
  })

  test('also happens by archiving the chat whose title the list shows', async ({ here, web }) => {
    const first = await begun(here)
    const { id } = await here.chat('continue', write('export.ts'))
    await web.api('workspace.archiveSession', { sessionId: first })
    expect(await openIn(here)).toBe(
      `Left out, because an earlier chat of the work is archived: ${short(id)}\n${NOTHING}`,
    )
  })
})

describe('git', () => {
  test('shows a fix made in an editor beside the old failure, and a deleted file is left out', async ({ here }) => {
    repositoryIn(here.cwd, ago(HOUR))
    putCheck(here)
    await here.chat('Add retries', write('retry.js'), write('scratch.js'), write('notes.md'), bash('sh check.sh'))
    expect((await here.pointer()).text).not.toContain('changed since')
    put(join(here.cwd, 'retry.js'), 'mended')
    rmSync(join(here.cwd, 'scratch.js'))
    const { text } = await here.pointer()
    expect(text).toContain('. Of its files, retry.js changed since.\n')
    expect(text).toContain('> File tools edited: notes.md, retry.js\n> Failed: sh check.sh')
  })

  test("finds a work by its commit's hash, and tells when its branch is merged", async ({ here, web }) => {
    const git = repositoryIn(here.cwd, ago(HOUR))
    git(ago(HOUR / 2), 'switch', '-c', 'paging')
    const commit = bash('git add . && git -c user.name=a -c user.email=a@example.com commit -m "Page the export"')
    const { id } = await here.chat('Export the orders', write('export.ts'), commit, todos(['Add filters']))
    const hash = git(Date.now(), 'rev-parse', 'HEAD').trim()
    const { text } = await web.command(await web.newChat(here.cwd), `/recall ${hash}`)
    expect(text).toMatch(new RegExp(`session ${short(id)}.*\n> ${hash.slice(0, 7)} Page the export`))
    expect(await openIn(here)).not.toContain('its branch')
    git(Date.now() + 2000, 'switch', 'main')
    git(Date.now() + 2000, 'merge', 'paging')
    expect(await openIn(here)).toContain('its branch paging was merged')
    expect((await here.pointer()).text).toContain('It was on branch paging, since merged; you are on main.')
  })
})

test('a chat that only set up a scheduled task displaces nothing', async ({ here }) => {
  const real = here.work(72 * HOUR, 'Retry failed webhooks')
  const prompt = 'Check that the build is green, and tell me which tests were slow. '.repeat(8)
  const call = { tool: 'schedule_create', args: { title: 'Check', prompt, after_seconds: 86_400 } }
  const { results } = await here.chat(`Tomorrow: ${prompt}`, call)
  expect(results[0]).toContain('scheduledAt')
  expect((await here.pointer()).id).toBe(real.id)
})
