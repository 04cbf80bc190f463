// Reading log files beside the real DSH: old formats, unfinished logs, and logs far too large for its own reader.
import { appendFileSync, existsSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { put } from '../support/dsh.js'
import { test as withOwnDsh } from '../support/fixtures.js'
import { HOST, RC8 } from '../support/hosts.js'
import { DAY, frame, HOUR, padded, session } from '../support/logs.js'
import { tamper } from '../support/tamper.js'
import { ago, test } from '../support/workspace-fixtures.js'

const forgetStore = (dsh) => rmSync(join(dsh.home, 'session-continuity'), { recursive: true })

/** The oldest format that users' logs have, and the one that the host writes. */
const FORMATS = [RC8.logHeader, HOST.logHeader]

test.for(FORMATS)('a torn last frame of format $version is left out', async (header, { dsh, web }) => {
  const previous = dsh.store(session(header).user('Earlier work'))
  appendFileSync(previous.path, frame(previous.answer('Never stored').events.slice(3)).subarray(0, 40))
  const { ending, pointer } = await web.chat('Port the lexer')
  expect([ending, web.stderr]).toEqual(['completed', ''])
  expect(pointer).toMatch(/cut short.*\n> User: Earlier work\nFull/)
})

test.for(FORMATS)('an event type that nobody knows is no fault in format $version', async (header, { dsh, here }) => {
  const previous = dsh.store(session(header).exchange('Earlier work').add('future/event', {}))
  const { id, ending, pointer } = await here.chat('Hi')
  expect([ending, pointer]).toEqual(['completed', expect.stringContaining(previous.short)])
  expect(await here.status(id)).not.toContain('Problems')
})

test('an empty log is passed over without a word', async ({ here, web }) => {
  writeFileSync(here.work(HOUR, 'Lost').path, '')
  expect((await web.command(await web.newChat(), '/recall lost')).text).toBe('No match.')
})

test.for([
  ['a recent session', 1, false],
  ['a session behind the latest 50', 55, true],
])('%s that goes on in a file of a later format is continued', async ([, rank, needsSearch], { dsh, here, web }) => {
  const logs = Array.from({ length: 60 }, (_, days) =>
    dsh.store(session({ version: 3, at: ago((days + 1) * DAY) }).exchange('Old work')),
  )
  const id = await web.newChat()
  await expect
    .poll(async () => (await web.command(id, '/recall work')).text, { timeout: 30_000 })
    .toContain('one of 60 runs')
  Object.assign(logs[rank].header, HOST.logHeader)
  dsh.store(logs[rank].at(ago(1000)).exchange('Taken up again'))
  if (needsSearch) await dsh.cli(['search', 'work'])
  expect((await here.chat('Hi')).pointer).toContain('> User: Taken up again')
})

withOwnDsh('logs of every known format are read from their files, and never through the host', async ({ dsh }) => {
  const logs = [0, 1, 2, 3, 4].map((version) =>
    dsh.store(session({ version, at: ago((9 - version) * DAY) }).exchange(`About zeppelins ${version}`)),
  )
  const refusal = ['sessionQuery', 'observeSession', '() => { throw new Error("the host was asked") }']
  dsh.configure({ timeoutMs: 60_000, exclude: '/nowhere', debug: true }, tamper(dsh, refusal))
  const replies = [{ tool: 'continuity_recall', args: { query: 'zeppelin' } }]
  const { pointer, results, stderr } = await dsh.chat('Hi', { replies })
  expect(pointer).toContain(logs[4].short)
  for (const { short } of logs) expect(results[0]).toContain(short)
  expect(stderr).not.toContain('the host was asked')
})

withOwnDsh('history stays searchable when the DSH home is moved, by the command line too', async ({ dsh }) => {
  dsh.configure({ timeoutMs: 60_000 })
  await dsh.chat('Tune the zeppelin')
  expect((await dsh.cli(['search', 'zeppelin'])).stdout).toContain('Tune the zeppelin')
  renameSync(dsh.home, `${dsh.home}-moved`)
  dsh.home = dsh.env.DSH_HOME = `${dsh.home}-moved`
  expect((await dsh.cli(['search', 'zeppelin'])).stdout).toContain('Tune the zeppelin')
  const { results } = await dsh.chat('Look', { replies: [{ tool: 'continuity_recall', args: { query: 'zeppelin' } }] })
  expect(results[0]).toContain('Tune the zeppelin')
})

withOwnDsh('a chat run by /goal gets a pointer, is the next one to continue, and is found', async ({ dsh }) => {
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

withOwnDsh('a large log gives its pointer from its two ends, and is then indexed whole', async ({ dsh }) => {
  const built = padded(session(HOST.logHeader).title('The large one'), 60, 1e5)
    .title('Renamed in the middle')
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
  expect((await web.command(id, '/continuity')).text).toMatch(
    /"Renamed in the middle"[^]*Open todos \(listed 61 requests ago\): From the middle(?![^]*only its start)/,
  )
})

withOwnDsh('the worker ends when it has nothing to do, and starts again for more', async ({ dsh }) => {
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

withOwnDsh('DSH exits while the worker is at work, and the index is completed later', async ({ dsh }) => {
  const built = dsh.store(padded(session(), 30, 1e5).exchange('About zeppelins'), { perFrame: 4 })
  // This worker starts its first job and then stays busy for ever, so it is sure to be at work when DSH exits.
  const [lib, busy] = ['home/profiles/web/node_modules/dsh-session-continuity/lib', 'busy'].map((path) =>
    join(dsh.folder, path),
  )
  renameSync(join(lib, 'worker.js'), join(lib, 'real-worker.js'))
  put(
    join(lib, 'worker.js'),
    `import { writeFileSync } from 'node:fs'
    import { parentPort } from 'node:worker_threads'
    import './real-worker.js'
    parentPort.once('message', () => setImmediate(() => {
      writeFileSync(${JSON.stringify(busy)}, '')
      for (;;);
    }))`,
  )
  const web = await dsh.web()
  const search = web.command(await web.newChat(), '/recall zeppelin').catch(() => 'it was cut off')
  await expect.poll(() => existsSync(busy), { timeout: 30_000 }).toBe(true)
  await web.stop()
  await search
  expect([web.child.signalCode, web.stderr]).toEqual([null, ''])
  expect(await dsh.cli(['search', 'zeppelin'])).toMatchObject({
    stdout: expect.stringContaining(built.short),
    stderr: '',
  })
})
