import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { test as inBrowser } from '../support/browser-fixtures.js'
import { Dsh, pack, put, ROOT } from '../support/dsh.js'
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

inBrowser('with no dependencies, the page and /continuity say so, and nothing goes to the model', async ({ open }) => {
  const dsh = await freshHome()
  await dsh.install('web', clone(dsh))
  const web = await dsh.web()
  const id = await web.newChat()
  await expect.poll(async () => (await web.command(id, '/continuity'))?.text).toMatch(/^off, because .*npm install/)
  expect((await web.rpc(id, 'state', { draft: '' })).result.warnings).toEqual([expect.stringContaining('npm install')])
  const tab = await open(web)
  await tab.type('/recall x')
  await tab.sees('/recall', tab.dock)
  await tab.sees(/^off, because .*npm install/, tab.dock)
  expect(dsh.model.requests).toEqual([])
})

test("the README's upgrade replaces the files, and keeps the settings", async () => {
  const dsh = await freshHome()
  const cwd = clone(dsh)
  await dsh.install('headless', `file:${cwd}`)
  put(join(dsh.home, 'profiles/headless/cordis.patch.yml'), '- id: session-continuity\n  config: { language: zh }\n')
  await dsh.chat('Fix the parser')
  // As git does, this writes a new file: the installed one may be a hard link to the old.
  const entry = join(cwd, 'lib/index.js')
  renameSync(put(`${entry}.new`, `${readFileSync(entry, 'utf8')}\nconsole.error('upgraded')`), entry)

  const [steps] = /^dsh plugin .* remove .*\ndsh plugin .* add \S+/m.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'))
  expect(readFileSync(join(ROOT, 'README.zh.md'), 'utf8')).toContain(steps)
  for (const step of steps.replaceAll('web', 'headless').split('\n')) await dsh.run(step.split(' ').slice(1), { cwd })
  expect(await dsh.chat('Hi')).toMatchObject({ stderr: 'upgraded\n', pointer: expect.stringContaining('上次会话') })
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
