// Under each fault the chat completes, the pointer comes if its facts can be had, and /continuity names the cause.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  appendFileSync,
  globSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, onTestFinished } from 'vitest'
import { put } from '../support/dsh.js'
import { bytes, test } from '../support/fixtures.js'
import { DAY, frame, padded, session } from '../support/logs.js'

const storeOf = (dsh) => join(dsh.home, 'session-continuity/store.db')
const earlier = (dsh) => dsh.store(session({ at: Date.now() - DAY }).exchange('Earlier work'))

/** Holds a chat, and returns its pointer with what /continuity then says. */
async function survive(web) {
  const { id, ending, pointer } = await web.chat('Port the lexer')
  const { text: status } = await web.command(id, '/continuity')
  expect([ending, web.stderr, web.child.exitCode]).toEqual(['completed', '', null])
  return { pointer, status }
}

const HANGING = 'readFrom: () => new Promise(() => {})'
/** With no `locate`, the real store stands for one that has no files. */
const NO_FILES = 'locate: undefined'

/** Another plugin that replaces methods of the host's log store. */
const tamper = (dsh, ...methods) =>
  dsh.helper(
    'tamper',
    `export const inject = ['sessionPersistence']
    export const apply = (ctx) => void Object.assign(Object.getPrototypeOf(ctx.sessionPersistence), { ${methods} })`,
  )

test("with log files, the host's reader is not needed", async ({ dsh }) => {
  const previous = earlier(dsh)
  dsh.configure({}, tamper(dsh, HANGING))
  const { pointer, results } = await dsh.chat('Hi', {
    replies: [{ tool: 'continuity_recall', args: { query: 'earlier' } }],
  })
  expect([pointer, ...results]).toEqual([
    expect.stringContaining(previous.short),
    expect.stringContaining(previous.short),
  ])
})

test.for([
  ['works', '', true, 'Tier: tail'],
  ['throws', 'readFrom() { throw new Error("disk on fire") }', false, 'disk on fire'],
  ['returns another shape', 'readFrom: async () => ({ events: 7 })', false, 'unexpected shape'],
  ['hangs', HANGING, false, 'did not answer within timeoutMs (1500 ms)'],
])("with no log files, the host's reader %s", async ([, method, comes, cause], { dsh }) => {
  const previous = earlier(dsh)
  dsh.configure({}, tamper(dsh, NO_FILES, method))
  const { pointer = '', status } = await survive(await dsh.web())
  expect([pointer.includes(previous.short), status]).toEqual([comes, expect.stringContaining(cause)])
  expect(await dsh.cli(['search', 'anything'])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('keeps no log files'),
  })
})

test('a chat that the plugin saw, up to a headless exit, is not read again', async ({ dsh }) => {
  await dsh.chat('Earlier work')
  const [path] = globSync(join(dsh.home, 'sessions/*/*/session.jsonl.zstd'))
  const [data, times] = [readFileSync(path), put(join(dsh.folder, 'times'), '')]
  // The same size and time, so only reading it could show the damage.
  execFileSync('touch', ['-r', path, times])
  writeFileSync(path, data.fill(0, data.length - 99))
  execFileSync('touch', ['-r', times, path])
  dsh.configure({ debug: true })
  expect(await dsh.chat('Hi')).toMatchObject({
    pointer: expect.stringContaining('> User: Earlier work'),
    stderr: expect.not.stringContaining('corrupt'),
  })
})

test('the user cancels in the middle of the lookup, and the next try gets its pointer', async ({ dsh }) => {
  const [started, release] = ['started', 'release'].map((name) => JSON.stringify(join(dsh.folder, name)))
  const held = `async readFrom(...args) {
    const fs = process.getBuiltinModule('fs')
    fs.writeFileSync(${started}, '')
    while (!fs.existsSync(${release})) await new Promise((resolve) => setTimeout(resolve, 20))
    return this.coordinator.readFrom(...args)
  }`
  const previous = earlier(dsh)
  dsh.configure({ timeoutMs: 60_000 }, tamper(dsh, NO_FILES, held))
  const web = await dsh.web()
  const id = await web.newChat()
  const ending = await web.turn(id, async () => {
    await web.send(id, 'Hello')
    await expect.poll(() => readdirSync(dsh.folder), { timeout: 20_000 }).toContain('started')
    await web.api('session.cancel', { sessionId: id })
  })
  expect([ending, dsh.model.requests]).toEqual(['aborted', []])
  put(JSON.parse(release), '')
  expect((await web.prompt(id, 'Hello again')).pointers).toEqual([expect.stringContaining(previous.short)])
  expect((await web.command(id, '/continuity')).text).toContain('cancelled')
  expect(web.stderr).toBe('')
})

test('corrupt logs, here and elsewhere', async ({ dsh }) => {
  const web = await dsh.web()
  const id = await web.newChat()
  const [previous, here] = [earlier(dsh), dsh.store(session().exchange('Lost'))]
  writeFileSync(here.path, 'not a log')
  writeFileSync(dsh.store(session({ cwd: dsh.workspace('other') }).exchange('Lost too')).path, 'not a log')
  expect(await web.prompt(id, 'Hi')).toMatchObject({
    ending: 'completed',
    pointer: expect.stringContaining(previous.short),
  })
  expect((await web.command(id, '/continuity')).text).toContain(`session ${here.short}: corrupt`)
  expect((await web.command(id, '/recall earlier')).text).toMatch(/Earlier work[^]*could not be read: 1/)
  expect((await dsh.chat('From a fresh process')).pointer).toContain('session: "Hi"')
})

test('a corrupt log hides no other workspace from a wider scope, with `exclude` set too', async ({ dsh }) => {
  writeFileSync(dsh.store(session({ cwd: dsh.workspace('broken') }).exchange('Lost')).path, 'not a log')
  const previous = dsh.store(session({ cwd: dsh.workspace('other') }).exchange('Earlier work'))
  dsh.configure({ scope: 'global', exclude: '/nowhere' })
  expect((await dsh.chat('Hi')).pointer).toContain(previous.short)
})

test('a torn last frame', async ({ dsh }) => {
  const previous = dsh.store(session().user('Earlier work'))
  appendFileSync(previous.path, frame(previous.answer('Never stored').events.slice(3)).subarray(0, 40))
  expect((await survive(await dsh.web())).pointer).toMatch(/cut short.*\n> User: Earlier work\nFull/)
})

test('an event type that nobody knows', async ({ dsh }) => {
  const web = await dsh.web()
  const id = await web.newChat()
  const previous = dsh.store(session().exchange('Earlier work').add('future/event', {}))
  expect(await web.prompt(id, 'Hi')).toMatchObject({
    ending: 'completed',
    pointer: expect.stringContaining(previous.short),
  })
  expect((await web.command(id, '/continuity')).text).not.toContain('Problems')
})

function holdStore(dsh, sql) {
  const db = new DatabaseSync(storeOf(dsh))
  onTestFinished(() => db.close())
  db.exec(sql)
}

test.for([
  ['is not a database', (dsh) => writeFileSync(storeOf(dsh), 'x'.repeat(9000)), 'not a database; rebuilt it'],
  [
    'has damaged pages',
    (dsh) => writeFileSync(storeOf(dsh), readFileSync(storeOf(dsh)).fill(0x5a, 4096)),
    'malformed; rebuilt it',
  ],
  [
    'is of a later version',
    (dsh) => holdStore(dsh, 'PRAGMA user_version = 999'),
    'later version of the plugin; working without it',
  ],
  [
    'is locked',
    (dsh) => holdStore(dsh, 'PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE'),
    'store: locked by another process',
  ],
  // Tests may run as root, whom no permission stops.
  [
    'cannot be written',
    (dsh) => (rmSync(join(storeOf(dsh), '..'), { recursive: true }), put(join(storeOf(dsh), '..'), '')),
    'working without it',
  ],
  [
    'is out of space',
    (dsh) => (rmSync(storeOf(dsh)), dsh.configure({}, dsh.helper('full', DISK_FULL))),
    'disk is full; working without it',
  ],
])('our store %s', async ([, damage, cause], { dsh }) => {
  await dsh.chat('Earlier work')
  damage(dsh)
  const web = await dsh.web()
  const { pointer, status } = await survive(web)
  expect(pointer).toContain('> User: Earlier work')
  expect(status).toContain(cause)
  expect((await web.command(await web.newChat(), '/recall earlier')).text).toMatch(
    cause.includes('locked') ? /index is locked/ : /Earlier work/,
  )
})

/** A page limit gives SQLite's own "disk is full", with no disk to fill. */
const DISK_FULL = `import { DatabaseSync } from 'node:sqlite'
  const { exec } = DatabaseSync.prototype
  DatabaseSync.prototype.exec = function (sql) {
    if (this.location()) exec.call(this, 'PRAGMA max_page_count = 3')
    return exec.call(this, sql)
  }
  export function apply() {}`

const NO_FTS5 = `import { DatabaseSync } from 'node:sqlite'
  const { exec } = DatabaseSync.prototype
  DatabaseSync.prototype.exec = function (sql) {
    return exec.call(this, sql.replace('USING fts5', 'USING absent'))
  }`

test('SQLite has no FTS5, and later has', async ({ dsh }) => {
  const previous = earlier(dsh)
  const web = await dsh.web({ nodeArgs: ['--no-warnings', '--import', put(join(dsh.folder, 'no-fts5.mjs'), NO_FTS5)] })
  expect(await survive(web)).toEqual({
    pointer: expect.stringContaining(previous.short),
    status: expect.not.stringContaining('Problems'),
  })
  expect(await web.command(await web.newChat(), '/recall earlier')).toEqual({
    kind: 'error',
    text: expect.stringContaining('needs SQLite with FTS5'),
  })
  await web.stop()
  expect((await dsh.cli(['search', 'earlier'])).stdout).toContain(previous.short)
})

test('the worker cannot start', async ({ dsh }) => {
  dsh.store(session({ at: 1e12 }).exchange('Older work'))
  const previous = dsh.store(padded(session().exchange('Earlier work'), 4, 100_000))
  rmSync(join(dsh.home, 'profiles/web/node_modules/dsh-session-continuity/lib/worker.js'))
  dsh.configure({ timeoutMs: 60_000 })
  const web = await dsh.web()
  expect((await web.command(await web.newChat(), '/continuity')).text).toContain(`Session ${previous.short}`)
  expect((await web.command(await web.newChat(), '/recall earlier')).text).toContain(previous.short)
  expect(await survive(web)).toEqual({
    pointer: expect.stringContaining(previous.short),
    status: expect.stringContaining('worker: Cannot find module'),
  })
})

test('our store is deleted while in use', async ({ dsh }) => {
  const web = await dsh.web()
  const { id } = await web.chat('Earlier work')
  await web.command(id, '/recall anything')
  rmSync(join(storeOf(dsh), '..'), { recursive: true, maxRetries: 5 })
  const { pointer, status } = await survive(web)
  expect(pointer).toContain('> User: Earlier work')
  expect(status).toContain('deleted or replaced while in use')
  await web.stop()
  expect((await dsh.cli(['search', 'lexer'])).stdout).toContain('Port the lexer')
})

test('several processes share one home', async ({ dsh }) => {
  await dsh.chat('Earlier work')
  rmSync(storeOf(dsh))
  dsh.configure({ timeoutMs: 30_000 })
  // DSH rewrites cordis.yml at each start, so one process can read it empty and stop before it loads any plugin.
  const chat = (text, tries = 3) =>
    dsh.chat(text).catch((error) => {
      if (tries > 1 && error.message.includes('config file must be a top-level array')) return chat(text, tries - 1)
      throw error
    })
  const chats = await Promise.all(['one', 'two', 'three', 'four'].map((name) => chat(`Parallel ${name}`)))
  expect(chats.map(({ pointers, stderr }) => [pointers.length, stderr])).toEqual(chats.map(() => [1, '']))
  const web = await dsh.web()
  expect((await web.command(await web.newChat(), '/recall parallel')).text).toMatch(/^Matches: 4\n/)
})

test('a process is killed in the middle of a write', async ({ dsh }) => {
  await dsh.chat('Earlier work')
  const write = `const db = new (require('node:sqlite').DatabaseSync)(process.argv[1])
    db.exec("PRAGMA cache_size = 1; BEGIN IMMEDIATE; UPDATE digests SET json = hex(randomblob(500000))")
    process.kill(process.pid, 'SIGKILL')`
  expect((await once(spawn(process.execPath, ['-e', write, storeOf(dsh)]), 'exit'))[1]).toBe('SIGKILL')
  const web = await dsh.web()
  expect(await survive(web)).toEqual({
    pointer: expect.stringContaining('Earlier work'),
    status: expect.not.stringContaining('Problems'),
  })
  await web.stop('SIGKILL')
  expect((await dsh.chat('After the kill')).pointer).toContain('> User: Port the lexer')
})

test('handoff paths that are a folder, a pipe, a loop, an alias bomb and a 1 GB file', async ({ dsh }) => {
  earlier(dsh)
  const at = (path) => join(dsh.cwd, path)
  mkdirSync(at('.dsh/handoff.md'), { recursive: true })
  execFileSync('mkfifo', [at('HANDOFF.md')])
  symlinkSync('HANDOVER.md', at('HANDOVER.md'))
  const bomb = Array.from({ length: 40 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`).join(
    '\n',
  )
  put(at('SESSION_HANDOFF.md'), `---\nupdated: 2001-01-01\na0: &a0 x\n${bomb}\n---\nText`)
  truncateSync(put(at('docs/HANDOFF.md'), '---\nupdated: [\n---\nText'), 2 ** 30)
  const { pointer, status } = await survive(await dsh.web())
  expect(pointer).toContain('Read SESSION_HANDOFF.md')
  for (const cause of [
    'handoff.md is not a regular file',
    'HANDOFF.md is not a regular file',
    'looping link',
    'docs/HANDOFF.md is not valid UTF-8',
  ]) {
    expect(status).toContain(cause)
  }
})

test('`**/*.md` in a tree of 200,000 files', async ({ dsh }) => {
  earlier(dsh)
  execFileSync(
    'sh',
    ['-c', 'mkdir 0 && cd 0 && seq 1000 | xargs touch && cd .. && for n in $(seq 199); do cp -al 0 $n; done'],
    { cwd: dsh.workspace('project/tree') },
  )
  put(join(dsh.cwd, 'notes.md'), 'Notes')
  dsh.configure({ handoffPaths: '**/*.md' })
  const { pointer, status } = await survive(await dsh.web())
  expect(pointer).toContain('Read notes.md')
  expect(status).toContain('**/*.md: stopped looking after')
})

test('10 MB messages and a 10 MB summary, made to make patterns backtrack', async ({ dsh }) => {
  const huge = (unit) => unit.repeat(1e7 / unit.length)
  const built = session()
    .exchange('First')
    .summary(`## Current Work\n${huge('token="eyJa ')}\n## Next Step\nShip it`)
  dsh.store(built.exchange(`Start ${huge('://a:')}`, `${huge('sk-a-')} \nThe end.`))
  dsh.configure({ timeoutMs: 30_000 })
  const { pointer } = await survive(await dsh.web())
  expect(pointer).toMatch(/Next Step: Ship it[^]*User: Start[^]*Assistant: sk-a/)
  expect(bytes(pointer)).toBeLessThanOrEqual(1600)
})

test.skipIf(process.platform !== 'linux')(
  'live config edits give no second pointer and leak no handle',
  async ({ dsh }) => {
    earlier(dsh)
    const web = await dsh.web()
    const { id, pointers } = await web.chat('Port the lexer')
    // DSH misses an edit that comes while it is still applying the last one.
    const edit = (config, look) =>
      expect.poll(() => look().finally(() => dsh.configure(config)), { timeout: 30_000, interval: 700 })
    for (const [language, word] of [
      ['zh', '本会话收到了'],
      ['en', 'This chat got'],
      ['zh', '本会话收到了'],
    ]) {
      await edit({ language }, async () => (await web.command(id, '/continuity'))?.text).toContain(word)
    }
    expect((await web.prompt(id, 'More work')).pointers).toEqual(pointers)
    expect((await web.chat('A new one')).pointers).toEqual([expect.stringContaining('> 用户：More work')])

    const fds = `/proc/${web.child.pid}/fd`
    const openStores = () => readdirSync(fds).filter((fd) => readlinkSync(join(fds, fd)) === storeOf(dsh)).length
    // The worker has a handle of its own, which SQLite keeps for as long as the first is open.
    await expect.poll(openStores).toBeOneOf([1, 2])
    await edit({ enabled: false }, async () => openStores()).toBe(0)
    expect(web.stderr).toBe('')
  },
)
