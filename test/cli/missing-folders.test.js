// What `doctor` and `/continuity` say about an `exclude` entry that names no folder.
import { mkdirSync } from 'node:fs'
import { stat } from 'node:fs/promises'
import { join } from 'node:path'
import { afterEach, expect, vi } from 'vitest'
import { readSettings } from '../../src/config.ts'
import { checkExclude } from '../../src/files/missing-folders.ts'
import { CONFIG } from '../../src/messages/config.ts'
import { pointerStatus } from '../../src/plugin/slash/pointer.ts'
import { test } from '../support/fixtures.js'

vi.mock('node:fs/promises', { spy: true })

afterEach(() => {
  vi.unstubAllEnvs()
  vi.useRealTimers()
})

test.for([
  ['~/a 和 ~/b', ['~/a 和']],
  ['~/a和~/b', ['~/a和~/b']],
  ['~/a#客户', ['~/a#客户']],
  ['~/a（客户项目）', ['~/a(客户项目)']],
  ['（~/a）', ['(~/a)']],
  ['~/A\\ B', ['~/A/ B']],
  ['/c/Users/nobody/a', ['/c/Users/nobody/a']],
  ['~/cleints/**', ['~/cleints/**']],
  ['~/clients/beta-*', ['~/clients/beta-*']],
  ['~/clients/*, ~/typo', ['~/typo']],
  ['~/a。~/b', []],
  ['《~/a》', []],
  ['～/CLIENTS/Acme-1/', []],
  ['~/clients/acme-*', []],
  ['~/clients/*/private', []],
  ['~/{a,b}', []],
  ['~/caf\u00e9', []],
  ['~/Smith, John', []],
  ['~/Smith, John/**', []],
  ['anywhere', []],
  ['**', []],
])('in %j, the missing folders are %j', async ([entry, missing], { root }) => {
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, root)
  for (const folder of ['a', 'b', 'A B', 'clients/acme-1', 'cafe\u0301', 'Smith, John'])
    mkdirSync(join(root, folder), { recursive: true })
  const { exclude } = readSettings({ exclude: [entry] }).settings
  expect(exclude).toHaveLength(1)
  expect(await checkExclude(exclude)).toEqual({ problems: missing.map(CONFIG.noSuchFolder), isStuck: false })
})

test('a drive that never answers is reported, and is asked only once', async () => {
  vi.useFakeTimers()
  stat.mockClear().mockReturnValueOnce(new Promise(() => {}))
  for (let round = 0; round < 2; round++) {
    const checked = checkExclude(['/dead/a', '/dead/b'])
    await vi.advanceTimersByTimeAsync(3000)
    expect(await checked).toEqual({ problems: [CONFIG.noAnswer('/dead/a')], isStuck: true })
  }
  expect(stat).toHaveBeenCalledTimes(1)
})

test('`/continuity` lists a missing folder under its problems', async ({ root }) => {
  const typo = join(root, 'typo').replaceAll('\\', '/')
  const runtime = {
    reports: new Map(),
    replies: { outcomes: () => [] },
    faults: { list: () => [] },
    warnings: () => [],
  }
  const sessions = { workspaces: { exclude: [typo] }, mayRepeat: async () => true }
  const chat = { runtime, sessions, self: 'a', session: { header: {} }, transcript: { started: true }, language: 'en' }
  vi.stubEnv('DSH_HOME', root)
  expect((await pointerStatus(chat)).text).toContain(`Problems:\n- ${CONFIG.noSuchFolder(typo).en}`)
})
