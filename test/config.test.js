import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { load } from 'js-yaml'
import { expect, test } from 'vitest'
import { DEFAULTS, maxBytesOf, readSettings } from '../src/config.ts'

test('the example file shows every key at its default, each under a comment', () => {
  const text = readFileSync('cordis.patch.example.yml', 'utf8')
  const [{ id, config }] = load(text)
  expect(id).toBe('session-continuity')
  expect(config).toEqual({ ...DEFAULTS, maxBytes: null, decisionBytes: null })
  expect(readSettings(config)).toEqual({ settings: DEFAULTS, warnings: [] })
  for (const key of Object.keys(DEFAULTS)) expect(text).toMatch(new RegExp(`# .*\\n +${key}:`))
})

test.each([
  [{ handoffPaths: '.\\docs\\NOTES.md' }, { handoffPaths: ['docs/NOTES.md'] }],
  [
    { summaryBytes: '1,000', tailBytes: ' 0 ' },
    { summaryBytes: 1000, tailBytes: 0 },
  ],
  [{ summary_bytes: '７００', MaxBytes: 500 }, { maxBytes: 500 }],
  [
    { enabled: 'no', debug: 'On' },
    { enabled: false, debug: true },
  ],
  [
    { language: 'zh-CN', scope: 'Repo' },
    { language: 'zh', scope: 'repository' },
  ],
  [{ exclude: 'C:\\clients\\**' }, { exclude: ['C:/clients/**'] }],
  [{ tools: 'recall, journal' }, { tools: ['recall', 'journal'] }],
  [{ tools: false, exclude: null }, { tools: [] }],
  [{ exclude: '/a, /b' }, { exclude: ['/a, /b'] }],
  [null, {}],
])('accepts %j', (config, changed) => {
  expect(readSettings(config)).toEqual({ settings: { ...DEFAULTS, ...changed }, warnings: [] })
})

test.each([
  [{ tailBytes: -1 }, 'tailBytes must be a whole number from 0 to 8192, got -1; using the default'],
  [{ tailByte: 5 }, "unknown setting 'tailByte' (nearest: tailBytes); ignoring it"],
  [
    { handoffPaths: ['../x.md'] },
    "handoffPaths must be a list of paths inside the workspace, got [ '../x.md' ]; using the default",
  ],
  [{ scope: 'a\nb' }, "scope must be workspace, repository or global, got 'a\\nb'; using the default"],
])('warns once of %j and keeps the default', (config, warning) => {
  expect(readSettings(config)).toEqual({ settings: DEFAULTS, warnings: [expect.objectContaining({ en: warning })] })
})

test('`maxBytes` is both budgets + 300 unless it is set', () => {
  const limit = (config, factor) => maxBytesOf(readSettings(config).settings, factor)
  expect([limit({}), limit({ tailBytes: 0 }), limit({}, 3), limit({ maxBytes: 500 }, 3)]).toEqual([
    1600, 1000, 4200, 500,
  ])
})

test('warns in Chinese too', () => {
  expect(readSettings({ tailBytes: -1, exlude: 'x' }).warnings.map(({ zh }) => zh)).toEqual([
    'tailBytes 的值 -1 无效（应为：0 到 8192 之间的整数），已改用默认值',
    "没有 'exlude' 这项配置（最接近的是 exclude），改正之前插件在所有 profile 中保持关闭",
  ])
})

test.each([
  { enabled: 'maybe' },
  { enabled: null },
  { enable: false },
  { disabled: true },
  { enbaled: false },
  { enbale: false },
  { exludePaths: ['/x'] },
  { workspaceExclude: ['/x'] },
  { exclude: '$HOME/x' },
  { exclude: ['/work/\ufffdͻ\ufffd'] },
  { excludes: ['/x'] },
  { exlcude: ['/x'] },
  { exclude: [{ path: '/x' }] },
  { exclude: 5, enabled: true },
  { settings: { exclude: ['/x'] } },
  'exclude:/x',
])('turns off for the sake of privacy on %j', (config) => {
  const { settings, warnings } = readSettings(config)
  expect(settings.enabled).toBe(false)
  expect(warnings.map(({ en }) => en)).toEqual([expect.stringContaining('the plugin is off')])
})

test('any config gives valid settings and one-line warnings', () => {
  const keys = fc.oneof(fc.constantFrom(...Object.keys(DEFAULTS)), fc.string())
  const values = fc.oneof(fc.anything(), fc.nat(2000), fc.constantFrom('yes', 'zh', 'global', 'a/*.md'))
  fc.assert(
    fc.property(fc.oneof(fc.anything(), fc.dictionary(keys, values)), (config) => {
      const { settings, warnings } = readSettings(config)
      expect(readSettings(settings)).toEqual({ settings, warnings: [] })
      expect(warnings.flatMap(Object.values).join('')).not.toContain('\n')
    }),
  )
})
