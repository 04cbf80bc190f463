import { symlinkSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { readSettings } from '../../src/config.ts'
import { findHandoffs } from '../../src/notes/handoff/find.ts'
import { chooseHandoff } from '../../src/pointer/handoff.ts'
import { put } from '../support/dsh.js'
import { test } from '../support/fixtures.js'
import { DAY, HOUR } from '../support/logs.js'

const END = Date.parse('2026-03-25T12:00Z')

function file(root, path, { age = 0, text = 'Notes' } = {}) {
  utimesSync(put(join(root, path), text), (END - age) / 1000, (END - age) / 1000)
}

async function look(root, config, ending = 'completed') {
  const request = { settings: readSettings(config).settings, now: END + DAY, zone: 'UTC' }
  const files = await findHandoffs(root, request.settings.handoffPaths, request, async () => false)
  const digest = { id: 'a', createdAt: 0, promptAt: END - HOUR, activeAt: END, files: [], ending }
  return { handoff: await chooseHandoff(request, root, files, { ...digest, sessions: [digest] }, []), ...files }
}
const find = async (root, config) => (await look(root, config)).handoff

test('the first entry with a fresh file wins, in any letter case', async ({ root }) => {
  file(root, '.dsh/handoff.md', { age: HOUR })
  file(root, 'Docs/Handoff.MD', { age: 120_000 })
  file(root, '.claude/handoff.md')
  expect(await find(root)).toMatchObject({ path: 'Docs/Handoff.MD', standing: 'fresh' })
})

test('an older file is stale, and past the maximum age is left out', async ({ root }) => {
  file(root, 'HANDOFF.md', { age: 31 * DAY })
  expect(await find(root)).toBeUndefined()
  expect(await find(root, { handoffMaxAgeDays: 40 })).toMatchObject({ standing: 'stale' })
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
  expect(await find(root)).toMatchObject({ time: Date.parse('2026-03-20T08:00Z'), standing: 'stale' })
})

test("a date with no time leaves it in doubt on the session's own day", async ({ root }) => {
  file(root, 'HANDOFF.md', { text: '---\nupdated: 2026-03-25\n---\nx', age: -DAY })
  expect(await find(root)).toMatchObject({ dayOnly: true, standing: 'unsure' })
})

test.for(['03/04/2026', '2062-03-25'])(
  '`updated: %s` is named as a problem, and the mtime is used',
  async (date, { root }) => {
    file(root, 'HANDOFF.md', { text: `---\nupdated: ${date}\n---\nx` })
    expect(await look(root)).toMatchObject({
      handoff: { time: END },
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

test.for([
  ['# Handoff 2026-03-20\nx', '2026-03-20'],
  ['\ufeff# 交接\r\n\r\n> 最后更新：2026年3月20日 08:00\r\n', '2026-03-20'],
  ['# Handoff\n**Last updated:** March 20, 2026\n**Created:** 2026-01-02', '2026-03-20'],
  ['---\ndate: 2026/3/20\n---\nx', '2026-03-20'],
  ['# Handoff\nThe API has been frozen since 2026-03-20.', '2026-03-25'],
  ['# 交接\n接口冻结了 2026-03-20\n截止日期：2026-03-21', '2026-03-25'],
  ['# Handoff\nDate: 2062-03-20', '2026-03-25'],
])('a date in the first lines counts if it dates the file: %j', async ([text, day], { root }) => {
  file(root, 'HANDOFF.md', { text })
  expect(new Date((await find(root)).time).toISOString()).toContain(day)
})

test.for([
  'docs/交接文档.md',
  '.agent/handoff.md',
  'docs/agents/handoff.md',
  'docs/session/SESSION_HANDOFF.md',
  'handover/a.md',
])('%s is found by default', async (path, { root }) => {
  file(root, path)
  expect((await find(root)).path).toBe(path)
})

test('an unusable entry of handoffPaths costs only itself', async ({ root }) => {
  file(root, 'notes/a.md')
  const handoffPaths = ['/etc/notes.md', 7, '../up.md', 'notes/[', 'notes/*.md']
  expect((await find(root, { handoffPaths })).path).toBe('notes/a.md')
  expect(readSettings({ handoffPaths }).warnings.map(({ en }) => en)).toEqual(
    Array(3).fill(expect.stringMatching(/ignoring that entry$/)),
  )
})

test('a file is stale if the turn went on after it and then died', async ({ root }) => {
  const standing = async (age, ending) => {
    file(root, 'HANDOFF.md', { age })
    return (await look(root, {}, ending)).handoff.standing
  }
  expect([
    await standing(170_000, 'completed'),
    await standing(170_000, 'overflow'),
    await standing(-500, 'overflow'),
  ]).toEqual(['fresh', 'stale', 'fresh'])
})
