// Under each fault the chat completes, the pointer comes if its facts can be had, and /continuity names the cause.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import {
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
import { bytes, test as withOwnDsh } from '../support/fixtures.js'
import { HOST, RC8 } from '../support/hosts.js'
import { DAY, HOUR, padded, session } from '../support/logs.js'
import { NO_FILES, tamper } from '../support/tamper.js'
import { test } from '../support/workspace-fixtures.js'

const storeOf = (dsh) => join(dsh.home, 'session-continuity/store.db')
const earlier = (dsh, header = HOST.logHeader) =>
  dsh.store(session({ ...header, at: Date.now() - DAY }).exchange('Earlier work'))
/** The host's own reader refuses a hand-made log of format 4, but it accepts one of format 0. */
const earlierForHost = (dsh) => earlier(dsh, RC8.logHeader)

/** Holds a chat, and returns its pointer with what /continuity then says. */
async function survive(web) {
  const { id, ending, pointer } = await web.chat('Port the lexer')
  const { text: status } = await web.command(id, '/continuity')
  expect([ending, web.stderr, web.child.exitCode]).toEqual(['completed', '', null])
  return { pointer, status }
}

const reader = (source) => ['sessionQuery', 'observeSession', source]

withOwnDsh("with no log files, the host's reader throws, returns another shape, and hangs", async ({ dsh }) => {
  const behaviour = join(dsh.folder, 'behaviour')
  const asInFile = `() => eval(process.getBuiltinModule('fs').readFileSync(${JSON.stringify(behaviour)}, 'utf8'))`
  dsh.configure({}, tamper(dsh, NO_FILES, reader(asInFile)))
  const web = await dsh.web()
  for (const [source, cause] of [
    ['throw new Error("disk on fire")', 'disk on fire'],
    ['({ events: 7 })', 'unexpected shape'],
    ['new Promise(() => {})', 'did not answer within timeoutMs (1500 ms)'],
  ]) {
    put(behaviour, source)
    dsh.cwd = dsh.workspace(crypto.randomUUID())
    earlierForHost(dsh)
    // The host's list of sessions is reused for a while, so the new session may not be in it at first.
    const id = await web.newChat()
    await expect.poll(async () => (await web.command(id, '/continuity')).text, { timeout: 20_000 }).toContain(cause)
    expect(await survive(web)).toEqual({ pointer: undefined, status: expect.stringContaining(cause) })
  }
})

withOwnDsh(
  "the pointer comes though the logs' place, the archive and the sandbox policy cannot be had",
  async ({ dsh }) => {
    const previous = earlierForHost(dsh)
    const broken = [
      ['sessionPersistence', 'locate', '() => { throw new Error("no place") }'],
      ['workspaceRegistry', 'archivedSessionIds', '() => 5'],
      ['sandboxPolicy', 'resolve', '() => null'],
    ]
    dsh.configure({ timeoutMs: 60_000 }, tamper(dsh, ...broken))
    const { pointer, status } = await survive(await dsh.web())
    expect(pointer).toContain(previous.short)
    for (const cause of ['sessionPersistence.locate: no place', 'workspaceRegistry: ', 'sandboxPolicy: '])
      expect(status).toContain(cause)
  },
)

withOwnDsh('a chat that the plugin saw, up to a headless exit, is not read again', async ({ dsh }) => {
  await dsh.chat('Earlier work')
  const [path] = globSync(join(dsh.home, 'sessions/*/*/*.jsonl.zstd'))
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

withOwnDsh('the user cancels in the middle of the lookup, and the next try gets its pointer', async ({ dsh }) => {
  const [started, release] = ['started', 'release'].map((name) => JSON.stringify(join(dsh.folder, name)))
  const held = `async (read) => {
    const fs = process.getBuiltinModule('fs')
    fs.writeFileSync(${started}, '')
    while (!fs.existsSync(${release})) await new Promise((resolve) => setTimeout(resolve, 20))
    return read()
  }`
  const previous = earlierForHost(dsh)
  dsh.configure({ timeoutMs: 60_000 }, tamper(dsh, NO_FILES, reader(held)))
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

test('corrupt logs, here and elsewhere', async ({ dsh, here, web }) => {
  const id = await web.newChat()
  const [previous, lost] = [earlier(dsh), here.work(HOUR, 'Lost')]
  writeFileSync(lost.path, 'not a log')
  writeFileSync(dsh.store(session({ cwd: dsh.workspace('other') }).exchange('Lost too')).path, 'not a log')
  expect(await web.prompt(id, 'Hi')).toMatchObject({
    ending: 'completed',
    pointer: expect.stringContaining(previous.short),
  })
  expect((await web.command(id, '/continuity')).text).toContain(`session ${lost.short}: corrupt`)
  expect((await web.command(id, '/recall earlier')).text).toMatch(/Earlier work[^]*could not be read: 1/)
  expect((await dsh.chat('From a fresh process')).pointer).toContain('session: "Hi"')
})

withOwnDsh('a corrupt log hides no other workspace from a wider scope, with `exclude` set too', async ({ dsh }) => {
  writeFileSync(dsh.store(session({ cwd: dsh.workspace('broken') }).exchange('Lost')).path, 'not a log')
  const previous = dsh.store(session({ cwd: dsh.workspace('other') }).exchange('Earlier work'))
  dsh.configure({ scope: 'global', exclude: '/nowhere' })
  expect((await dsh.chat('Hi')).pointer).toContain(previous.short)
})

function holdStore(dsh, sql) {
  const db = new DatabaseSync(storeOf(dsh))
  onTestFinished(() => db.close())
  db.exec(sql)
}

withOwnDsh.for([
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

withOwnDsh.for([
  ['full', 'max_page_count = 1', 'disk is full'],
  ['read-only', 'query_only = ON', 'readonly database'],
])(
  'on a %s disk, after a kill, search finds both an indexed chat and a new one',
  async ([, pragma, cause], { dsh }) => {
    const killed = await dsh.web()
    await killed.command((await killed.chat('Feed the walrus')).id, '/recall anything')
    await killed.stop('SIGKILL')
    expect(readdirSync(join(storeOf(dsh), '..'))).toContain('store.db-wal')
    dsh.store(session(HOST.logHeader).exchange('Fly the zeppelin', Array.from({ length: 9000 }, (_, n) => n).join(' ')))
    // A preloaded module reaches the worker too, which a plugin does not.
    const preload = put(join(dsh.folder, 'disk.cjs'), afterEachStatement(`PRAGMA ${pragma}`))
    const web = await dsh.web({ nodeArgs: ['--require', preload] })
    const id = await web.newChat()
    expect((await web.command(id, '/recall walrus')).text).toContain('Feed the walrus')
    expect((await web.command(id, '/recall zeppelin')).text).toContain('Fly the zeppelin')
    expect((await web.command(id, '/continuity')).text).toContain(cause)
  },
)

const afterEachStatement = (sql) => `const { DatabaseSync } = require('node:sqlite')
  const { exec } = DatabaseSync.prototype
  DatabaseSync.prototype.exec = function (sql) {
    exec.call(this, sql)
    if (this.location()?.endsWith('store.db')) exec.call(this, '${sql}')
  }`

withOwnDsh('the worker cannot start', async ({ dsh }) => {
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

withOwnDsh('our store is deleted while in use', async ({ dsh }) => {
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

withOwnDsh('several processes share one home', async ({ dsh }) => {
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
  expect((await dsh.cli(['search', 'parallel'])).stdout.match(/^session /gm)).toHaveLength(4)
})

withOwnDsh('a process is killed in the middle of a write', async ({ dsh }) => {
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

test('handoff paths that are a folder, a pipe, a loop, an alias bomb and a 1 GB file', async ({ dsh, web }) => {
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
  const { pointer, status } = await survive(web)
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

withOwnDsh('`**/*.md` in a tree of 200,000 files', async ({ dsh }) => {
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

test('10 MB messages and a 10 MB summary, made to make patterns backtrack', async ({ dsh, web }) => {
  const huge = (unit) => unit.repeat(1e7 / unit.length)
  const built = session()
    .exchange('First')
    .summary(`## Current Work\n${huge('token="eyJa ')}\n## Next Step\nShip it`)
  dsh.store(built.exchange(`Start ${huge('://a:')}`, `${huge('sk-a-')} \nThe end.`))
  const { pointer } = await survive(web)
  expect(pointer).toMatch(/Next Step: Ship it[^]*User: Start[^]*Assistant: sk-a/)
  expect(bytes(pointer)).toBeLessThanOrEqual(1600)
})

withOwnDsh.skipIf(process.platform !== 'linux')(
  'live config edits give no second pointer, and a plugin that is taken out leaves nothing behind',
  async ({ dsh }) => {
    earlier(dsh)
    const web = await dsh.web()
    const { id, pointers } = await web.chat('Port the lexer')
    // DSH applies an edit only once the file has stayed the same for two seconds.
    const soon = (look) => expect.poll(look, { timeout: 30_000 })
    for (const [language, word] of [
      ['zh', '本会话收到了'],
      ['en', 'This chat got'],
      ['zh', '本会话收到了'],
    ]) {
      dsh.configure({ language })
      // The call for the reply fails if the plugin is replaced just after the command. Then the poll tries again.
      await soon(async () => (await web.command(id, '/continuity'))?.text).toContain(word)
    }
    expect((await web.prompt(id, 'More work')).pointers).toEqual(pointers)
    expect((await web.chat('A new one')).pointers).toEqual([expect.stringContaining('> 用户：More work')])

    const fds = `/proc/${web.child.pid}/fd`
    const openStores = () => readdirSync(fds).filter((fd) => readlinkSync(join(fds, fd)) === storeOf(dsh)).length
    // The worker has a handle of its own, which SQLite keeps for as long as the first is open.
    await expect.poll(openStores).toBeOneOf([1, 2])
    dsh.configure({ enabled: false })
    await soon(openStores).toBe(0)

    dsh.configure({ language: 'en' })
    await soon(async () => (await web.command(id, '/continuity'))?.text).toContain('This chat got')
    dsh.configure(undefined, { id: 'session-continuity', disabled: true })
    await soon(openStores).toBe(0)
    for (const line of ['/continuity', '/recall lexer', '/stash']) expect(await web.command(id, line)).toBeUndefined()
    await expect(web.rpc(id, 'state', { draft: '' })).rejects.toThrow('HTTP 404')
    const without = await web.chat('Without the plugin')
    expect([without.pointers, JSON.stringify(without.body.tools).includes('continuity')]).toEqual([[], false])
    expect(web.stderr).toBe('')
  },
)
