// A hidden chat stays hidden: in its later forks, through removal and an upgrade, and when its mark cannot be written.
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { pack, put, ROOT } from '../support/dsh.js'
import { storedBytes, test } from '../support/fixtures.js'
import { session } from '../support/logs.js'

const found = async (dsh, word) => (await dsh.cli(['search', word])).stdout

/** The first lines of the README that match. The Chinese README must have the same. */
function readmeSteps(pattern) {
  const [steps] = pattern.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'))
  expect(readFileSync(join(ROOT, 'README.zh.md'), 'utf8')).toContain(steps)
  return steps
}

const inShell = ({ env, cwd }, script) => execFileSync('sh', ['-ec', script], { env, cwd, encoding: 'utf8' })

test("the README's removal erases our copy, and a reinstall still hides what the user hid", async ({ dsh }) => {
  dsh.configure({ exclude: ['secret'] })
  await dsh.chat('Port the lexer')
  const hidden = dsh.store(session({ at: Date.now() }).exchange('Buy the zeppelin'))
  await dsh.cli(['forget', hidden.short])
  expect(storedBytes(dsh.home)).toContain('lexer')

  await dsh.run(['plugin', '--profile', 'headless', 'remove', 'dsh-session-continuity'])
  inShell(dsh, readmeSteps(/^find .*/m))
  expect(readdirSync(join(dsh.home, 'session-continuity'))).toEqual(['private'])
  expect(storedBytes(dsh.home)).not.toMatch(/lexer|zeppelin/)
  expect((await dsh.chat('Feed the walrus', { cwd: dsh.workspace('secret') })).pointers).toEqual([])

  await dsh.install('headless', pack(dsh.folder))
  expect((await dsh.chat('Go on')).pointer).toMatch(/^(?![^]*zeppelin)[^]*Port the lexer/)
  expect((await dsh.cli(['search', 'walrus', '--all'])).stdout).toBe('No match.\n')
})

test.for(['web', 'headless'])("the README's PATH lines work without the %s profile", async (absent, { dsh }) => {
  rmSync(join(dsh.home, 'profiles', absent), { recursive: true })
  const script = `${readmeSteps(/^profiles=.*\nexport PATH=.*/m)}\ndsh-continuity --version`
  expect(inShell(dsh, script)).toMatch(/^\d+\.\d+\.\d+\n$/)
})

test('a fork of a private chat starts private, and stays visible once the user says so', async ({ dsh }) => {
  const web = await dsh.web()
  const parent = await web.newChat()
  await web.command(parent, '/continuity private')
  await web.prompt(parent, 'Buy the zeppelin')
  const { sessionId: fork } = await web.api('session.fork', { sessionId: parent })
  await web.prompt(fork, 'Book the walrus band')
  expect((await web.command(fork, '/continuity')).text).toContain('This chat is private')
  expect((await web.command(await web.newChat(), '/continuity')).text).toMatch(/^No pointer/)
  expect(storedBytes(dsh.home)).not.toContain('walrus')

  await web.command(fork, '/continuity private off')
  await web.prompt(fork, 'Pay the band')
  expect((await web.chat('Hello')).pointer).toMatch(/^(?![^]*zeppelin)[^]*walrus/)
})

test('a private fork takes nothing from a later fork of the same parent', async ({ dsh }) => {
  const web = await dsh.web()
  const forkOf = async (sessionId) => (await web.api('session.fork', { sessionId })).sessionId
  const { id } = await web.chat('Port the lexer')
  const secret = await forkOf(id)
  await web.prompt(secret, 'Buy the zeppelin')
  await web.prompt(id, 'Add error recovery')
  await web.prompt(await forkOf(id), 'Write the docs')
  await web.command(secret, '/continuity private')
  expect((await web.chat('Hello')).pointer).toMatch(/"Port the lexer[^]*Add error recovery[^]*Write the docs/)
  expect(await found(dsh, 'zeppelin')).toBe('No match.\n')
})

test('a private run stays private though its mark cannot be written', async ({ dsh }) => {
  // Tests may run as root, whom no permission stops. So a file takes the place of the folder.
  const obstacle = put(join(dsh.home, 'session-continuity/private'), '')
  const run = await dsh.chat('Nightly zeppelin report', { env: { DSH_CONTINUITY: 'off' } })
  expect(run.stderr).toContain("a note in the chat's log keeps it private")
  expect(await found(dsh, 'zeppelin')).toBe('No match.\n')

  rmSync(obstacle)
  expect((await dsh.chat('Hello')).pointers).toEqual([])
  expect(storedBytes(dsh.home)).not.toContain('zeppelin')
  const [id] = /session-\S+/.exec((await dsh.cli(['forget'])).stdout)
  await dsh.cli(['unforget', id])
  expect(await found(dsh, 'zeppelin')).toContain('Nightly')
})

test('`forget` finds a chat before this version has run, as just after an upgrade from 0.1.0', async ({ dsh }) => {
  const secret = dsh.store(session().exchange('Buy the zeppelin'))
  put(join(dsh.home, 'session-continuity/settings.json'), '{"enabled":true}')
  expect(await dsh.cli(['forget', secret.short])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('kept out'),
  })
  expect((await dsh.chat('Hello')).pointers).toEqual([])
})
