import { symlinkSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { readSettings } from '../../src/config.ts'
import { findHandoff } from '../../src/notes/handoff/find.ts'
import { put } from '../support/dsh.js'
import { test } from '../support/fixtures.js'
import { DAY, HOUR } from '../support/logs.js'

const PROMPT_AT = Date.parse('2026-03-25T12:00Z')

function file(root, path, { age = 0, text = 'Notes' } = {}) {
  utimesSync(put(join(root, path), text), (PROMPT_AT - age) / 1000, (PROMPT_AT - age) / 1000)
}

const look = (root, config) =>
  findHandoff(root, PROMPT_AT, readSettings(config).settings, { now: PROMPT_AT + DAY, zone: 'UTC' })
const find = async (root, config) => (await look(root, config)).handoff

test('the first entry with a fresh file wins, in any letter case', async ({ root }) => {
  file(root, '.dsh/handoff.md', { age: HOUR })
  file(root, 'Docs/Handoff.MD', { age: 120_000 })
  file(root, '.claude/handoff.md')
  expect(await find(root)).toMatchObject({ path: 'Docs/Handoff.MD', stale: false })
})

test('an older file is stale, and past the maximum age is left out', async ({ root }) => {
  file(root, 'HANDOFF.md', { age: 31 * DAY })
  expect(await find(root)).toBeUndefined()
  expect(await find(root, { handoffMaxAgeDays: 40 })).toMatchObject({ stale: true })
})

test('within a glob the newest wins, and READMEs, templates and blank files do not count', async ({ root }) => {
  file(root, 'Handoffs/fix-email-template.md', { age: 1000 })
  file(root, 'Handoffs/b.md', { age: 2000 })
  for (const name of ['README.md', 'readme.zh.md', '_TEMPLATE.md', 'handoff-template.md'])
    file(root, `Handoffs/${name}`)
  file(root, 'Handoffs/blank.md', { text: '\ufeff \r\n' })
  file(root, 'HANDOFF.md', { text: '' })
  expect((await find(root)).path).toBe('Handoffs/fix-email-template.md')
})

test('a file must really lie inside the workspace', async ({ root }) => {
  file(root, 'outside/a.md')
  file(root, 'w/notes.txt')
  symlinkSync('../outside/a.md', join(root, 'w/HANDOFF.md'))
  symlinkSync('../outside', join(root, 'w/handoff'))
  expect(await find(join(root, 'w'))).toBeUndefined()
  symlinkSync('notes.txt', join(root, 'w/HANDOVER.md'))
  expect((await find(join(root, 'w'))).path).toBe('HANDOVER.md')
})

test.for([
  '---\nupdated: 2026-03-20T08:00:00Z\n---\nx',
  '\ufeff---\r\nUpdated: "2026/03/20 08:00"\r\n---\r\nx',
  '---\nupdated: March 20, 2026 8:00 AM\nbroken: [\n---\nx',
  Buffer.from('\ufeff---\r\nupdated: 2026-03-20 16:00 +08:00\r\n---\r\nx', 'utf16le'),
])('`updated` outranks the mtime: %j', async (text, { root }) => {
  file(root, 'HANDOFF.md', { text })
  expect(await find(root)).toMatchObject({ time: Date.parse('2026-03-20T08:00Z'), stale: true })
})

test("a date with no time is fresh on the session's own day", async ({ root }) => {
  file(root, 'HANDOFF.md', { text: '---\nupdated: 2026-03-25\n---\nx', age: -DAY })
  expect(await find(root)).toMatchObject({ dayOnly: true, stale: false })
})

test.for(['03/04/2026', '2062-03-25'])(
  '`updated: %s` is named as a problem, and the mtime is used',
  async (date, { root }) => {
    file(root, 'HANDOFF.md', { text: `---\nupdated: ${date}\n---\nx` })
    expect(await look(root)).toMatchObject({
      handoff: { time: PROMPT_AT },
      problems: [{ en: expect.stringContaining(date) }],
    })
  },
)

test('`**` skips .git and node_modules', async ({ root }) => {
  file(root, 'a/b/notes.md', { age: 1000 })
  file(root, 'a/node_modules/x.md')
  file(root, '.git/x.md')
  expect((await find(root, { handoffPaths: '**/*.md' })).path).toBe('a/b/notes.md')
})
