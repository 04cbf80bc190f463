import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { Dsh, pack, ROOT } from '../support/dsh.js'
import { session } from '../support/logs.js'

async function freshHome() {
  const dsh = await Dsh.create()
  onTestFinished(() => dsh.close())
  return dsh
}

/** The project as a user's clone has it: no dependencies installed. */
function clone(dsh) {
  const folder = dsh.workspace('clone')
  const { files } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  for (const name of ['package.json', 'package-lock.json', ...files])
    cpSync(join(ROOT, name), join(folder, name), { recursive: true })
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
      cwd: folder,
      stdio: 'pipe',
    })
  git('init')
  git('add', '.')
  git('commit', '-m', 'clone')
  return folder
}

test.each([
  ['a git URL', (dsh) => `git+file://${clone(dsh)}`],
  ['a checkout', (dsh) => `file:${clone(dsh)}`],
])('installs from %s', async (_, spec) => {
  const dsh = await freshHome()
  const previous = dsh.store(session().exchange('Fix the parser'))
  await dsh.install('headless', spec(dsh))
  expect((await dsh.run(['--profile', 'headless', '--dump-config'])).stdout).toMatch(
    /id: session-continuity\n\s+name: dsh-session-continuity/,
  )
  expect(await dsh.chat('Hi')).toMatchObject({ pointer: expect.stringContaining(previous.short), stderr: '' })
  const bin = join(dsh.home, 'profiles/headless/node_modules/.bin/dsh-continuity')
  expect(execFileSync(bin, ['--help'], { encoding: 'utf8' })).toContain('Usage: dsh-continuity')
})

test('a link to a clone with no dependencies lets DSH run, and says what to do in one line', async () => {
  const dsh = await freshHome()
  await dsh.install('headless', clone(dsh))
  const { stdout, stderr } = await dsh.chat('Hi')
  expect(stdout).toBe('Done.\n')
  expect(stderr).toMatch(/^session-continuity: off, .* Run `npm install --omit=dev` in .*clone.*\n$/)
})

test('after `remove`, a session that got a pointer and a stash opens and goes on', async () => {
  const dsh = await freshHome()
  await dsh.install('web', pack(dsh.folder))
  let web = await dsh.web()
  await web.command((await web.chat('Fix the parser')).id, '/stash save')
  const id = await web.newChat()
  await web.command(id, '/stash 1')
  const { pointer } = await web.prompt(id, 'Hi')
  await web.stop()

  expect((await dsh.run(['plugin', '--profile', 'web', 'remove', 'dsh-session-continuity'])).code).toBe(0)
  expect(existsSync(join(dsh.home, 'profiles/web/node_modules/dsh-session-continuity'))).toBe(false)
  web = await dsh.web()
  expect(await web.prompt(id, 'Still there?')).toMatchObject({ ending: 'completed', pointers: [pointer] })
})
