// What a read by id gives.
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import * as fc from 'fast-check'
import { expect, onTestFinished, vi } from 'vitest'
import { forget } from '../../src/commands/privacy.ts'
import { read } from '../../src/commands/read.ts'
import { itemText, paginate } from '../../src/search/paging.ts'
import { awkwardText, bytes, test } from '../support/fixtures.js'
import { indexed } from '../support/indexed.js'
import { DAY, session } from '../support/logs.js'

const NOW = Date.parse('2026-03-25T12:00Z')
const MINUTE = 60_000
const begun = (daysAgo = 1) => session({ at: NOW - daysAgo * DAY })
const asked = (built, prompt) => built.at(built.time + MINUTE).user(prompt)
const ran = (built, command, output) => built.at(built.time + 1000).tool('bash', { command }, { output })

function continuing(earlier, daysAgo) {
  const pointer = `(Background; ignore if unrelated) Previous session: "Work" (2026-03-20 12:00, id ${earlier.short}).`
  return asked(begun(daysAgo).message(pointer, { kind: 'plugin', plugin: 'session-continuity' }), 'continue')
}

async function indexOf(...sessions) {
  const index = await indexed(sessions, { now: NOW, zone: 'UTC' })
  onTestFinished(index.close)
  async function pages(id, more = {}) {
    const all = []
    do all.push(await read(index, { id, page: all.length + 1, pageBytes: 7700, ...more }))
    while (all.at(-1).more)
    return all.map(({ text }) => text)
  }
  return { ...index, pages }
}

test('the last exchange comes first, and the turns are numbered across the chain', async () => {
  const first = asked(begun(2).title('Billing'), 'Move billing to Postgres').answer('The schema is ready.')
  const second = ran(continuing(first, 1), 'make copy').todos(['Switch reads', 'pending']).answer('Copied.\n\nAll 12.')
  expect(await (await indexOf(first, second)).read(second.short)).toBe(
    `session ${second.short} · "Billing" · 2026-03-24 12:01 · page 1 of 1
At its end (quoted):
> Open todos: Switch reads
To see its commands and errors, add a query or a turn.
Turns, latest first (quoted):
> [2026-03-24 12:01, turn 2] user: continue
> [2026-03-24 12:01, turn 2] assistant: Copied.
> All 12.
Commands of turn 2 (quoted):
> $ make copy
It goes on from session ${first.short} "Billing" (quoted):
> [2026-03-23 12:01, turn 1] user: Move billing to Postgres
> [2026-03-23 12:01, turn 1] assistant: The schema is ready.`,
  )
})

test('pages stay within their size, give their count, and hold every exchange once', async () => {
  const built = begun()
  for (let turn = 1; turn <= 40; turn++) asked(built, `问题${turn}号`).answer(`${'很长的回答。'.repeat(100)}完${turn}`)
  const index = await indexOf(built)
  const pages = await index.pages(built.short)
  const latestFirst = Array.from({ length: 40 }, (_, n) => `${40 - n}`)
  expect(pages.join().match(/(?<=user: 问题)\d+/g)).toEqual(latestFirst)
  expect(pages.join().match(/(?<=assistant: .*完)\d+/g)).toEqual(latestFirst)
  expect(Math.max(...pages.map(bytes))).toBeLessThanOrEqual(7700)
  expect(pages[1]).toContain(` · page 2 of ${pages.length}\n`)
  expect(pages[1]).toMatch(/turn (\d+)\] user: .*\n\(Turn \1 continues on the next page\.\)$/)
  expect(await index.read(built.short, undefined, 99)).toContain(`The last page is ${pages.length}.`)

  const outlined = (text) => text.match(/(?<=^> )\d+(?=\. 问题)|^…$/gm).join(' ')
  expect(outlined(pages[0])).toBe('1 2 … 27 28 29 30 31 32 33 34 35 36 37 38 39 40')
  expect(outlined(await index.read(built.short, undefined, 1, 15))).toBe(
    '1 2 … 8 9 10 11 12 13 14 15 16 17 18 19 20 21 …',
  )
})

test('a page ends between blocks, and a heading stays with its table', async () => {
  const tableOf = (n) =>
    `## Table ${n}\n\n| key | value |\n|---|---|\n${`| row ${n} | ${'x '.repeat(30)}|\n`.repeat(25)}`
  const built = asked(begun(), 'Compare').answer([1, 2, 3, 4, 5, 6, 7].map(tableOf).join('\n'))
  const pages = await (await indexOf(built)).pages(built.short)
  expect(pages[0]).toMatch(/user: Compare\n.*assistant: ## Table 1\n/)
  expect(pages[1]).toMatch(/assistant: \(continued\)\n> ## Table \d\n> \| key/)
  for (const page of pages) expect(page.match(/\| row/g)).toHaveLength(25 * page.match(/## Table/g).length)
  expect(pages.join().match(/\| row/g)).toHaveLength(175)
})

test('no text is lost between pages, and no page is too large', async () => {
  const block = fc.oneof(
    awkwardText,
    fc.constantFrom('\n\n', '\n```\n', '\n# Title\n', '\r'.repeat(300), ' '.repeat(1500)),
  )
  const text = fc.array(block, { maxLength: 30, size: 'max' }).map((blocks) => blocks.join('word'))
  const property = fc.property(fc.array(text, { maxLength: 3 }), fc.nat(4000), (texts, firstRoom) => {
    const items = texts.map((each) => ({ label: 'user: ', text: each }))
    const pages = paginate(items, { firstRoom, room: 4000, margin: 0 }, '(continued)\n')
    const visible = (each) => each.replace(/\s/g, '')
    expect(visible(pages.flatMap((page) => page.map((item) => item.text)).join(''))).toBe(visible(texts.join('')))
    for (const [index, page] of pages.entries())
      expect(bytes(page.map(itemText).join('\n'))).toBeLessThanOrEqual(index === 0 ? firstRoom : 4000)
  })
  await fc.assert(property, { numRuns: 200, endOnFailure: true })
})

test('one turn has the messages and commands that the first page only counts', async () => {
  const built = asked(begun(), 'Fix the build').tool('read', {}, { say: 'Let me look.' })
  ran(built, 'make', 'error: no rule for lexer.o\n[exit code: 2]').answer('A rule was missing.')
  built.summary('## Critical Context\nShip it')
  ran(asked(built, 'Now the docs'), 'make docs').answer('Written.')
  const index = await indexOf(built)
  const first = await index.read(built.short)
  expect(first).toMatch(/Turn 1 has a summary[^]*Messages left out of turn 1: 2\./)
  expect(first).not.toMatch(/Let me look|Ship it/)
  expect(await index.read(built.short, undefined, 1, 1)).toMatch(
    /Let me look[^]*A rule was missing[^]*Ship it\nCommands of turn 1 \(quoted\):\n.*\$ make\n> error: no rule for lexer.o\n> \[exit code: 2\]$/,
  )
  expect(await index.read(built.short, 'make', 1, 2)).toMatch(/\(quoted\):\n.*turn 2\] \$ make docs$/)
  await expect(index.read(built.short, undefined, 1, 3)).rejects.toThrow('There is no such turn. Turns in all: 2.')
})

test('matches come in time order, from the whole chain', async () => {
  const first = asked(begun(2), 'Pick a cache').answer('Memcached, for now.')
  const second = continuing(first, 1).answer('The cache is now Valkey, because the Memcached cache lost keys.')
  const page = await (await indexOf(first, second)).read(second.short, 'memcached cache')
  expect(page.match(/turn \d\] \w+/g)).toEqual(['turn 1] user', 'turn 1] assistant', 'turn 2] assistant'])
})

test('a hidden chat leaves the pages and the outline of its chain at once, even if the store is locked', async ({
  root,
}) => {
  vi.stubEnv('DSH_HOME', root)
  onTestFinished(vi.unstubAllEnvs)
  const first = ran(asked(begun(2).title('Zeppelin'), 'Buy a zeppelin'), 'make zeppelin').answer('One zeppelin.')
  const second = continuing(first, 1).answer('Paid. '.repeat(900))
  asked(second, 'Moor it').answer('Moored.')
  const index = await indexOf(first, second)
  const views = [{}, { turn: 1 }, { words: 'zeppelin' }]
  const served = () => Promise.all(views.map(async (view) => (await index.pages(second.short, view)).join()))
  for (const text of await served()) expect(text).toContain('Buy a zeppelin')

  const lock = new DatabaseSync(join(index.cwd, 'own', 'store.db'))
  onTestFinished(() => lock.close())
  lock.exec('BEGIN IMMEDIATE')
  await forget(index, first.id)
  const after = await served()
  expect(after[0]).toContain('Outline of 2 turns')
  expect(after.join()).not.toMatch(new RegExp(`zeppelin|${first.short}`, 'i'))
})
