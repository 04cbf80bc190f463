import { symlinkSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { readSettings } from '../../src/config.ts'
import { findHandoffs } from '../../src/notes/handoff/find.ts'
import { handoffOf } from '../../src/pointer/handoff.ts'
import { put } from '../support/dsh.js'
import { test } from '../support/fixtures.js'
import { indexed } from '../support/indexed.js'
import { DAY, HOUR, session, writeLog } from '../support/logs.js'

const END = Date.parse('2026-03-25T12:00Z')

function file(root, path, { age = 0, text = 'Notes' } = {}) {
  utimesSync(put(join(root, path), text), (END - age) / 1000, (END - age) / 1000)
}

const OWN = '550e8400'
const OTHER = '6ba7b810'

/** For the latest session, which began 60 days before `END` and got its last prompt an hour before. */
async function find(root, config, reason = { kind: 'completed' }) {
  const { settings } = readSettings(config)
  const built = session({ id: `session-${OWN}-0000-4000-8000-000000000000`, cwd: root, at: END - 60 * DAY })
  built
    .at(END - HOUR)
    .user('Port the lexer')
    .at(END)
    .tool('read', {})
    .end(reason)
  const other = session({ id: `session-${OTHER}-0000-4000-8000-000000000000`, cwd: root, at: END - 61 * DAY })
  const index = await indexed([])
  onTestFinished(index.close)
  for (const each of [built, other.exchange('Export the invoices')]) writeLog(join(index.cwd, 'sessions'), each)
  const { sessions } = index
  const request = { ...index, settings, here: await sessions.workspaces.add(root), clock: { now: END + DAY } }
  const optional = (_, read) => read(new AbortController().signal)
  const { nameable, latest } = await sessions.list(request, 'workspace', optional)
  const gate = sessions.handoffGate()
  const filesHere = await findHandoffs(root, settings.handoffPaths, gate)
  const search = { request, optional, filesHere, gate, problems: [] }
  return handoffOf(search, await nameable.workOf(latest), [request.here], nameable)
}

test('the first entry with a fresh file wins, in any letter case', async ({ root }) => {
  file(root, '.dsh/handoff.md', { age: HOUR })
  file(root, 'Docs/Handoff.MD', { age: 120_000 })
  file(root, '.claude/handoff.md')
  expect(await find(root)).toMatchObject({ path: 'Docs/Handoff.MD', standing: 'fresh' })
})

test('an older file is in doubt, and past the maximum age is left out', async ({ root }) => {
  file(root, 'HANDOFF.md', { age: 31 * DAY })
  expect(await find(root)).toBeUndefined()
  expect(await find(root, { handoffMaxAgeDays: 40 })).toMatchObject({ standing: 'unsure' })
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
  '---\nupdated: 2062-03-25\nbroken: [\n---\nx',
  '\ufeff# 交接\r\n\r\n> 最后更新：2026年3月20日 08:00\r\n',
])('a date that the file states does not count: %j', async (text, { root }) => {
  file(root, 'HANDOFF.md', { text })
  expect(await find(root)).toMatchObject({ time: END, standing: 'fresh' })
})

test('a file dated in the future is in doubt', async ({ root }) => {
  file(root, 'HANDOFF.md', { age: -2 * DAY })
  expect((await find(root)).standing).toBe('unsure')
})

test.for([
  ['HANDOFF.md', `From session-${OTHER.toUpperCase()}-0000-4000-8000-000000000000`, 'left out'],
  ['HANDOFF.md', `${OWN} goes on from ${OTHER}`, 'fresh'],
  ['HANDOFF.md', Buffer.from(`\ufeff会话${OTHER}\r\n`, 'utf16le'), 'left out'],
  [`handoffs/${OTHER}.md`, 'Notes', 'left out'],
  ['HANDOFF.md', `Session ${OWN}, at commit 1a2b3c4d`, 'fresh'],
])('%s, holding %j, is %s', async ([path, text, standing], { root }) => {
  file(root, path, { text })
  expect((await find(root))?.standing ?? 'left out').toBe(standing)
})

test('`**` skips .git and node_modules', async ({ root }) => {
  file(root, 'a/b/notes.md', { age: 1000 })
  file(root, 'a/node_modules/x.md')
  file(root, '.git/x.md')
  expect((await find(root, { handoffPaths: '**/*.md' })).path).toBe('a/b/notes.md')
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

test('a file is in doubt if the turn went on after it and then died', async ({ root }) => {
  const standing = async (age, kind) => {
    file(root, 'HANDOFF.md', { age })
    return (await find(root, {}, { kind })).standing
  }
  expect([
    await standing(170_000, 'completed'),
    await standing(170_000, 'error'),
    await standing(-500, 'error'),
  ]).toEqual(['fresh', 'unsure', 'fresh'])
})
