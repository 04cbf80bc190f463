import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { copyHome1 } from '../promises/home-1.js'
import { CHROMIUM, launch, Tab } from '../support/browser.js'
import { Dsh, put, ROOT } from '../support/dsh.js'
import { test as installed, storedBytes } from '../support/fixtures.js'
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

async function installsFrom(dsh, spec) {
  const previous = dsh.store(session().exchange('Fix the parser'))
  await dsh.install('headless', spec)
  expect((await dsh.run(['--profile', 'headless', '--dump-config'])).stdout).toMatch(
    /id: session-continuity\n\s+name: dsh-session-continuity/,
  )
  expect(await dsh.chat('Hi')).toMatchObject({ pointer: expect.stringContaining(previous.short), stderr: '' })
  const bin = join(dsh.home, 'profiles/headless/node_modules/.bin/dsh-continuity')
  expect(execFileSync(bin, ['--help'], { encoding: 'utf8' })).toContain('Usage: dsh-continuity')
}

test('installs from a git URL', async () => {
  const dsh = await freshHome()
  await installsFrom(dsh, `git+file://${clone(dsh)}`)
})

test('a link to a clone with no dependencies lets DSH run, and gives the command that mends it', async () => {
  const dsh = await freshHome()
  await dsh.install('headless', clone(dsh))
  const { stdout, stderr } = await dsh.chat('Hi')
  expect(stdout).toBe('Done.\n')
  const [, spec] = /^session-continuity: .* Run `dsh plugin --profile headless add "(.*)"` .*\n$/.exec(stderr)
  await dsh.install('headless', spec)
  expect(await dsh.chat('Go on')).toMatchObject({ stderr: '', pointer: expect.stringContaining('"Hi"') })
})

const MENDS = /^Session continuity is off, .*dsh plugin --profile web add .file:.*clone/

test.skipIf(!CHROMIUM)(
  'with no dependencies, the page and /continuity say so, and nothing goes to the model',
  async () => {
    const dsh = await freshHome()
    await dsh.install('web', clone(dsh))
    const web = await dsh.web()
    const id = await web.newChat()
    await expect.poll(async () => (await web.command(id, '/continuity'))?.text).toMatch(MENDS)
    expect((await web.rpc(id, 'state', { draft: '' })).result.warnings).toEqual([expect.stringMatching(MENDS)])
    const browser = await launch()
    onTestFinished(() => browser.close())
    const tab = await Tab.open(browser, web)
    await tab.type('/recall x')
    await tab.sees('/recall', tab.dock)
    await tab.sees(MENDS, tab.dock)
    await tab.page.getByText('Plugins', { exact: true }).click()
    await tab.page.getByText('Session Continuity', { exact: true }).first().click()
    await tab.sees(MENDS, tab.page.locator('[data-plugin-config]'))
    expect(dsh.model.requests).toEqual([])
  },
)

test("installs from a checkout, and the README's upgrade replaces the files and keeps the settings", async () => {
  const dsh = await freshHome()
  const cwd = clone(dsh)
  await installsFrom(dsh, `file:${cwd}`)
  put(join(dsh.home, 'profiles/headless/cordis.patch.yml'), '- id: session-continuity\n  config: { language: zh }\n')
  // As git does, this writes a new file: the installed one may be a hard link to the old.
  const entry = join(cwd, 'lib/index.js')
  renameSync(put(`${entry}.new`, `${readFileSync(entry, 'utf8')}\nconsole.error('upgraded')`), entry)

  const [steps] = /^dsh plugin .* remove .*\ndsh plugin .* add \S+/m.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'))
  expect(readFileSync(join(ROOT, 'README.zh.md'), 'utf8')).toContain(steps)
  for (const step of steps.replaceAll('web', 'headless').split('\n')) await dsh.run(step.split(' ').slice(1), { cwd })
  expect(await dsh.chat('Hi')).toMatchObject({ stderr: 'upgraded\n', pointer: expect.stringContaining('上次会话') })
})

installed('an `exclude` holds through the upgrade from the first release', async ({ dsh }) => {
  const cwd = dsh.workspace('secret')
  dsh.store(session({ cwd }).exchange('Buy the zeppelin'))
  const patch = (exclude) =>
    put(
      join(dsh.home, 'profiles/web/cordis.patch.yml'),
      `- id: session-continuity\n  config:\n    exclude: ${exclude}\n`,
    )
  put(join(dsh.home, 'session-continuity/settings.json'), '{"enabled":true,"exclude":["secret"]}')
  // The profile that excludes it has not started since.
  for (const exclude of ['[secret]', `!!js "['sec' + 'ret']"`]) {
    patch(exclude)
    expect((await dsh.cli(['search', 'zeppelin'], { cwd })).code).toBe(1)
    expect((await dsh.chat('Hi', { cwd })).pointers).toEqual([])
  }
  await (await dsh.web()).stop()
  expect(await dsh.cli(['search', 'zeppelin', '--all'])).toMatchObject({ code: 0, stdout: 'No match.\n' })
  expect(storedBytes(dsh.home)).not.toContain('zeppelin')
})

installed("an earlier version's defaults last only until the profile starts", async ({ dsh }) => {
  dsh.store(session().exchange('Fix the parser', 'A long answer. '.repeat(400)))
  copyHome1(dsh.home)
  await dsh.chat('Hi', { cwd: dsh.workspace('other') })
  const recorded = JSON.parse(readFileSync(join(dsh.home, 'session-continuity/settings/headless.json'), 'utf8'))
  expect([recorded.tailBytes, recorded.maxBytes]).toEqual([600, undefined])
  const { text } = JSON.parse((await dsh.cli(['pointer', '--json'])).stdout)
  expect((await dsh.chat('Hi')).pointer).toBe(text)
})

installed('after `remove`, a session that got a pointer and a stash opens and goes on', async ({ dsh }) => {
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
