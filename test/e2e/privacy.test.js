import { existsSync, readdirSync, renameSync, rmSync, globSync, statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, onTestFinished } from 'vitest'
import { put } from '../support/dsh.js'
import { storedBytes, test as withOwnDsh } from '../support/fixtures.js'
import { padded, session } from '../support/logs.js'
import { test } from '../support/workspace-fixtures.js'

const short = ({ id }) => id.slice(8, 16)
const found = async (dsh, word, options) => (await dsh.cli(['search', word, '--all'], options)).stdout
const foundHere = async (dsh, word) => (await dsh.cli(['search', word])).stdout
const gone = (dsh, text) => expect.poll(() => storedBytes(dsh.home).includes(text), { timeout: 20_000 }).toBe(false)
const patchOf = (dsh, profile) => join(dsh.home, 'profiles', profile, 'cordis.patch.yml')
const ROW = '- id: session-continuity\n'
const configure = (dsh, profile, config) => put(patchOf(dsh, profile), `${ROW}  config: ${JSON.stringify(config)}\n`)

withOwnDsh(
  'a private chat is erased, stays out in every profile and through a rebuild, and can be shown again',
  async ({ dsh }) => {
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
  },
)

test("forgetting takes a fork's summary of what it took over", async ({ dsh, web }) => {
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
  expect(await foundHere(dsh, 'zeppelin')).toBe('No match.\n')
})

test.for([
  ['slash command', 'gondola'],
  ['command line', 'trireme'],
])('forgetting by %s takes what a chain and a fork inherited', async ([how, word], { dsh, web }) => {
  const todos = [{ content: `Paint the ${word}`, status: 'pending' }]
  const first = await web.chat(`Plan the ${word} party`, {
    replies: [{ tool: 'todo_write', args: { todos } }, 'Planned.'],
  })
  const fork = { id: (await web.api('session.fork', { sessionId: first.id })).sessionId }
  await web.chat('continue', { replies: ['Invitations are out.'] })
  const blank = await web.newChat()
  const status = async () => (await web.command(blank, '/continuity')).text
  expect(await status()).toContain(`Paint the ${word}`)
  const more = [...todos, { content: 'Pay the band', status: 'pending' }]
  await web.prompt(fork.id, 'Book the walrus band', {
    replies: [{ tool: 'todo_write', args: { todos: more } }, 'Booked.'],
  })
  expect(await foundHere(dsh, word)).toContain(short(fork))

  const run = (verb) =>
    how === 'command line' ? dsh.cli([verb, short(first)]) : web.command(blank, `/continuity ${verb} ${short(first)}`)
  await run('forget')
  expect(await status()).toMatch(new RegExp(`^(?![^]*${word})[^]*walrus`))
  expect(await foundHere(dsh, 'walrus')).toContain(short(fork))
  expect(await foundHere(dsh, word)).toBe('No match.\n')
  expect((await web.command(blank, `/continuity use ${short(first)}`)).kind).toBe('error')
  await gone(dsh, word)
  await run('unforget')
  expect(await foundHere(dsh, word)).toContain(short(fork))
})

withOwnDsh.for([true, false])(
  'DSH_CONTINUITY=off changes one run and no other (enabled: %s)',
  async (enabled, { dsh }) => {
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
  },
)

withOwnDsh("one profile's `enabled: false` leaves the command line on for the rest", async ({ dsh }) => {
  await dsh.chat('Fix the parser')
  configure(dsh, 'web', { enabled: false })
  await (await dsh.web()).stop()
  expect(await found(dsh, 'parser')).toContain('Fix the parser')
})

withOwnDsh(
  'an `exclude` in a profile that has not started holds for one that is running, and leaves nothing behind',
  async ({ dsh }) => {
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
    const blank = await web.newChat(cwd)
    await web.command(blank, '/recall contract')
    expect((await web.rpc(blank, 'state', { draft: '' })).result.reply.text).toContain('excluded')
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
  },
)

withOwnDsh('an `exclude` with a full-width ～, or with two folders in one entry, is obeyed', async ({ dsh }) => {
  dsh.env.HOME = dsh.folder
  const stored = (name) => dsh.store(session({ cwd: dsh.workspace(name) }).exchange(`Zeppelin for ${name}`))
  for (const name of ['acme', 'beta', 'gamma', 'public']) stored(name)
  put(patchOf(dsh, 'web'), `${ROW}  config:\n    exclude:\n      - ～/acme\n      - ~/beta, ~/gamma\n      - ～/typo\n`)
  const web = await dsh.web()
  const id = await web.newChat()
  expect((await web.command(id, '/recall zeppelin --all')).text).toMatch(/^Matches: 1\n.*Zeppelin for public/)
  expect((await web.chat('Hi', { cwd: dsh.workspace('gamma') })).pointers).toEqual([])
  expect(storedBytes(dsh.home)).not.toMatch(/for (?:acme|beta|gamma)/)
  expect((await dsh.cli(['doctor'])).stdout.match(/^! .*/gm)).toEqual([
    expect.stringContaining('~/typo, which was not found'),
  ])
})

withOwnDsh("a deleted session's choices go, and so does text edited out of a handoff", async ({ dsh }) => {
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

test('a stash that is removed in one chat is not sent from another, and the chat is told', async ({ web }) => {
  const { id } = await web.chat('Plan the zeppelin party')
  await web.command(id, '/stash save party')
  const other = await web.newChat()
  await web.command(other, '/stash load party')
  await web.command(id, '/stash rm party')
  expect((await web.rpc(other, 'state', { draft: '' })).result.stashes).toEqual([])
  expect((await web.prompt(other, 'Go on')).texts.filter((text) => text.startsWith('Stash '))).toEqual([])
  expect((await web.command(other, '/continuity')).text).toContain('"party" was not sent. 1-party.md has been removed.')
})

withOwnDsh('a renamed workspace is no fault to a search of all', async ({ dsh }) => {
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
  web,
}) => {
  const { id } = await web.chat('About the zeppelin merger')
  const fork = (await web.api('session.fork', { sessionId: id })).sessionId
  await web.prompt(fork, 'Fix the parser')
  await web.command(id, '/continuity private')
  for (const line of ['/continuity handoff', '/stash save --full']) await web.command(fork, line)
  expect([await foundHere(dsh, 'zeppelin'), await foundHere(dsh, 'parser')]).toEqual([
    'No match.\n',
    expect.stringMatching(/^stash /m),
  ])
  expect((await web.command(id, '/stash save')).text).toContain('This chat is private, but that file is not')
})

withOwnDsh('a chat that a private run resumes becomes private', async ({ dsh }) => {
  const first = await dsh.web()
  const { id } = await first.chat('Fix the parser')
  await first.stop()
  await (await dsh.web({ env: { DSH_CONTINUITY: 'off' } })).prompt(id, 'About the narwhal merger')
  expect([(await dsh.chat('continue')).pointer, await found(dsh, 'narwhal')]).toEqual([undefined, 'No match.\n'])
})

withOwnDsh('a chat that goes on in a private run is taken out of its fork', async ({ dsh }) => {
  const first = await dsh.web()
  const { id } = await first.chat('Buy the zeppelin')
  await first.prompt((await first.api('session.fork', { sessionId: id })).sessionId, 'Book the walrus band')
  expect(await found(dsh, 'walrus')).toContain('zeppelin')
  await first.stop()
  await (await dsh.web({ env: { DSH_CONTINUITY: 'off' } })).prompt(id, 'Go on')
  await gone(dsh, 'zeppelin')
  expect(await found(dsh, 'walrus')).toMatch(/^(?![^]*zeppelin)[^]*walrus/)
})

test('a pick lapses when its chat is made private', async ({ web }) => {
  const [first, second] = [await web.chat('Port the lexer'), await web.chat('About the zeppelin')]
  const blank = await web.newChat()
  await web.command(blank, `/continuity use ${second.id}`)
  await web.command(second.id, '/continuity private')
  expect((await web.prompt(blank, 'Hi')).pointer).toContain(short(first))
})

test('a chat that is forgotten while the store is locked leaves its fork at once, and `doctor` finishes the erasing', async ({
  dsh,
  web,
}) => {
  const todos = [{ content: 'Paint the caravel', status: 'pending' }]
  const first = await web.chat('Buy the caravel', {
    replies: [{ tool: 'todo_write', args: { todos } }, 'One caravel.'],
  })
  const fork = { id: (await web.api('session.fork', { sessionId: first.id })).sessionId }
  await web.prompt(fork.id, 'Book the walrus band')
  expect(await foundHere(dsh, 'caravel')).toContain(short(fork))
  const blank = await web.newChat()
  expect((await web.command(blank, '/continuity')).text).toContain('caravel')

  const lock = new DatabaseSync(join(dsh.home, 'session-continuity/store.db'), { timeout: 20_000 })
  onTestFinished(() => lock.close())
  lock.exec('BEGIN IMMEDIATE')
  expect((await dsh.cli(['forget', short(first)])).stdout).toContain('erased later')
  const [doctor, ...served] = await Promise.all([
    dsh.cli(['doctor']),
    ...[['search', 'caravel'], ['search', 'walrus'], ['show', short(fork)], ['pointer']].map((args) => dsh.cli(args)),
    web.command(blank, '/continuity'),
    web.command(blank, '/recall walrus'),
  ])
  expect(doctor).toMatchObject({ code: 1, stdout: expect.stringContaining('Some hidden text is still in the store') })
  expect(JSON.stringify(served)).not.toContain('caravel')
  expect((await dsh.chat('continue')).pointer).toMatch(/^(?![^]*caravel)[^]*walrus/)

  lock.exec('ROLLBACK')
  await expect.poll(async () => (await dsh.cli(['doctor'])).stdout, { timeout: 20_000 }).toContain('All is well')
  expect(storedBytes(dsh.home)).not.toContain('caravel')
  expect(await foundHere(dsh, 'walrus')).toContain(short(fork))
})

withOwnDsh.for(['before', 'after'])(
  'a large log that moves into a folder excluded %s it is first read is neither quoted nor stored',
  async (when, { dsh }) => {
    const built = padded(session().exchange('Fix the parser'), 10, 100_000)
    built.add('working-directory/change', { cwd: dsh.workspace('secret') }, { ignorable: true })
    const { path } = dsh.store(padded(built, 20, 100_000).exchange('Buy the zeppelin'), { perFrame: 8 })
    expect(statSync(path).size).toBeGreaterThan(3_000_000)
    if (when === 'after') expect((await dsh.chat('Hi')).pointer).toContain('zeppelin')
    configure(dsh, 'web', { exclude: ['secret'] })
    const served = [await dsh.cli(['pointer']), await dsh.chat('continue'), await dsh.cli(['show', built.short])]
    expect(JSON.stringify(served)).not.toMatch(/zeppelin|Fix the parser/)
    expect((await dsh.cli(['doctor'])).code).toBe(0)
    expect(await foundHere(dsh, 'Request 29')).not.toContain(built.short)
    expect(storedBytes(dsh.home)).not.toMatch(/zeppelin|parser/)
  },
)

withOwnDsh.for([
  [`${ROW}  confg:\n    enabled: false\n`, "'confg'"],
  ['- id: session-continuty\n  config:\n    enabled: false\n', 'its id must be session-continuity'],
])('DSH starts on %j, and the plugin stays off and says why', async ([text, cause], { dsh }) => {
  dsh.store(session().exchange('Fix the parser'))
  put(patchOf(dsh, 'headless'), text)
  const { pointers, stderr } = await dsh.chat('Hi')
  expect([pointers, stderr]).toEqual([[], expect.stringContaining(cause)])
  expect(existsSync(join(dsh.home, 'session-continuity/store.db'))).toBe(false)
})

withOwnDsh('a mistake that a running DSH passes over turns the plugin off until it is put right', async ({ dsh }) => {
  dsh.store(session().exchange('Fix the parser'))
  const web = await dsh.web()
  const id = await web.newChat()
  const status = () => expect.poll(async () => (await web.command(id, '/continuity'))?.text, { timeout: 20_000 })
  for (const [profile, text, cause] of [
    ['web', `[]\n${ROW}  config:\n    enabled: false\n`, 'the `[]` must go'],
    ['web', `${ROW}  config:\n    debug: false\n   enabled: false\n`, 'bad indentation'],
    ['web', '- id: continuity\n  config:\n    exclude: [project]\n', 'its id must be'],
    ['headless', `${ROW}  config:\n    exlude: [project]\n`, "unknown setting 'exlude'"],
  ]) {
    put(patchOf(dsh, profile), text)
    await status().toContain(`a mistake in ${patchOf(dsh, profile)}`)
    expect((await web.command(id, '/recall parser')).text).toContain(cause)
    expect((await web.rpc(id, 'state', { draft: '' })).result.warnings).toEqual([expect.stringContaining(cause)])
    put(patchOf(dsh, profile), '[]\n')
    await status().toContain('Fix the parser')
  }
  put(patchOf(dsh, 'web'), `[]\n${ROW}  config:\n    scope: global\n`)
  await status().toMatch(/Fix the parser[^]*the `\[\]` must go/)
})

withOwnDsh.for([
  ['misspelt', 'exlude: [project]', "unknown setting 'exlude'"],
  ['computed wrongly', 'exclude: !!js 5', 'exclude must be'],
])('an `exclude` that is %s in one profile keeps the others from the folder', async ([, line, cause], { dsh }) => {
  dsh.store(session().exchange('Buy the zeppelin'))
  put(patchOf(dsh, 'headless'), `${ROW}  config:\n    ${line}\n`)
  await dsh.chat('Paint the zeppelin')
  const web = await dsh.web()
  const { id, pointers } = await web.chat('Fly the zeppelin')
  expect(pointers).toEqual([])
  const { text } = await web.command(id, '/continuity')
  for (const said of [
    text,
    web.stderr,
    (await dsh.cli(['search', 'zeppelin'])).stderr,
    (await dsh.cli(['doctor'])).stdout,
  ])
    for (const part of [patchOf(dsh, 'headless'), cause]) expect(said).toContain(part)
  await web.stop()
  expect(storedBytes(dsh.home)).not.toContain('zeppelin')
})

test('`/continuity private` names a profile on the first release', async ({ dsh, web }) => {
  put(join(dsh.home, 'profiles/old/node_modules/dsh-session-continuity/package.json'), '{"version":"0.1.0"}')
  onTestFinished(() => rmSync(join(dsh.home, 'profiles/old'), { recursive: true }))
  const { text } = await web.command((await web.chat('Fix the parser')).id, '/continuity private')
  expect(text).toMatch(/^(?![^]*in every profile)Profile old is on version 0\.1\.0/)
})
