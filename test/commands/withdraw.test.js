import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { decide, decisions, decisionViews, withdraw } from '../../src/commands/journal.ts'
import { journalFacts } from '../../src/notes/journal/facts.ts'
import { journalAt as at } from '../support/journal.js'
import { put } from '../support/dsh.js'
import { API_KEY, test } from '../support/fixtures.js'

const file = (root, name = 'decisions.jsonl') => join(root, '.dsh/journal', name)
const standing = async (root) => (await decisionViews(at(root))).decisions.map(({ id }) => id)
const write = (root, entries) => put(file(root), entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''))

test('a withdrawal is appended, takes no id, and brings back nothing that was superseded', async ({ root }) => {
  for (const input of ['A', 'B --supersedes d-1', 'C', 'D']) await decide(at(root), input)
  const before = readFileSync(file(root), 'utf8')
  expect(await withdraw(at(root), 'D-2, d-3')).toMatch(/^Withdrew d-2 .* B .*\nWithdrew d-3 .* C$/)
  expect(readFileSync(file(root), 'utf8').startsWith(before)).toBe(true)
  expect(await decisions(at(root))).toMatch(/^Standing decisions: 1\n.* d-4 .* D$/)
  expect((await journalFacts([root])).rules.length).toBe(1)
  expect(await decide(at(root), 'E --supersedes d-3')).toMatch(/^Added d-5 to decisions\.jsonl\.\n[^\n]*$/)
})

test.for([
  ['', 'Usage'],
  ['d-4 -- no longer needed', 'Usage'],
  ['d-4 d-9', '"withdraws" names d-9'],
  ['d-1', 'd-1 was already superseded by d-2, so nothing was written'],
  ['d-3', 'd-3 was already withdrawn, so nothing was written'],
  ['d-2', 'owners.yml gives the domain db to ann'],
])('withdraw %j is refused', async ([input, cause], { root }) => {
  put(file(root, 'owners.yml'), 'db: ann')
  for (const each of ['A', 'B --supersedes d-1 --domain db --owner ann', 'C', 'D']) await decide(at(root), each)
  await withdraw(at(root), 'd-3')
  await expect(withdraw(at(root), input)).rejects.toThrow(cause)
  expect(await standing(root)).toEqual(['d-4', 'd-2'])
  await withdraw(at(root), 'd-2 --owner ann')
})

test('of two decisions with one id, the tag says which is withdrawn', async ({ root }) => {
  write(root, [
    { id: 'd-1', decision: 'Ours' },
    { id: 'd-1', decision: 'Theirs' },
  ])
  const [theirs, ours] = await standing(root)
  await expect(withdraw(at(root), 'd-1')).rejects.toThrow('several entries')
  await withdraw(at(root), ours)
  expect(await standing(root)).toEqual([theirs])
})

test("another tool's decision with a field named `withdraws` is still only a decision", async ({ root }) => {
  write(root, [
    { id: 'd-1', decision: 'A' },
    { id: 'd-2', decision: 'B', withdraws: 'd-1' },
  ])
  expect(await standing(root)).toEqual(['d-2', 'd-1'])
})

test('the page gets the latest 50, newest first and redacted', async ({ root }) => {
  const ts = '2026-03-25T12:00:00.000Z'
  const entries = Array.from({ length: 51 }, (_, index) => ({ ts, id: `d-${index + 1}`, decision: `Use\n${API_KEY}` }))
  write(root, entries)
  const { decisions: views, more } = await decisionViews(at(root))
  expect([views.length, more]).toEqual([50, true])
  expect(views[0]).toEqual({ mark: '', id: 'd-51', decision: 'Use [redacted]', rationale: '', time: Date.parse(ts) })
})
