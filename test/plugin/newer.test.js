// Contract tests against a fake of the DSH versions that cannot be run here.
import { renameSync, symlinkSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, vi } from 'vitest'
import * as plugin from '../../src/index.ts'
import { storedBytes, test } from '../support/fixtures.js'
import { DAY, session } from '../support/logs.js'
import { NewerHost } from '../support/newer-host.js'

test('exports what DSH needs, and no more', () => {
  expect(Object.keys(plugin).sort()).toEqual(['apply', 'inject', 'name'])
})

describe.for([
  ['log files', {}],
  ['no log locations', { files: false }],
  ['no way to see live events', { snapshots: false }],
  ['only a listing without revisions', { files: false, bare: true }],
])('a host with %s', ([, options]) => {
  async function start() {
    const host = new NewerHost(options)
    onTestFinished(() => host.close())
    if (options.bare) delete host.services.sessionPersistence
    const older = host.store(session({ at: Date.now() - 2 * DAY }).exchange('Tune the zeppelin'))
    const previous = host.store(session().exchange('Fix the parser'))
    return { host: await host.start(), older, previous }
  }

  test('gets one pointer, with the source of format 4, and keeps the rest of the decision', async () => {
    const { host, previous } = await start()
    const chat = host.open()
    const { decision, pointer } = await chat.prompt('Hello there')
    expect(pointer).toContain(previous.short)
    expect(decision.newerField).toBe(true)
    expect(decision.messages.map(({ source }) => source)).toEqual([
      { kind: 'plugin:session-continuity', form: 'notice', summary: 'Continuing from Fix the parser' },
      { kind: 'user' },
    ])
    expect((await chat.prompt('Again')).ours).toEqual([])
    expect((await chat.command('/continuity')).text).toContain(pointer)
    expect(host.leases).toBe(0)
  })

  test('gets it on the retry of a failed first turn, and never in a fork, a side chat or a resumed one', async () => {
    const { host, previous } = await start()
    const chat = host.open()
    await chat.prompt('Hello', { fails: true })
    expect((await chat.prompt('Hello')).pointer).toContain(previous.short)
    for (const other of [host.open({ isSeeded: true }), host.open({ origin: 'side' }), host.open({}, previous)]) {
      expect((await other.prompt('Hello')).ours).toEqual([])
    }
  })

  test('follows a chat of this process, one of another, and a deletion', async () => {
    const { host, older, previous } = await start()
    const preview = async () => (await host.open().command('/continuity')).text
    expect(await preview()).toContain(previous.short)
    host.store(older.at(Date.now() - 1000).exchange('Back to it'))
    await vi.waitFor(async () => expect(await preview()).toContain('Back to it'))
    host.delete(older)
    expect(await preview()).toContain(previous.short)
    const chat = host.open()
    await chat.prompt('Something else')
    expect(await preview()).toContain(chat.short)
  })

  test('searches, and erases a deleted session', async () => {
    const { host, older } = await start()
    const chat = host.open()
    expect(await chat.tool('continuity_recall', { query: 'zeppelin' })).toContain(older.short)
    expect(storedBytes(host.home)).toContain('zeppelin')
    host.delete(older)
    expect(await chat.tool('continuity_recall', { query: 'zeppelin' })).toContain('No match.')
    expect(storedBytes(host.home)).not.toContain('zeppelin')
  })
})

test('a rejection, and a step with no messages, pass through untouched', async ({ host }) => {
  host.store(session().exchange('Fix the parser'))
  const chat = (await host.start()).open()
  for (const decide of [{ kind: 'reject' }, { kind: 'enter', messages: [] }])
    expect((await chat.prompt('Hi', { decide })).decision).toBe(decide)
})

test('reads only the logs that could win, and none once it has them', async ({ host }) => {
  const logs = [9, 5, 3].map((days) =>
    host.store(session({ at: Date.now() - days * DAY }).exchange(`Work of day ${days}`)),
  )
  host.store(logs[0].at(Date.now() - DAY).title('Only renamed'))
  await (await host.start()).open().command('/continuity')
  expect(host.reads).toEqual([logs[0].id, logs[2].id])
  expect((await (await host.restart()).open().prompt('Hi')).pointer).toContain(logs[2].short)
  expect(host.reads).toHaveLength(2)
})

test('never reads the log of a session that ran live or was merely opened', async ({ host }) => {
  const chat = (await host.start()).open()
  await chat.prompt('Fix the parser')
  await host.restart()
  host.open({}, chat.log).append('session/end-seed', {})
  expect((await (await host.restart()).open().prompt('Hi')).pointer).toContain('Fix the parser')
  expect(host.reads).toEqual([])
})

test('prepares the pointer while the user types, but reads nothing while an agent runs', async ({ host }) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => vi.useRealTimers())
  const previous = host.store(session().exchange('Fix the parser'))
  const busy = (await host.start()).open({ origin: 'subagent' })
  busy.append('turn/start', { turn: 1 })
  host.open()
  await vi.advanceTimersByTimeAsync(600_000)
  expect(host.reads).toEqual([])
  busy.append('turn/end', { turn: 1 })
  host.open()
  await vi.waitFor(() => expect(host.reads).toEqual([previous.id]))
})

test('a search that cannot finish in time says how much is missing, and the next goes on', async ({ host }) => {
  const [slow] = [9, 1].map((days) => host.store(session({ at: Date.now() - days * DAY }).exchange('About zeppelins')))
  const { sessionQuery } = host.services
  const { observeSession } = sessionQuery
  sessionQuery.observeSession = (id) => (id === slow.id ? new Promise(() => {}) : observeSession(id))
  const chat = (await host.start()).open()
  expect((await chat.command('/recall zeppelin')).text).toMatch(/^Matches: 1\n[^]*Sessions not indexed yet: 1\./)
  sessionQuery.observeSession = observeSession
  expect((await chat.command('/recall zeppelin')).text).toMatch(/^Matches: 2\n(?![^]*not indexed)/)
  expect(host.reads).toHaveLength(2)
})

test('the RPC is a route of the connection, which checks its input', async ({ host }) => {
  const previous = host.store(session().exchange('Fix the parser'))
  const chat = (await host.start()).open()
  const post = (body) =>
    host.routes.get('/api/session-continuity').fetch(new Request('http://127.0.0.1/', { method: 'POST', body }))
  const call = async (payload) =>
    (await post(JSON.stringify({ rpcId: 'r', payload: { sessionId: chat.id, zone: 'UTC', ...payload } }))).json()
  expect(await call({ method: 'state', input: { draft: '' } })).toMatchObject({
    type: 'server-response',
    rpcId: 'r',
    result: { ok: true, value: { result: { pointer: { id: previous.id } } } },
  })
  expect((await call({ method: 'constructor' })).result.value).toEqual({ error: 'unknown method' })
  expect((await call({ method: 'state', input: { draft: 5 } })).result.value.error).toContain(
    '"draft" must be a string',
  )
  expect((await post('{')).status).toBe(400)
})

test('disposal removes the hook, the commands, the tools and every timer', async ({ host }) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => vi.useRealTimers())
  await (await host.start()).open().prompt('Fix the parser')
  expect([host.commands.size, host.tools.size, vi.getTimerCount() > 0]).toEqual([3, 1, true])
  await host.fiber.dispose()
  expect([host.commands.size, host.tools.size, vi.getTimerCount()]).toEqual([0, 0, 0])
  expect((await host.open().prompt('Hi')).ours).toEqual([])
})

test.for([
  [
    'there is no service to ask',
    (services) => Object.assign(services, { sessionQuery: undefined, sessionPersistence: undefined }),
    'neither sessionQuery nor sessionPersistence',
  ],
  [
    'reading throws',
    ({ sessionQuery }) => (sessionQuery.observeSession = () => Promise.reject(new Error('disk on fire'))),
    'disk on fire',
  ],
  [
    'reading hangs',
    ({ sessionQuery }) => (sessionQuery.observeSession = () => new Promise(() => {})),
    'timeoutMs (300 ms)',
  ],
  [
    'reading gives another shape',
    ({ sessionQuery }) => (sessionQuery.observeSession = async () => 7),
    'unexpected shape',
  ],
])('the chat goes on with no pointer when %s', async ([, sabotage, cause], { host }) => {
  host.store(session().exchange('Fix the parser'))
  sabotage(host.services)
  const chat = (await host.start({ timeoutMs: 300 })).open()
  expect((await chat.prompt('Hi')).decision.messages).toHaveLength(1)
  expect((await chat.command('/continuity')).text).toContain(cause)
})

test.for([
  [
    'locate',
    ({ sessionPersistence }) => (sessionPersistence.locate = () => JSON.parse('')),
    'sessionPersistence.locate: ',
  ],
  ['the archive', (services) => (services.workspaceRegistry = { archivedSessionIds: 5 }), 'workspaceRegistry: '],
  ['the sandbox policy', ({ sandboxPolicy }) => (sandboxPolicy.resolve = () => null), 'sandboxPolicy: '],
])('the pointer still comes when %s fails', async ([, sabotage, cause], { host }) => {
  const previous = host.store(session().exchange('Fix the parser'))
  sabotage(host.services)
  const chat = (await host.start()).open()
  expect((await chat.prompt('Hi')).pointer).toContain(previous.short)
  expect((await chat.command('/continuity')).text).toContain(cause)
})

test('the pointer still comes when the listing, needed only for other workspaces, hangs', async ({ host }) => {
  const previous = host.store(session().exchange('Fix the parser'))
  host.store(session({ cwd: host.workspace('other') }).exchange('Elsewhere'))
  Object.assign(host.services.sessionPersistence, { stat: undefined, list: () => new Promise(() => {}) })
  expect((await (await host.start({ timeoutMs: 20_000 })).open().prompt('Hi')).pointer).toContain(previous.short)
})

test('a workspace that moved and left a link keeps its history, until the link leads elsewhere', async ({ host }) => {
  const previous = host.store(session().exchange('Fix the parser'))
  await (await host.start()).open().command('/continuity')
  const cwd = join(host.folder, 'moved')
  renameSync(host.cwd, cwd)
  symlinkSync(cwd, host.cwd)
  expect((await (await host.restart()).open({ cwd }).command('/continuity')).text).toContain(previous.short)
  unlinkSync(host.cwd)
  expect((await host.open({ cwd }).command('/continuity')).text).toContain('No pointer')
})

test('a listing that fails after it once worked still gives the pointer', async () => {
  const host = new NewerHost({ files: false })
  onTestFinished(() => host.close())
  const previous = host.store(session().exchange('Fix the parser'))
  await (await host.start()).open().command('/continuity')
  host.services.sessionPersistence.list = host.services.sessionQuery.listSessions = () =>
    Promise.reject(new Error('no list'))
  await vi.waitFor(async () =>
    expect((await host.open().command('/continuity')).text).toMatch(new RegExp(`${previous.short}[^]*no list`)),
  )
})

test("a subagent's log, and an excluded one on a shared shelf, are known by their headers", async ({ host }) => {
  const cwd = host.workspace('a-b')
  const previous = host.store(session({ cwd, at: Date.now() - DAY }).exchange('Fix the parser'))
  host.store(session({ cwd, origin: 'subagent' }).exchange('Delegated'))
  host.store(session({ cwd: host.workspace('a/b') }).exchange('Private'))
  expect((await (await host.start({ exclude: 'a/b' })).open({ cwd }).prompt('Hi')).pointer).toContain(previous.short)
  expect(host.reads).toEqual([previous.id])
})

test('an excluded workspace shows its error in a blank chat', async ({ host }) => {
  const chat = (await host.start({ exclude: 'project' })).open()
  await chat.command('/recall x')
  const body = JSON.stringify({
    rpcId: 'r',
    payload: { method: 'state', sessionId: chat.id, zone: '', input: { draft: '' } },
  })
  const response = await host.routes
    .get('/api/session-continuity')
    .fetch(new Request('http://127.0.0.1/', { method: 'POST', body }))
  expect((await response.json()).result.value.result.reply.text).toContain('excluded')
})

test('an excluded workspace is not read, and what was stored of it goes', async ({ host }) => {
  const cwd = host.workspace('private')
  const secret = host.store(session({ cwd }).exchange('About zeppelins'))
  expect((await (await host.start()).open().command('/recall --all zeppelin')).text).toContain(secret.short)
  host.reads.length = 0
  await host.restart({ exclude: 'priv*', scope: 'global' })
  expect((await host.open().command('/recall --all zeppelin')).text).toBe('No match.')
  const inside = host.open({ cwd })
  expect((await inside.prompt('More on zeppelins')).ours).toEqual([])
  expect(await inside.command('/stash save')).toEqual({ kind: 'error', text: expect.stringContaining('excluded') })
  expect((await host.open().prompt('Hi')).ours).toEqual([])
  await host.fiber.dispose()
  expect(host.reads).toEqual([])
  expect(storedBytes(host.home)).not.toMatch(/zeppelin|private/)
})
