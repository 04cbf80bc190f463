// What the command line makes of each profile's patch file. The real dsh meets the same files in e2e/privacy.test.js.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { readPatch } from '../../src/files/patch.ts'
import { put } from '../support/dsh.js'
import { test as base, storedBytes } from '../support/fixtures.js'
import { session } from '../support/logs.js'

const ROW = '- id: session-continuity\n'
const patchOf = (dsh, profile = 'web') => join(dsh.home, 'profiles', profile, 'cordis.patch.yml')
const install = (dsh, profile, version, name = 'dsh-session-continuity') =>
  put(join(dsh.home, 'profiles', profile, 'node_modules', name, 'package.json'), JSON.stringify({ version }))

/** A home where both profiles have the plugin, with one chat here and one in the folder `secret`. */
const test = base.extend({
  chats: [
    async ({ dsh }, use) => {
      for (const profile of ['headless', 'web']) install(dsh, profile, '0.2.0')
      put(join(dsh.home, 'session-continuity/logs.json'), '{"root":"sessions"}')
      put(join(dsh.home, 'session-continuity/settings/headless.json'), '{"enabled":true}')
      const secret = dsh.store(session({ cwd: dsh.workspace('secret') }).exchange('Buy the zeppelin'))
      await use({ secret, open: dsh.store(session().exchange('Fix the parser')) })
    },
    { auto: true },
  ],
})

const LOSSES = [
  [`${ROW}  confg:\n    SETTING\n`, "under `config:`, and not 'confg'"],
  [`${ROW}  Config: { SETTING }\n`, "and not 'Config'"],
  [`${ROW}  config:\n  SETTING\n`, 'stands level with `config:`'],
  [`${ROW}  config:\n    - SETTING\n`, 'must be `key: value` lines'],
  [`${ROW}  config:\n   tools:\n    SETTING\n`, 'tools must be'],
  [`${ROW}  config:\n    debug: true\n   SETTING\n`, 'bad indentation'],
  [`${ROW} config:\n    SETTING\n`, 'DSH cannot read'],
  [`[]\n${ROW}  config:\n    SETTING\n`, 'the `[]` must go'],
  ['id: session-continuity\nconfig:\n  SETTING\n', 'must start with `- id:`'],
  ...['dsh-session-continuity', 'session-continuty', 'session_continuity', 'continuity'].map((id) => [
    `- id: ${id}\n  config:\n    SETTING\n`,
    'its id must be session-continuity',
  ]),
  ['- name: dsh-session-continuity\n  config:\n    SETTING\n', 'DSH skips the row'],
  [`${ROW}  name: session-continuity\n  config:\n    SETTING\n`, 'DSH skips the row'],
  [`${ROW}- config:\n    SETTING\n`, 'DSH skips the row'],
  [`${ROW}  config:\n    SETTING\n${ROW}  config:\n    debug: true\n`, 'a later row replaces'],
  [`- id: other\n  config: !!js ctx.x\n${ROW}  confg:\n    SETTING\n`, "and not 'confg'"],
]

test.for(LOSSES)('%j is a mistake, and what it hides is known', ([text, cause], { root }) => {
  const file = join(root, 'cordis.patch.yml')
  for (const [setting, hides] of [
    ['enabled: false', 'enabled'],
    ['exclude: [secret]', 'exclude'],
    ['scope: global', undefined],
  ])
    expect(readPatch(put(file, text.replace('SETTING', setting))).mistakes).toEqual([
      { en: expect.stringContaining(cause), zh: expect.stringMatching(/\p{sc=Han}/u), hides, file },
    ])
})

test.for([
  ['UTF-16', Buffer.from(`\ufeff${ROW}  config:\n    exclude: [secret]\n`, 'utf16le'), 'exclude'],
  ['GBK', Buffer.from(`${ROW}  config:\n    exclude: [\xbf\xcd\xbb\xa7]\n`, 'latin1'), 'exclude'],
  ['uneven entries', `${ROW}  config:\n    exclude:\n     - ~/a\n      - ~/b\n`, 'exclude'],
  ['a full-width colon', `${ROW}  config:\n    exclude：secret\n`, 'exclude'],
  ['defaults under a wrong key', `${ROW}  confg:\n    enabled: true\n    exclude: []\n`, undefined],
  ['a comment', `[]\n${ROW}# exclude: [secret]\n`, undefined],
  ["another plugin's broken row", '- id: other\n exclude: [x]\n', undefined],
])('what is hidden by %s', ([, text, hides], { root }) => {
  expect(readPatch(put(join(root, 'patch.yml'), text)).mistakes).toMatchObject([{ hides }])
})

test.for([
  '# Nothing yet\n[]\n',
  `${ROW}  config:\n`,
  `${ROW}  config:\n    exclude:\n    maxBytes:\n`,
  `\ufeff${ROW}  name: dsh-session-continuity\r\n  config: { exclude: ['~/OneDrive - Acme'] }\r\n`,
  `${ROW}  config:\n    enabled: !!js process.env.CI !== '1'\n`,
  `- id: other\n  config: { paths: &paths [a] }\n${ROW}  config: { exclude: *paths }\n`,
  '- id: auto-continue\n  config: { enabled: false, exclude: [x] }\n',
  '- id: continuity\n  disabled: true\n',
  '- insert:\n    - { id: session-continuity, name: ./clone/lib/index.js, config: { debug: true } }\n',
])('%j is no mistake', (text, { dsh }) => {
  install(dsh, 'web', '1.0.0', 'dsh-continuity')
  expect(readPatch(put(patchOf(dsh), text)).mistakes).toEqual([])
})

test.for([
  [`${ROW}  config: { exlude: secret }\n`, "unknown setting 'exlude'"],
  [`${ROW}  config: { exclude: $HOME/secret }\n`, 'exclude must be'],
  [`${ROW}  config:\n    exclude: [~/a，%USERPROFILE%/secret]\n`, 'no variables or URLs'],
  [`${ROW}  config:\n    exclude: file:///secret\n`, 'no variables or URLs'],
  [`[]\n${ROW}  config: { exclude: secret }\n`, 'the `[]` must go'],
  [`${ROW}  config: !!js process.env.X\n`, 'until that profile has started'],
  [undefined, 'EISDIR'],
])('%j in one profile stops the command line, which says why', async ([text, cause], { dsh, chats }) => {
  if (text) put(patchOf(dsh), text)
  else mkdirSync(patchOf(dsh))
  const { stdout, stderr, code } = await dsh.cli(['search', 'zeppelin', '--all'])
  const doctor = await dsh.cli(['doctor'])
  expect([stdout, code, doctor.code]).toEqual(['', 1, 1])
  for (const said of [stderr, doctor.stdout]) for (const part of [patchOf(dsh), cause]) expect(said).toContain(part)
  expect(doctor.stdout).toContain('Profile headless: version 0.2.0, off')
  expect(storedBytes(dsh.home)).not.toContain('zeppelin')
  expect((await dsh.cli(['forget', chats.secret.short])).code).toBe(0)
})

test('a typo does not cost the index, and putting it right erases the folder', async ({ dsh }) => {
  await dsh.cli(['doctor'])
  put(patchOf(dsh), `${ROW}  config: { exlude: secret }\n`)
  await dsh.cli(['doctor'])
  expect(storedBytes(dsh.home)).toContain('parser')
  put(patchOf(dsh), `${ROW}  config: { exclude: secret }\n`)
  expect((await dsh.cli(['doctor'])).code).toBe(0)
  expect(storedBytes(dsh.home)).not.toContain('zeppelin')
})

test.for(['[~/other，FOLDER]', '[“FOLDER”]', '\n      - ~/other, FOLDER', 'other*|secr*'])(
  '`doctor` obeys `exclude: %s`, and erases that folder alone',
  async (typed, { dsh }) => {
    await dsh.cli(['doctor'])
    expect(storedBytes(dsh.home)).toContain('zeppelin')
    put(patchOf(dsh), `${ROW}  config:\n    exclude: ${typed.replace('FOLDER', dsh.workspace('secret'))}\n`)
    const { code, stdout } = await dsh.cli(['doctor'])
    const isMissing = typed.includes('~/other')
    expect([code, stdout.includes('! `exclude` names ~/other, which was not found')]).toEqual([+isMissing, isMissing])
    expect(storedBytes(dsh.home)).not.toContain('zeppelin')
    expect(storedBytes(dsh.home)).toContain('parser')
  },
)

test("an `exclude` in the home's own patch file holds", async ({ dsh }) => {
  put(join(dsh.home, 'cordis.patch.yml'), `${ROW}  config: { exclude: secret }\n`)
  expect((await dsh.cli(['search', 'zeppelin', '--all'])).stdout).toBe('No match.\n')
})

test.for([
  [`${ROW}  config:\n`, 0, /Profile web: version 0.2.0\n/],
  [`${ROW}  disabled: true\n`, 0, /Profile headless: version 0.2.0\nProfile web: version 0.2.0, off/],
  [`[]\n${ROW}`, 1, /! .*cordis\.patch\.yml: .*`\[\]`/],
  [`${ROW}  config:\n    scope: far\n  exclude: [x]\n`, 1, /! .*yml: scope must be.*\n! .*yml: 'exclude' stands level/],
  [`${ROW}  confg: { enabled: false }\n`, 1, /headless: version 0.2.0\n.*web: version 0.2.0, off[^]*'confg'/],
])('`doctor` on the patch %j', async ([text, code, said], { dsh }) => {
  put(patchOf(dsh), text)
  expect(await dsh.cli(['doctor'])).toMatchObject({ code, stdout: expect.stringMatching(said) })
})

test('`forget` and `doctor` name a profile on the first release', async ({ dsh, chats }) => {
  expect((await dsh.cli(['forget', chats.open.short])).stdout).toContain('in every profile')
  install(dsh, 'web', '0.1.0')
  const { stdout } = await dsh.cli(['forget', chats.secret.short])
  expect(stdout).toMatch(/^Profile web is on version 0\.1\.0, which still stores and serves private chats/)
  expect(stdout).not.toContain('in every profile')
  const chinese = await dsh.cli(['forget', chats.secret.short], { env: { LANG: 'zh_CN.UTF-8' } })
  expect(chinese.stdout).toMatch(/^(?![^]*所有 profile)profile web 仍在使用 0\.1\.0/)
  expect(await dsh.cli(['doctor'])).toMatchObject({ code: 1, stdout: expect.stringContaining('! Profile web is on') })
})
