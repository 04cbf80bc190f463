import * as fc from 'fast-check'
import { shortId } from '../../src/work/ids.ts'
import { afterAll, describe, expect, onTestFinished, test } from 'vitest'
import { read } from '../../src/commands/read.ts'
import { codingHistory, FRESH_STARTS, QUERIES, RETURNS } from '../support/coding-history.js'
import { API_KEY, awkwardText } from '../support/fixtures.js'
import { indexed } from '../support/indexed.js'
import { DAY, session } from '../support/logs.js'

const NOW = Date.parse('2026-03-25T12:00Z')
const clock = { now: NOW, zone: 'UTC' }
const named = (id, daysAgo = 1) => session({ id, at: NOW - daysAgo * DAY })

async function indexOf(...sessions) {
  const index = await indexed(sessions, clock)
  onTestFinished(index.close)
  return { ...index, ids: async (words) => (await index.search(words)).hits.map(({ id }) => id) }
}

describe('a coding history (model-labelled)', async () => {
  const index = await indexed(codingHistory(NOW), clock)
  afterAll(index.close)

  test.each(QUERIES)('%s finds %s first', async (words, id) => {
    expect((await index.search(words)).hits[0].id).toBe(id)
  })

  test('a prompt about something new seldom names a session', async () => {
    const named = await Promise.all(FRESH_STARTS.map(index.named))
    expect(named.filter(Boolean).length).toBeLessThan(0.1 * FRESH_STARTS.length)
  })

  test('a prompt about older work names the right session or none, and mostly quotes the right one', async () => {
    const named = await Promise.all(RETURNS.map(async ([prompt]) => [prompt, await index.named(prompt)]))
    expect(RETURNS).toEqual(expect.arrayContaining(named.filter(([, id]) => id)))
    const quoted = await Promise.all(
      RETURNS.map(async ([prompt, id]) => (await index.quoted(prompt)).includes(shortId(id))),
    )
    expect(quoted.filter(Boolean).length).toBeGreaterThanOrEqual(15)
  })

  test('any query is plain text', async () => {
    const syntax = fc
      .array(fc.constantFrom('"', '*', 'NEAR(', ' AND ', ' NOT ', 'terms:', '^', '-', "'", 'bot', '\0', ')'))
      .map((parts) => parts.join(''))
    const isFound = async (words) =>
      (await index.search(`${words.slice(0, 12)} telegram`, 24)).hits.some(({ id }) => id === 'telegram')
    await fc.assert(fc.asyncProperty(fc.oneof(syntax, awkwardText), isFound))
    expect(index.faults.list()).toEqual([])
  })
})

test('what was said and changed is indexed; tool output, reasoning, injections, subagents and secrets are not', async () => {
  const built = named('a').message('injected', { kind: 'plugin', plugin: 'x' }).user(`early ${API_KEY}`)
  built
    .tool('edit', { file_path: 'src/userProfile/avatar_upload.ts' }, { output: 'tooloutput' })
    .answer('spoken', 'pondering')
  built.todos(['oldtodo', 'pending']).todos().summary('summarised').exchange('later').title('Heading')
  const { ids } = await indexOf(built, session({ origin: 'subagent' }).exchange('delegated'))
  for (const words of ['early', 'spoken', 'oldtodo', 'summarised', 'heading', 'profile', 'userprofile', 'upload'])
    expect(await ids(words)).toEqual(['a'])
  for (const words of ['injected', 'tooloutput', 'pondering', 'delegated', API_KEY.slice(3)])
    expect(await ids(words)).toEqual([])
})

test('a Chinese word does not match by one of its characters, and a word found nowhere matches as a start', async () => {
  const { ids } = await indexOf(named('a').exchange('移动端用PostgreSQL存储'))
  expect([await ids('迁移'), await ids('移'), await ids('postgres')]).toEqual([[], ['a'], ['a']])
})

test('a name is found without its version, and C++ is not C', async () => {
  const { ids } = await indexOf(named('a').exchange('Port it to Vue3 and C++'), named('b').exchange('Plain C'))
  expect([await ids('vue'), await ids('vue2'), await ids('c++')]).toEqual([['a'], [], ['a']])
})

test('a page keeps the lines of code', async () => {
  const index = await indexOf(named('a').exchange('Show it', 'web:\n  image: x'))
  expect((await read(index, { id: 'a', page: 1, pageBytes: 3800 })).text).toMatch(/assistant: web:\n> {3}image: x$/)
})

test('a huge session does not win by size, nor hide the others, nor lose its one passage', async () => {
  const huge = named('huge')
  for (let turn = 0; turn < 350; turn++)
    huge.exchange('Next file', `${'lorem ipsum dolor '.repeat(400)} ${turn % 2 ? 'kafka' : 'rebalance'}`)
  huge.exchange('What about the zeppelin?')
  const { ids } = await indexOf(
    huge,
    named('small', 9).exchange('Fix the kafka rebalance'),
    named('slight').exchange(`${'x y '.repeat(1500)} lorem`),
  )
  expect(await ids('kafka rebalance')).toEqual(['small', 'huge'])
  expect(await ids('lorem')).toEqual(['huge', 'slight'])
  expect(await ids('zeppelin')).toEqual(['huge'])
})

test('recency breaks a tie, and does not beat relevance', async () => {
  const { ids } = await indexOf(named('old', 300).exchange('redis eviction'), named('new').exchange('redis timeout'))
  expect([await ids('redis'), await ids('redis eviction')]).toEqual([
    ['new', 'old'],
    ['old', 'new'],
  ])
})

test('a date filters by when things were said', async () => {
  const long = named('long', 5)
    .exchange('About redis')
    .at(NOW - DAY)
    .exchange('About kafka')
    .at(NOW)
    .exchange('About nginx')
  const index = await indexOf(long.title('Infra'), named('other', 1.2).exchange('More redis'))
  const { text } = index
  expect(await index.ids('redis yesterday')).toEqual(['other'])
  expect(await index.ids('infra yesterday')).toEqual(['long'])
  expect(await index.ids('3 days ago')).toEqual([])
  for (const words of ["yesterday's session", '昨天聊过什么']) expect(await index.ids(words)).toEqual(['long', 'other'])
  expect(await text('what did we do yesterday')).toBe(
    '"yesterday" was read as 2026-03-24.\n1. session long · Infra · 2026-03-24 12:00 · it went on after that\n> Done.\n2. session other · More redis · 2026-03-24 07:12\n> Done.',
  )
  expect(await text('kafka today')).toMatch(
    /Nothing matches in that period\. The best matches outside it:\n1\. session long/,
  )
  expect(await text('zebra')).toBe('No match.')
})

test('the snippet shows the match, however deep it lies', async () => {
  const { search } = await indexOf(
    named('a').exchange('Look', `${'filler '.repeat(9000)}the zeppelin landed ${'filler '.repeat(9000)}`),
  )
  expect((await search('zeppelins')).hits[0].snippet).toMatch(/^….{0,40}zeppelin landed/)
})

test('a session indexed turn by turn ends up as one indexed at once', async () => {
  const built = named('a')
  const growing = await indexOf()
  for (const length of [10, 3000, 5, 20_000, 700, 9000, 1])
    await growing.add(
      built
        .user(`turn ${length}`)
        .tool('bash', { command: 'make '.repeat(length) }, { output: 'no\n[exit code: 1]' })
        .answer('word '.repeat(length))
        .title(`T${length}x`),
    )
  expect(growing.parts()).toEqual((await indexOf(built)).parts())
  expect(growing.store.read((sql) => sql.get('SELECT parts FROM workspaces')).parts).toBe(growing.parts().length)
  expect(await growing.ids('T700x')).toEqual([])
})

test('a query is refused only past 64,000 characters', async () => {
  const { search } = await indexOf()
  expect(() => search('x'.repeat(64_001))).toThrow('over the limit of 64000 characters')
})
