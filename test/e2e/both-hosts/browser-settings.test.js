// Our entry under Plugins. DSH 0.2.1 can save its settings, and rc.8 can only show them.
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { load } from 'js-yaml'
import { describe, expect } from 'vitest'
import { browserTest, eventually, reconfigure, stored } from '../../support/browser-fixtures.js'
import { put } from '../../support/dsh.js'
import { bytes } from '../../support/fixtures.js'
import { HOST, V021 } from '../../support/hosts.js'

const test = browserTest()

const patchFile = ({ home }) => join(home, 'profiles/web/cordis.patch.yml')
const ourConfig = (dsh) =>
  load(readFileSync(patchFile(dsh), 'utf8')).find(({ id }) => id === 'session-continuity')?.config

async function openEntry(tab) {
  if (HOST !== V021) await tab.button('Settings').click()
  await tab.page.getByText('Plugins', { exact: true }).first().click()
  await tab.page
    .getByText(/^Session continuity$/i)
    .first()
    .click()
  await tab.sees('/recall <words>')
  return tab.page.locator('.dsc-page')
}

async function save(tab) {
  await tab.button('Save').click()
  await tab.sees('Saved.')
}

describe.runIf(HOST === V021)('the form', () => {
  test('saves to the YAML row, keeps its other keys, and takes effect', async ({ dsh, web, open }) => {
    stored(dsh, 'Parser', 2, { answer: Array.from({ length: 300 }, (_, n) => `Rule ${n} was checked.`).join(' ') })
    const hidden = dsh.workspace('客户 资料')
    await reconfigure({ dsh, web }, { config: { tail_bytes: 300, stashTtlDay: 3 } }, 'stashTtlDay')
    const tab = await open({})
    const entry = await openEntry(tab)
    await tab.sees("unknown setting 'stashTtlDay'", entry)
    expect(await entry.getByLabel('Size').inputValue()).toBe('1300')
    await entry.getByLabel('Size').fill('２,900')
    await entry.getByRole('tab', { name: '中文' }).click()
    await entry.getByLabel('Excluded folders').fill(` ${hidden}\n\n/no/such/folder`)
    await save(tab)
    await tab.sees('/no/such/folder, which was not found', entry)
    const exclude = [hidden, '/no/such/folder']
    expect(ourConfig(dsh)).toEqual({ stashTtlDay: 3, language: 'zh', summaryBytes: 1820, tailBytes: 780, exclude })
    expect((await web.command(await web.newChat(hidden), '/continuity')).text).toContain('排除')
    const { pointer } = await web.chat('Go on')
    expect([pointer.startsWith('（背景'), bytes(pointer) > 1600, bytes(pointer) <= 2900]).toEqual([true, true, true])

    await entry.getByLabel('Size').fill('')
    await entry.getByRole('tab', { name: 'Automatic' }).click()
    await entry.getByLabel('Excluded folders').fill('')
    await save(tab)
    expect(ourConfig(dsh)).toEqual({ stashTtlDay: 3, summaryBytes: 910, tailBytes: 390 })
    await eventually(() => entry.getByLabel('Size').inputValue()).toBe('1600')
  })

  test('turns the plugin off and on again', async ({ dsh, web, open }) => {
    stored(dsh, 'Parser', 2)
    const tab = await open({})
    const entry = await openEntry(tab)
    for (const pointers of [0, 1]) {
      await entry.getByRole('switch').click()
      await save(tab)
      expect((await web.chat(`With ${pointers}`)).pointers).toHaveLength(pointers)
    }
  })

  test('saves nothing if a value is bad or DSH refuses, and keeps what was typed', async ({ dsh, open }) => {
    const tab = await open({})
    const entry = await openEntry(tab)
    const before = readFileSync(patchFile(dsh), 'utf8')
    async function expectRefusal(label, typed, cause) {
      await entry.getByLabel(label).fill(typed)
      await tab.button('Save').click()
      await tab.sees(cause, entry.getByRole('alert'))
      expect([await entry.getByLabel(label).inputValue(), readFileSync(patchFile(dsh), 'utf8')]).toEqual([
        typed,
        before,
      ])
      await entry.getByLabel(label).fill('')
    }
    for (const size of ['big', '20', '1e9']) await expectRefusal('Size', size, 'a whole number from 500 to 16000')
    await expectRefusal('Excluded folders', '~/fine\n%USERPROFILE%\\work', '"%USERPROFILE%\\work" is unclear')
    const homePatch = put(join(dsh.home, 'cordis.patch.yml'), '- id: session-continuity\n  config: { debug: false }\n')
    await expectRefusal('Size', '2000', /DSH did not save.*home patch/).finally(() => rmSync(homePatch))
  })

  test('keeps a folder that was excluded in the file while the form was being edited', async ({ dsh, web, open }) => {
    await reconfigure({ dsh, web }, { config: { exclude: ['/first'] } }, '/first')
    const tab = await open({})
    const entry = await openEntry(tab)
    await entry.getByLabel('Excluded folders').fill('/first\n/typed')
    put(patchFile(dsh), readFileSync(patchFile(dsh), 'utf8').replace('/first', '/second'))
    await tab.button('Save').click()
    await tab.sees('were changed elsewhere', entry)
    expect(ourConfig(dsh)).toEqual({ exclude: ['/second'] })
  })

  test.for([
    ['a `!!js` expression', `exclude: !!js "['/computed']"`, '/computed'],
    ['an unreadable `exclude`', 'exclude: [$WORK]', 'the plugin is off in every profile'],
  ])('gives way to the file while that has %s', async ([, line, shown], { dsh, web, open }) => {
    const tab = await open({})
    const entry = await openEntry(tab)
    const others = load(readFileSync(patchFile(dsh), 'utf8')).filter(({ id }) => id !== 'session-continuity')
    const rows = others.map((row) => `- ${JSON.stringify(row)}\n`).join('')
    put(patchFile(dsh), `${rows}- id: session-continuity\n  config:\n    ${line}\n`)
    // The page can read a mistake from the file before DSH does. If we undid it by then, DSH would see no change.
    await eventually(() => readFileSync(join(dsh.home, 'session-continuity/settings/web.json'), 'utf8')).toContain(
      shown,
    )
    await tab.sees(shown, entry)
    await tab.sees('To change them, edit the row', entry)
    expect(await tab.button('Save').count()).toBe(0)
    put(patchFile(dsh), rows || '[]')
    await tab.button('Save').waitFor()
    expect(web.child.exitCode).toBeNull()
  })
})

test.runIf(HOST !== V021)('the values in force are shown, with the file to edit', async ({ dsh, web, open }) => {
  await reconfigure({ dsh, web }, { config: { maxBytes: 900, exclude: ['/nowhere'] } }, '/nowhere')
  const tab = await open({})
  const entry = await openEntry(tab)
  await tab.sees(patchFile(dsh), entry)
  expect(await entry.locator('dl').last().locator('dd').allTextContents()).toEqual([
    'Yes',
    'Automatic',
    '900',
    '/nowhere',
  ])
})

test('`/continuity help` names the place and the file', async ({ dsh, web }) => {
  const { kind, text } = await web.command(await web.newChat(), '/continuity help')
  expect([kind, text.split('\n')[0]]).toEqual([
    'success',
    `The settings are under Plugins → Session Continuity (on DSH 0.1: Settings → Plugins, read-only), and are kept in ${patchFile(dsh)}`,
  ])
  expect(text).toMatch(/private off[^]*--write/)
})
