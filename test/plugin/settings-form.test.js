// The form's saving, with a stand-in for DSH's editor. The real one is in e2e/both-hosts/browser-settings.test.js.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test, vi } from 'vitest'
import { saveSettings, settingsView } from '../../src/plugin/settings-form.ts'
import { put } from '../support/dsh.js'

function formFor(config, patch = [{ id: 'session-continuity', config }]) {
  const home = mkdtempSync(join(tmpdir(), 'settings-form-'))
  vi.stubEnv('DSH_HOME', home)
  onTestFinished(() => {
    vi.unstubAllEnvs()
    rmSync(home, { recursive: true })
  })
  put(join(home, 'profiles/web/cordis.patch.yml'), JSON.stringify(patch))
  let saved
  const dsh = {
    baseUrl: pathToFileURL(join(home, 'profiles/web')).href,
    fiber: { entry: { options: { config }, fiber: { config } } },
    get: () => ({ edit: async (_, change) => void (saved = change(config)) }),
  }
  return { view: () => settingsView(dsh, 'en'), save: (input) => saveSettings(dsh, input).then(() => saved) }
}

test.for([
  [{ summaryBytes: 1000, tailBytes: 0 }, '1400', { summaryBytes: 1100, tailBytes: 0 }],
  [{ summaryBytes: 0, tailBytes: 0 }, '1600', {}],
  [{ maxBytes: 8000 }, '1700', { summaryBytes: 754, tailBytes: 646, maxBytes: 8000 }],
  [{ maxBytes: 900 }, '1600', { maxBytes: 1600 }],
])('%j with the size %s becomes %j', async ([config, size, saved]) => {
  expect(await formFor(config).save({ size })).toEqual(saved)
})

test('a size that would make `tailBytes` too large is refused', async () => {
  await expect(formFor({ summaryBytes: 0 }).save({ size: '9000' })).rejects.toThrow('from 500 to 8492')
})

test('`exclude` is saved only if it is still what the edit started from', async () => {
  const { save } = formFor({ exclude: ['~/a', '~/new'] })
  await expect(save({ exclude: '~/a\n~/b', excludeBefore: '~/a' })).rejects.toThrow('changed elsewhere')
  expect(await save({ exclude: '~/b', excludeBefore: ' ~\\a\n\n~/new' })).toEqual({ exclude: ['~/b'] })
  expect(await save({ language: 'zh', excludeBefore: '~/a' })).toEqual({ exclude: ['~/a', '~/new'], language: 'zh' })
})

test.for([
  ['zh'],
  [[{ language: 'zh' }]],
  [{ exclude: ['~/a', 5] }],
  [
    { exclude: ['~/a'] },
    [{ insert: [{ id: 'session-continuity', name: '/clone/lib/index.js', config: { exclude: ['~/a'] } }] }],
  ],
])('saving is neither offered nor done for %j', async ([config, patch]) => {
  const { view, save } = formFor(config, patch)
  expect((await view()).canSave).toBe(false)
  await expect(save({ language: 'zh' })).rejects.toThrow(/Nothing was saved.*cordis\.patch\.yml/)
})
