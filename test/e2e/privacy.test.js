import { existsSync, readdirSync, renameSync, rmSync, globSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { put } from '../support/dsh.js'
import { storedBytes, test } from '../support/fixtures.js'
import { session } from '../support/logs.js'

const short = ({ id }) => id.slice(8, 16)
const found = async (dsh, word, options) => (await dsh.cli(['search', word, '--all'], options)).stdout
const gone = (dsh, text) => expect.poll(() => storedBytes(dsh.home).includes(text), { timeout: 20_000 }).toBe(false)
const configure = (dsh, profile, config) =>
  put(
    join(dsh.home, 'profiles', profile, 'cordis.patch.yml'),
    `- id: session-continuity\n  config: ${JSON.stringify(config)}\n`,
  )

test('a private chat is erased, stays out in every profile and through a rebuild, and can be shown again', async ({
  dsh,
}) => {
  const web = await dsh.web()
  const chat = await web.chat('Plan the zeppelin party')
  expect(await found(dsh, 'zeppelin')).toContain(short(chat))
  expect((await web.command(chat.id, '/continuity private')).text).toMatch(
    /is erased\.\nDSH's own log of it remains, and so do pointers already sent/,
  )
  expect(storedBytes(dsh.home)).not.toContain('zeppelin')
  await web.prompt(chat.id, 'Order more zeppelin fuel')
  expect((await web.command(chat.id, '/continuity')).text).toContain('This chat is private')
  await web.stop()
  expect(storedBytes(dsh.home)).not.toContain('zeppelin')

  for (const path of globSync(join(dsh.home, 'session-continuity/store.db*'))) rmSync(path)
  expect((await dsh.chat('Hello')).pointers).toEqual([])
  expect(await found(dsh, 'zeppelin')).toBe('No match.\n')
  expect((await dsh.cli(['forget'])).stdout).toContain(chat.id)
  expect(await dsh.cli(['unforget', short(chat)])).toMatchObject({ code: 0 })
  expect(await found(dsh, 'zeppelin')).toContain(short(chat))
  expect(await dsh.cli(['unforget', short(chat)])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No private'),
  })
})

test("forgetting takes a fork's summary of what it took over", async ({ dsh }) => {
  const web = await dsh.web()
  const first = await web.chat('Buy the zeppelin', { replies: ['A long answer. '.repeat(2000)] })
  const fork = { id: (await web.api('session.fork', { sessionId: first.id })).sessionId }
  await web.prompt(fork.id, 'Book the walrus band')
  dsh.model.summary = '## Primary Request and Intent\nBuy the zeppelin.'
  await web.command(fork.id, '/compact')
  const blank = await web.newChat()
  const status = async () => (await web.command(blank, '/continuity')).text
  expect(await status()).toContain('> Request: Buy the zeppelin.')

  await web.command(blank, `/continuity forget ${short(first)}`)
  expect(await status()).toMatch(/^(?![^]*zeppelin)[^]*walrus/)
  expect(await found(dsh, 'zeppelin')).toBe('No match.\n')
})

test.for(['slash command', 'command line'])(
  'forgetting by %s takes what a chain and a fork inherited',
  async (how, { dsh }) => {
    const web = await dsh.web()
    const todos = [{ content: 'Paint the zeppelin', status: 'pending' }]
    const first = await web.chat('Plan the zeppelin party', {
      replies: [{ tool: 'todo_write', args: { todos } }, 'Planned.'],
    })
    const fork = { id: (await web.api('session.fork', { sessionId: first.id })).sessionId }
    await web.chat('continue', { replies: ['Invitations are out.'] })
    const blank = await web.newChat()
    const status = async () => (await web.command(blank, '/continuity')).text
    expect(await status()).toContain('Paint the zeppelin')
    const more = [...todos, { content: 'Pay the band', status: 'pending' }]
    await web.prompt(fork.id, 'Book the walrus band', {
      replies: [{ tool: 'todo_write', args: { todos: more } }, 'Booked.'],
    })
    expect(await found(dsh, 'zeppelin')).toContain(short(fork))

    const run = (verb) =>
      how === 'command line' ? dsh.cli([verb, short(first)]) : web.command(blank, `/continuity ${verb} ${short(first)}`)
    await run('forget')
    expect(await status()).toMatch(/^(?![^]*zeppelin)[^]*walrus/)
    expect(await found(dsh, 'walrus')).toContain(short(fork))
    expect(await found(dsh, 'zeppelin')).toBe('No match.\n')
    expect((await web.command(blank, `/continuity use ${short(first)}`)).kind).toBe('error')
    await gone(dsh, 'zeppelin')
    await run('unforget')
    expect(await found(dsh, 'zeppelin')).toContain(short(fork))
  },
)

test.for([true, false])('DSH_CONTINUITY=off changes one run and no other (enabled: %s)', async (enabled, { dsh }) => {
  await dsh.chat('Fix the parser')
  configure(dsh, 'headless', { enabled })
  expect(await dsh.chat('Nightly zeppelin report', { env: { DSH_CONTINUITY: 'off' } })).toMatchObject({
    pointers: [],
    stderr: '',
  })
  configure(dsh, 'headless', {})
  expect((await dsh.chat('Hello')).pointer).toMatch(/^(?![^]*zeppelin)[^]*Fix the parser/)
  expect(await found(dsh, 'zeppelin')).toBe('No match.\n')
  expect(storedBytes(dsh.home)).not.toContain('zeppelin')
})

test("one profile's `enabled: false` leaves the command line on for the rest", async ({ dsh }) => {
  await dsh.chat('Fix the parser')
  configure(dsh, 'web', { enabled: false })
  await (await dsh.web()).stop()
  expect(await found(dsh, 'parser')).toContain('Fix the parser')
})

test('an `exclude` in a profile that has not started holds for one that is running, and leaves nothing behind', async ({
  dsh,
}) => {
  const cwd = dsh.workspace('project/zeppelin')
  const subagent = dsh.store(
    session({ cwd: dsh.workspace('project/zeppelin/sub'), origin: 'subagent' }).exchange('Look'),
  )
  put(join(cwd, 'HANDOFF.md'), 'The walrus contract')
  configure(dsh, 'web', { handoffPaths: ['**/HANDOFF.md'] })
  const web = await dsh.web()
  const [outer, inner] = [await web.chat('Fix the parser'), await web.chat('Sign the walrus contract', { cwd })]
  await web.command(inner.id, '/stash save walrus')
  const waiting = await web.newChat(cwd)
  await web.command(waiting, '/stash load walrus')
  expect((await web.command(outer.id, '/recall walrus --all')).text).toContain('zeppelin/HANDOFF.md')
  expect(storedBytes(dsh.home)).toContain(subagent.id)

  configure(dsh, 'headless', { exclude: ['zeppelin'] })
  await expect.poll(async () => (await web.command(outer.id, '/recall walrus --all')).text).toBe('No match.')
  expect((await web.command(await web.newChat(), '/continuity')).text).not.toContain('HANDOFF')
  expect(JSON.stringify((await web.prompt(waiting, 'Go on')).body.messages)).not.toContain('walrus')
  expect(await dsh.cli(['search', 'walrus'], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('excluded'),
  })
  await web.stop()
  await dsh.cli(['doctor'])
  for (const text of ['walrus', subagent.id]) expect(storedBytes(dsh.home)).not.toContain(text)

  configure(dsh, 'headless', {})
  expect(await found(dsh, 'walrus')).toContain(short(inner))
})

test("a deleted session's choices go, and so does text edited out of a handoff", async ({ dsh }) => {
  put(join(dsh.cwd, 'HANDOFF.md'), 'Call the zeppelin people')
  const web = await dsh.web()
  await web.chat('Fix the parser')
  const blank = await web.newChat()
  await web.command(blank, '/continuity off')
  expect(await found(dsh, 'zeppelin')).toContain('HANDOFF.md')
  await web.stop()
  const [choice] = globSync(join(dsh.home, 'session-continuity/chats/*'))
  utimesSync(choice, 1, 1)

  rmSync(globSync(join(dsh.home, 'sessions/*', blank))[0], { recursive: true })
  put(join(dsh.cwd, 'HANDOFF.md'), 'Call nobody')
  await dsh.web()
  await gone(dsh, 'zeppelin')
  expect(readdirSync(join(dsh.home, 'session-continuity/chats'))).toEqual([])
})

test('a stash that is removed in one chat is not sent from another, and the chat is told', async ({ dsh }) => {
  const web = await dsh.web()
  const { id } = await web.chat('Plan the zeppelin party')
  await web.command(id, '/stash save party')
  const other = await web.newChat()
  await web.command(other, '/stash load party')
  await web.command(id, '/stash rm party')
  expect((await web.rpc(other, 'state', { draft: '' })).result.stashes).toEqual([])
  expect((await web.prompt(other, 'Go on')).texts.filter((text) => text.startsWith('Stash '))).toEqual([])
  expect((await web.command(other, '/continuity')).text).toContain('"party" was not sent. 1-party.md has been removed.')
})

test('a renamed workspace is no fault to a search of all', async ({ dsh }) => {
  await dsh.chat('Fix the parser')
  await dsh.cli(['stash', 'save', 'notes'], { input: 'About the parser' })
  await found(dsh, 'parser')
  renameSync(dsh.cwd, `${dsh.cwd}-renamed`)
  expect(existsSync(dsh.cwd)).toBe(false)
  const result = await dsh.cli(['search', 'parser', '--all'], { cwd: dsh.folder })
  expect(result).toMatchObject({ stderr: '', stdout: expect.stringMatching(/^session .*\n.*\n$/) })
})

test("a fork's notes leave out a private chat, and a private chat's own say that they are not private", async ({
  dsh,
}) => {
  const web = await dsh.web()
  const { id } = await web.chat('About the zeppelin merger')
  const fork = (await web.api('session.fork', { sessionId: id })).sessionId
  await web.prompt(fork, 'Fix the parser')
  await web.command(id, '/continuity private')
  for (const line of ['/continuity handoff', '/stash save --full']) await web.command(fork, line)
  expect([await found(dsh, 'zeppelin'), await found(dsh, 'parser')]).toEqual([
    'No match.\n',
    expect.stringMatching(/^stash /m),
  ])
  expect((await web.command(id, '/stash save')).text).toContain('This chat is private, but that file is not')
})

test('a chat that a private run resumes becomes private', async ({ dsh }) => {
  const first = await dsh.web()
  const { id } = await first.chat('Fix the parser')
  await first.stop()
  await (await dsh.web({ env: { DSH_CONTINUITY: 'off' } })).prompt(id, 'About the narwhal merger')
  expect([(await dsh.chat('continue')).pointer, await found(dsh, 'narwhal')]).toEqual([undefined, 'No match.\n'])
})

test('a chat that goes on in a private run is taken out of its fork', async ({ dsh }) => {
  const first = await dsh.web()
  const { id } = await first.chat('Buy the zeppelin')
  await first.prompt((await first.api('session.fork', { sessionId: id })).sessionId, 'Book the walrus band')
  expect(await found(dsh, 'walrus')).toContain('zeppelin')
  await first.stop()
  await (await dsh.web({ env: { DSH_CONTINUITY: 'off' } })).prompt(id, 'Go on')
  await gone(dsh, 'zeppelin')
  expect(await found(dsh, 'walrus')).toMatch(/^(?![^]*zeppelin)[^]*walrus/)
})

test('a pick lapses when its chat is made private', async ({ dsh }) => {
  const web = await dsh.web()
  const [first, second] = [await web.chat('Port the lexer'), await web.chat('About the zeppelin')]
  const blank = await web.newChat()
  await web.command(blank, `/continuity use ${second.id}`)
  await web.command(second.id, '/continuity private')
  expect((await web.prompt(blank, 'Hi')).pointer).toContain(short(first))
})
