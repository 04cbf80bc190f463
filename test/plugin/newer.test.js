// Contract tests against a fake of the DSH versions that cannot be run here.
import { readdirSync, readFileSync, rmSync, renameSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, vi } from 'vitest'
import * as plugin from '../../src/index.ts'
import { ROOT, runNode } from '../support/dsh.js'
import { storedBytes, test } from '../support/fixtures.js'
import { DAY, padded, session, writeLog } from '../support/logs.js'
import { NewerHost } from '../support/newer-host.js'

function hostWith(options) {
  const host = new NewerHost(options)
  onTestFinished(() => host.close())
  if (!host.files) {
    // A listing is reused for twice as long as it took, so the time that it takes is the test's to set.
    host.clock = performance.now()
    const now = vi.spyOn(performance, 'now').mockImplementation(() => host.clock)
    onTestFinished(() => now.mockRestore())
  }
  return host
}

test('exports what DSH needs, and no more', () => {
  expect(Object.keys(plugin).sort()).toEqual(['apply', 'inject', 'name'])
})

describe.for([
  ['log files', {}],
  ['log files of a format that we do not know', { format: 5 }],
  ['no log locations', { files: false }],
  ['no way to see live events', { snapshots: false }],
  ['only a listing without revisions', { files: false, bare: true }],
])('a host with %s', ([, options]) => {
  async function start() {
    const host = hostWith(options)
    if (options.bare) delete host.services.sessionPersistence
    const older = host.store(session({ at: Date.now() - 2 * DAY, version: host.format }).exchange('Tune the zeppelin'))
    const previous = host.store(session({ version: host.format }).exchange('Fix the parser'))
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
      { kind: 'runtime-context' },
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
    host.store(older.at(Date.now() - 1000).exchange('Tune its engine'))
    expect(await preview()).toContain('Tune its engine')
    host.delete(older)
    expect(await preview()).toContain(previous.short)
    const chat = host.open()
    await chat.prompt('Something else')
    expect(await preview()).toContain(chat.short)
  })

  test('says of a turn with no end that it may still be running', async () => {
    const { host, previous } = await start()
    host.store(previous.at(Date.now()).user('A long task'))
    expect((await host.open().prompt('Hi')).pointer).toContain('cut short or is still running):\n> User: A long task')
  })

  test('continues a chat that was closed before it could be saved', async () => {
    const { host } = await start()
    const chat = host.open()
    await chat.prompt('Oil the propeller')
    chat.close()
    expect((await (await host.restart()).open().prompt('Hi')).pointer).toContain('> User: Oil the propeller')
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

test('a host of format 3 gets the older message source', async () => {
  const host = hostWith({ format: 3 })
  host.store(session().exchange('Fix the parser'))
  const { ours } = await (await host.start()).open().prompt('Hi')
  expect(ours.map(({ source }) => source)).toEqual([
    { kind: 'plugin', plugin: 'session-continuity', form: 'notice', summary: 'Continuing from Fix the parser' },
  ])
})

test('logs of older formats are read from their files, so the host never scans its store for them', async ({
  host,
}) => {
  const logs = [0, 1, 2, 3].map((version) =>
    host.store(session({ version, at: Date.now() - (9 - version) * DAY }).exchange(`About zeppelins ${version}`)),
  )
  const chat = (await host.start({ exclude: '/nowhere' })).open()
  expect((await chat.prompt('Hi')).pointer).toContain(logs[3].short)
  expect((await chat.command('/recall zeppelin')).text).toMatch(/^Matches: 4\n/)
  expect([host.reads, host.storeScans]).toEqual([[], 0])
})

test.for([
  ['a recent session', 1, 'at once'],
  ['a session behind the latest 50', 55, 'after a search'],
])('%s that goes on in a file of a later format is continued', async ([, rank, when], { host }) => {
  const logs = Array.from({ length: 60 }, (_, days) =>
    host.store(session({ version: 3, at: Date.now() - (days + 1) * DAY }).exchange('Old work')),
  )
  let chat = (await host.start()).open()
  await chat.command('/recall work')
  logs[rank].header.version = 4
  host.store(logs[rank].at(Date.now() - 1000).exchange('Taken up again'))
  if (when !== 'at once') {
    chat = (await host.restart()).open()
    await chat.command('/recall work')
  }
  expect((await chat.prompt('Hi')).pointer).toContain('> User: Taken up again')
})

test('reads only the logs that could win, and none once it has them', async () => {
  const host = hostWith({ format: 5 })
  const logs = [9, 5, 3].map((days) =>
    host.store(
      session({ version: 5, at: Date.now() - days * DAY })
        .exchange(`Work of day ${days}`)
        .todos(['More', 'pending']),
    ),
  )
  host.store(logs[0].at(Date.now() - DAY).title('Only renamed'))
  await (await host.start()).open().command('/continuity')
  expect(host.reads).toEqual([logs[0].id, logs[2].id])
  expect((await (await host.restart()).open().prompt('Hi')).pointer).toContain(logs[2].short)
  expect(host.reads).toHaveLength(2)
})

test('never reads the log of a session that ran live or was merely opened', async () => {
  const host = hostWith({ format: 5 })
  const chat = (await host.start()).open()
  await chat.prompt('Fix the parser')
  await host.restart()
  host.open({}, chat.log).append('session/end-seed', {})
  expect((await (await host.restart()).open().prompt('Hi')).pointer).toContain('Fix the parser')
  expect(host.reads).toEqual([])
})

test.for([
  ['no files', { files: false }, 4],
  ['a format that we do not know', { format: 5 }, 1],
])('with %s, it reads for the pointer, and no more until a search asks', async ([, options, reads]) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => vi.useRealTimers())
  const host = hostWith(options)
  const logs = Array.from({ length: 12 }, (_, days) =>
    host.store(
      session({ version: host.format, at: Date.now() - (days + 1) * DAY })
        .exchange(`About zeppelins ${days}`)
        .todos(['More', 'pending']),
    ),
  )
  const chat = (await host.start()).open()
  await vi.advanceTimersByTimeAsync(3000)
  vi.useRealTimers()
  expect((await chat.prompt('Hi')).pointer).toContain(logs[0].short)
  expect(host.reads).toEqual(logs.slice(0, reads).map(({ id }) => id))
  await chat.command('/recall zeppelin')
  expect(new Set(host.reads).size).toBe(logs.length)
})

test('a read that outlasts the wait is not thrown away, for a pointer or for a search', async () => {
  const host = hostWith({ files: false })
  const previous = host.store(session().exchange('About zeppelins'))
  const { sessionQuery } = host.services
  const { observeSession } = sessionQuery
  let gate = Promise.withResolvers()
  sessionQuery.observeSession = (id) => gate.promise.then(() => observeSession(id))
  const chat = (await host.start({ timeoutMs: 300 })).open()
  expect((await chat.command('/continuity')).text).toContain('timeoutMs (300 ms)')
  gate.resolve()
  expect((await chat.command('/continuity')).text).toContain(previous.short)
  expect(host.reads).toHaveLength(1)

  gate = Promise.withResolvers()
  expect((await chat.command('/recall zeppelin')).text).toContain('Sessions not indexed yet: 1.')
  gate.resolve()
  expect((await chat.command('/recall zeppelin')).text).toMatch(/^Matches: 1\n(?![^]*not indexed)/)
  expect(host.reads).toHaveLength(2)
})

test('events announced after their whole batch is in the log count once', async ({ host }) => {
  const chat = (await host.start()).open()
  const known = chat.log.events.length
  const batch = chat.log.exchange('Fix the parser').events.slice(known)
  await chat.command('/continuity')
  for (const event of batch) host.ctx.emit('session/event', chat.agent.session, event)
  await chat.command('/stash save all --full')
  expect(readFileSync(join(host.cwd, '.dsh/stashes/1-all.md'), 'utf8').match(/### User/g)).toHaveLength(1)
})

test('the pointer does not suggest a tool that the preset hides', async ({ host }) => {
  host.store(session().exchange('Fix the parser'))
  const chat = (await host.start()).open()
  expect((await chat.command('/continuity')).text).toContain('continuity_recall')
  chat.agent.hidesTools = true
  expect((await chat.prompt('Hi')).pointer).toContain('ask the user to @-mention it')
})

test('a session that moved into a worktree keeps its notes there, and the next chat is told where', async ({
  host,
}) => {
  const chat = (await host.start({ tools: 'journal' })).open()
  await chat.prompt('Fix the parser')
  const worktree = host.workspace('worktree')
  chat.moveTo(worktree)
  for (const line of ['/continuity handoff', '/stash save', '/continuity decide Use tabs -- habit'])
    await chat.command(line)
  await chat.tool('continuity_journal', { stream: 'context', entry: { kind: 'note', from: 'a', content: 'b' } })
  expect(readdirSync(host.cwd)).toEqual([])
  expect(readdirSync(join(worktree, '.dsh'), { recursive: true })).toEqual(
    expect.arrayContaining([
      'handoff.md',
      'stashes/1-fix-the-parser.md',
      'journal/decisions.jsonl',
      'journal/context.jsonl',
    ]),
  )
  expect((await chat.command('/recall tabs')).text).toContain('decision d-1')
  const preview = async () => (await host.open().command('/continuity')).text
  expect(await preview()).toContain(`It ran in "${worktree}", not here. Read ${worktree}/.dsh/handoff.md (`)

  await host.restart({ exclude: 'worktree' })
  expect(await preview()).toContain('No pointer')
  expect((await host.open().command('/recall parser')).text).toContain('No match')
  expect((await chat.command('/stash save')).text).toContain('excluded')
  await host.restart()
  rmSync(worktree, { recursive: true })
  expect(await preview()).toMatch(/id \w+\)\.\nLast exchange/)
})

test('history stays searchable when the DSH home is moved, by the command line too', async ({ host }) => {
  const previous = host.store(session().exchange('Tune the zeppelin'))
  expect((await (await host.start()).open().command('/recall zeppelin')).text).toContain(previous.short)
  await host.fiber.dispose()
  renameSync(host.home, (host.home = process.env.DSH_HOME = `${host.home}-moved`))
  const cli = await runNode([join(ROOT, 'lib/cli.js'), 'search', 'zeppelin'], { cwd: host.cwd })
  expect(cli.stdout).toContain(previous.short)
  expect((await (await host.start()).open().command('/recall zeppelin')).text).toContain(previous.short)
})

test('a session of a workspace that is not known yet can be picked', async ({ host }) => {
  const other = host.store(session({ cwd: host.workspace('other') }).exchange('Tune the zeppelin'))
  const chat = (await host.start()).open()
  await chat.command(`/continuity use ${other.short}`)
  expect((await chat.prompt('Hi')).pointer).toContain('Tune the zeppelin')
})

test('an empty log is passed over without a word', async ({ host }) => {
  writeFileSync(host.store(session().exchange('Lost')).path, '')
  expect((await (await host.start()).open().command('/recall lost')).text).toBe('No match.')
})

test('the middle of a large log counts once it is indexed', async ({ host }) => {
  const begun = session().title('Old title').exchange('Begin the lexer')
  const middle = padded(begun, 15, 100_000).title('New title').todos(['Fuzz the lexer', 'pending'])
  middle.header.cwd = host.cwd
  const store = () => writeLog(join(host.home, 'sessions'), middle, { perFrame: 4 })
  store(padded(middle, 20, 100_000))
  const chat = (await host.start({ timeoutMs: 60_000 })).open()
  await vi.waitFor(async () => expect((await chat.command('/recall lexer')).text).not.toMatch(/indexed|finish/), 60_000)
  expect((await chat.prompt('Hi')).pointer).toMatch(/"New title"[^]*Open todos: Fuzz the lexer/)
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

test('disposal removes the hook, the commands, the tools, the route and every timer', async ({ host }) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => vi.useRealTimers())
  await (await host.start()).open().prompt('Fix the parser')
  expect([host.commands.size, host.tools.size, host.routes.size, vi.getTimerCount() > 0]).toEqual([3, 1, 1, true])
  await host.fiber.dispose()
  expect([host.commands.size, host.tools.size, host.routes.size, vi.getTimerCount()]).toEqual([0, 0, 0, 0])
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
])('the chat goes on with no pointer when %s', async ([, sabotage, cause]) => {
  const host = hostWith({ files: false })
  host.store(session().exchange('Fix the parser'))
  sabotage(host.services)
  const chat = (await host.start({ timeoutMs: 300 })).open()
  expect((await chat.prompt('Hi')).ours).toEqual([])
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
  const host = hostWith({ files: false })
  const previous = host.store(session().exchange('Fix the parser'))
  await (await host.start()).open().command('/continuity')
  host.services.sessionPersistence.list = host.services.sessionQuery.listSessions = () =>
    Promise.reject(new Error('no list'))
  expect((await host.open().command('/continuity')).text).toMatch(new RegExp(`${previous.short}[^]*no list`))
})

test('a slow listing is reused for a while, and a session that it lists is read to see that it is still there', async () => {
  const host = hostWith({ files: false })
  const older = host.store(session({ at: Date.now() - 2 * DAY }).exchange('Tune the zeppelin'))
  const previous = host.store(session().exchange('Fix the parser'))
  const { list } = host.services.sessionPersistence
  const slowList = (host.services.sessionPersistence.list = vi.fn(() => ((host.clock += 1000), list())))
  const chat = (await host.start()).open()
  const preview = async () => (await chat.command('/continuity')).text
  expect(await preview()).toContain(previous.short)
  host.delete(previous)
  host.clock += 1999
  expect(await preview()).toContain(older.short)
  expect(slowList).toHaveBeenCalledTimes(1)
  host.clock += 1
  await preview()
  expect(slowList).toHaveBeenCalledTimes(2)
})

test("a subagent's log, and an excluded one in a shared directory, are known by their headers", async () => {
  const host = hostWith({ format: 5 })
  const cwd = host.workspace('a-b')
  const previous = host.store(session({ version: 5, cwd, at: Date.now() - DAY }).exchange('Fix the parser'))
  host.store(session({ version: 5, cwd, origin: 'subagent' }).exchange('Delegated'))
  host.store(session({ version: 5, cwd: host.workspace('a/b') }).exchange('Private'))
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

test('an excluded workspace is not read, and what was stored of it goes', async () => {
  const host = hostWith({ format: 5 })
  const cwd = host.workspace('private')
  const secret = host.store(session({ version: 5, cwd }).exchange('About zeppelins'))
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
