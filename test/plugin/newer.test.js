// Tests on a fake host, of what neither real DSH in test/e2e can do.
import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, vi } from 'vitest'
import * as plugin from '../../src/index.ts'
import { storedBytes, test } from '../support/fixtures.js'
import { DAY, session } from '../support/logs.js'
import { NewerHost } from '../support/newer-host.js'

function hostWith(options) {
  const host = new NewerHost(options)
  onTestFinished(() => host.close())
  if (!host.files) {
    // A listing is reused for twice as long as it took, so the time that it takes is the test's to set.
    host.clock = Math.ceil(performance.now())
    const now = vi.spyOn(performance, 'now').mockImplementation(() => host.clock)
    onTestFinished(() => now.mockRestore())
  }
  return host
}

test('exports what DSH needs, and no more', () => {
  expect(Object.keys(plugin).sort()).toEqual(['apply', 'inject', 'name'])
})

describe.for([
  ['log files of a format that we do not know', { format: 5 }],
  ['no log files', { files: false }],
])('a host with %s', ([, options]) => {
  async function start() {
    const host = hostWith(options)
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

test.for([
  ['a side chat', { origin: 'side' }],
  ['a fork that does not name its parent', { isSeeded: true }],
])('%s gets no pointer', async ([, header], { host }) => {
  const previous = host.store(session().exchange('Fix the parser'))
  await host.start()
  expect((await host.open().command('/continuity')).text).toContain(previous.short)
  expect((await host.open(header).prompt('Hello')).ours).toEqual([])
})

test('a subagent is refused if an outsider prompted a chat above it, though that chat is closed', async ({ host }) => {
  const chat = (await host.start()).open()
  await chat.prompt('Fix the parser')
  const child = host.open({ origin: 'subagent', parentSession: chat.id })
  const grandchild = host.open({ origin: 'subagent', parentSession: child.id })
  const search = () => grandchild.tool('continuity_recall', { query: 'zeppelin' })
  expect(await search()).toContain('No match.')
  await chat.prompt('What was the owner doing?', { kind: 'webhook' })
  await expect(search()).rejects.toThrow('Somebody other than the owner')
  chat.close()
  await expect(search()).rejects.toThrow('Somebody other than the owner')
})

// The real DSH 0.2.1 adds messages of its own to such a step.
test('a step with no messages passes through untouched', async ({ host }) => {
  host.store(session().exchange('Fix the parser'))
  const { agent } = (await host.start()).open()
  const decision = { kind: 'enter', messages: [] }
  expect(await host.ctx.waterfall('agent/pre-step', { agent, turn: 1, step: 1 }, async () => decision)).toBe(decision)
})

test('a host of format 3 gets the older message source', async () => {
  const host = hostWith({ format: 3 })
  host.store(session().exchange('Fix the parser'))
  const { ours } = await (await host.start()).open().prompt('Hi')
  expect(ours.map(({ source }) => source)).toEqual([
    { kind: 'plugin', plugin: 'session-continuity', form: 'notice', summary: 'Continuing from Fix the parser' },
  ])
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

test('disposal leaves no timer', async ({ host }) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => vi.useRealTimers())
  await (await host.start()).open().prompt('Fix the parser')
  expect(vi.getTimerCount()).toBeGreaterThan(0)
  await host.fiber.dispose()
  expect(vi.getTimerCount()).toBe(0)
})

test('the chat goes on with no pointer when there is no service to ask', async () => {
  const host = hostWith({ files: false })
  host.store(session().exchange('Fix the parser'))
  Object.assign(host.services, { sessionQuery: undefined, sessionPersistence: undefined })
  const chat = (await host.start()).open()
  expect((await chat.prompt('Hi')).ours).toEqual([])
  expect((await chat.command('/continuity')).text).toContain('sessionPersistence did not list the sessions')
})

test('a listing that fails after it once worked still gives the pointer', async () => {
  const host = hostWith({ files: false })
  const previous = host.store(session().exchange('Fix the parser'))
  await (await host.start()).open().command('/continuity')
  host.services.sessionPersistence.list = () => Promise.reject(new Error('no list'))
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
