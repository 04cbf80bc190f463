import { join } from 'node:path'
import { expect } from 'vitest'
import { StreamReader } from '../../src/notes/journal/read.ts'
import { mayHaveUnsearchedEntries, searchableEntries } from '../../src/notes/journal/searchable.ts'
import { put } from '../support/dsh.js'
import { test } from '../support/fixtures.js'

const write = (root, stream, entries) =>
  put(join(root, `.dsh/journal/${stream}.jsonl`), entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''))
const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1))
const chosen = async (root, stream) =>
  (await searchableEntries(await StreamReader.open(root, stream))).map(({ entry }) => entry)

test('a search finds a standing decision behind thousands of newer ones', async ({ dsh }) => {
  const newer = numbered(2500, (n) => ({ id: `d-${n + 2}`, decision: `Use version ${n}`, supersedes: `d-${n + 1}` }))
  const oldest = [
    { id: 'd-1', decision: 'Never feed the walrus' },
    { id: 'd-2', decision: 'Wash the walrus' },
  ]
  write(dsh.cwd, 'decisions', [...oldest, ...newer])
  const { results } = JSON.parse((await dsh.cli(['search', 'walrus', '--json'])).stdout)
  expect(results.map(({ id }) => id)).toEqual(['d-1'])
  expect((await dsh.cli(['search', 'narwhal'])).stdout).toMatch(/^No match\.\n.*journal/)
})

test('the text kept of older standing decisions is bounded, and the gap is known', async ({ root }) => {
  const older = numbered(200, (n) => ({ id: `d-${n}`, decision: 'x'.repeat(50_000) }))
  write(root, 'decisions', [...older, ...numbered(2000, (n) => ({ id: `d-${n + 200}`, decision: 'Short' }))])
  expect((await chosen(root, 'decisions')).length).toBe(2080)
  expect(await mayHaveUnsearchedEntries(root)).toBe(true)
})

test('a long journal is read again only after it changes', async ({ root }) => {
  const entries = numbered(2001, (n) => ({ id: `d-${n}`, decision: 'Short' }))
  const read = async () => searchableEntries(await StreamReader.open(root, 'decisions'))
  write(root, 'decisions', entries)
  const first = await read()
  expect(await read()).toBe(first)
  write(root, 'decisions', [...entries, { owner: 'ann', withdraws: 'd-1' }])
  expect([first.at(-1).entry.id, (await read()).at(-1).entry.id]).toEqual(['d-1', 'd-2'])
})

test.for([
  [2000, false],
  [2001, true],
])('of %i notes the newest 2,000 are searched, and a gap is known: %s', async ([count, hasGap], { root }) => {
  const notes = numbered(count, (content) => ({ content }))
  write(root, 'context', notes)
  expect(await chosen(root, 'context')).toEqual(notes.slice(-2000).reverse())
  expect(await mayHaveUnsearchedEntries(root)).toBe(hasGap)
})
