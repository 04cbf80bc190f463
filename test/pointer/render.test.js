import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { namedIn } from '../../src/messages/pointer.ts'
import { API_KEY, awkwardText, bytes } from '../support/fixtures.js'
import { DAY } from '../support/logs.js'
import { AT, begin, ID, pointer, quoted } from '../support/pointers.js'

const TITLE = '给 DSH 写一个会话接续插件'
const HEAD = '(Background; ignore if unrelated) Previous session: "Parser" (2026-03-25 06:30, id 550e8400).'
const handoff = { path: 'HANDOFF.md', time: AT, standing: 'fresh' }
const long = (word) => `${word} `.repeat(2000)

test('a fresh handoff, in Chinese and in the zone of the user, within 180 bytes', () => {
  const text = pointer(begin(TITLE).exchange('Go on with it'), { handoff, language: 'zh', zone: 'Asia/Shanghai' })
  expect(text).toBe(
    `（背景，无关则忽略）上次会话「${TITLE}」（2026-03-25 14:30，550e8400）。请先读 HANDOFF.md（2026-03-25 14:30）。`,
  )
  expect(bytes(text)).toBeLessThanOrEqual(180)
})

test('a stale handoff, a summary that the session has gone a little past, and a turn cut short', () => {
  const built = begin()
    .exchange('Write the lexer', 'Half done.')
    .summary('## Next Step\n- Test\n- Ship\n## Current Work\nLexer')
  built
    .todos(['Fuzz', 'pending'])
    .user('Document the grammar rules')
    .end({ kind: 'aborted', reason: { kind: 'user' } })
  expect(pointer(built, { handoff: { ...handoff, standing: 'stale' }, hasTool: false })).toBe(
    `${HEAD} Read HANDOFF.md (2026-03-25 06:30; the session went on after it).
Earlier in this work (quoted):
> User: Write the lexer
> …
Summary (quoted; the session went on after it):
> Current Work: Lexer
> Next Step: Test; Ship
Last exchange (quoted; stopped by the user):
> User: Document the grammar rules
> Open todos (listed 1 request ago): Fuzz
Full history: ask the user to @-mention it.`,
  )
})

const SUMMARY =
  '## Primary Request\nA parser\n## Current Work\nLexer\n## Next Step\nTest\n## Pending Jobs\nDocs\n## Critical Context\nNo **regexes**'
test('a summary that the session has gone well past gives only what still holds', () => {
  const built = begin().exchange('Write a parser').summary(SUMMARY)
  expect(quoted(built.exchange('Test the lexer states').exchange('Publish the npm package', 'Published.'))).toBe(
    `Earlier in this work (quoted):
> User: Write a parser
> …
> User: Test the lexer states
> …
> Context: No regexes
Last exchange (quoted):
> User: Publish the npm package
> Assistant: Published.`,
  )
})

test('right after /compact the last answer is added', () => {
  expect(quoted(begin().exchange('Write a parser', 'The lexer is finished.').summary(SUMMARY))).toMatch(
    /^Summary \(quoted\):\n> Current Work: Lexer\n[^]*\nLast exchange \(quoted\):\n> User: Write a parser\n> Assistant: The lexer is finished\.$/,
  )
})

test.for([
  [{ kind: 'error', error: { code: 'CONTEXT_WINDOW_EXCEEDED' } }, 'cut short by a context overflow'],
  [{ kind: 'error', error: { code: 'RATE_LIMIT' } }, 'cut short by an API error'],
  [{ kind: 'error', error: { code: 'UNKNOWN' } }, 'the turn was cut short'],
  [{ kind: 'aborted', reason: { kind: 'user' } }, 'stopped by the user'],
  [{ kind: 'aborted', reason: { kind: 'disposed' } }, 'the turn was cut short'],
  [{ kind: 'max-tokens' }, 'cut short at the output limit'],
])('a turn that ended with %j is said to be %s', ([reason, words]) => {
  expect(quoted(begin().user('Write a parser').end(reason))).toBe(
    `Last exchange (quoted; ${words}):\n> User: Write a parser`,
  )
})

test('what changed since is said in a few words', () => {
  const first = (facts) => pointer(begin().exchange('Write a parser'), facts).split('\n')[0]
  expect(first({ now: AT + DAY - 1, git: { commits: 0 } })).toBe(HEAD)
  expect(first({ now: AT + 3 * DAY, git: { commits: 7 } })).toBe(
    `${HEAD.replace(', id', ', 3 days ago, id')} 7 commits since.`,
  )
  expect(first({ git: { branches: { was: 'a"b', is: 'main' } } })).toBe(
    `${HEAD} It was on branch "a\\"b"; you are on main.`,
  )
})

test.each(['en', 'zh'])('the session that a pointer names can be read back from it (%s)', (language) => {
  fc.assert(
    fc.property(awkwardText, fc.boolean(), (title, picked) => {
      const text = pointer(begin(`${title}" (x, id deadbeef).」（x，deadbeef）。`).exchange('Write it'), {
        language,
        asked: picked ? 'picked' : undefined,
        now: AT + 2 * DAY,
      })
      expect(namedIn(text)).toEqual({ shortId: '550e8400', picked })
    }),
    { numRuns: 30 },
  )
})

test.each(['en', 'zh'])('a long summary stays within its budget and keeps Next Step (%s)', (language) => {
  const steps = Array.from({ length: 60 }, (_, n) => `- Moved table ${n} to the new schema`)
  const built = begin(TITLE)
    .exchange('Write it')
    .summary(`## Current Work\n${steps.join('\n')}\n## Next Step\nRun the migration`)
  const summary = quoted(built, { language }, { tailBytes: 0 })
  expect(summary).toContain('Run the migration')
  expect(bytes(summary)).toBeGreaterThan(640)
  expect(bytes(summary)).toBeLessThanOrEqual(700)
})

test('neither line of the last exchange starves the other', () => {
  const built = begin().exchange(`Start ${long('ask')}`, `Lead ${long('say')}now.`)
  const [, user, assistant] = quoted(built, { prompt: long('new') }, { tailBytes: 200, summaryBytes: 0 }).split('\n')
  expect(user).toMatch(/^> User: Start( ask){10,}…/)
  expect(assistant).toMatch(/^> Assistant: Lead( say){3,}…/)
})

test('a summary with nothing in it gives way to the tail', () => {
  expect(pointer(begin().exchange('Write it').summary('## Next Step\n(none)'))).toContain('> User: Write it')
})

test('two budgets of zero give the bare pointer', () => {
  expect(pointer(begin().exchange('Write it').summary('Prose'), {}, { summaryBytes: 0, tailBytes: 0 })).toBe(HEAD)
})

test.for([
  ['a quotation', {}],
  ['a fresh handoff', { handoff }],
  ['a prompt about something else', { isOtherSubject: true }],
])('beside %s, quoted decisions stay however little room is left', ([, facts]) => {
  const journal = { text: 'Standing decisions (quoted, newest first):\n> 不要动 legacy 目录', standing: 1, quoted: 1 }
  for (const maxBytes of [undefined, 240])
    expect(pointer(begin().exchange(long('Write')), { ...facts, journal }, { maxBytes })).toContain(`\n${journal.text}`)
})

test('under maxBytes half of the summary yields first, then the clauses, then the rest of it, then the tail', () => {
  const built = begin()
    .exchange('Write it')
    .summary(`## Current Work\n${long('work')}`)
    .exchange('Add error recovery', 'The end.')
  const facts = { others: { works: [long('旧'), long('old')].map((title) => ({ id: ID, title })) } }
  const within = (maxBytes) => pointer(built, facts, { maxBytes })
  const others = within(undefined).split('\n').at(-1)
  expect([others.startsWith('Other recent work'), bytes(others) <= 160, bytes(within(undefined)) <= 1600]).toEqual([
    true,
    true,
    true,
  ])
  expect(within(1300)).toContain(others)
  expect(within(400)).toMatch(/> Current Work: .*…\n.*\n> User: Add error recovery\n> Assistant: The end\.$/)
  expect(within(180)).toBe(`${HEAD}\nLast exchange (quoted):\n> User: Add error recovery\n> Assistant: The end.`)
  expect(within(50)).toBeUndefined()
})

test('secrets go before any cut, in the title too', () => {
  const text = pointer(
    begin(`${'x'.repeat(36)} ${API_KEY}`).exchange(`Use ${API_KEY}`, `${API_KEY} ${'y'.repeat(320)}`),
  )
  expect(text).not.toMatch(/sk-|4f9a|6b5c/)
})

test('any session and any budgets give a pointer within its limit, whose quotations stay in their frame', () => {
  const budgets = fc.record({
    summaryBytes: fc.nat(900),
    tailBytes: fc.nat(600),
    maxBytes: fc.integer({ min: 130, max: 1500 }),
  })
  const texts = fc.array(awkwardText, { minLength: 4, maxLength: 4 })
  fc.assert(
    fc.property(texts, budgets, fc.constantFrom('en', 'zh'), ([title, summary, prompt, answer], config, language) => {
      const text = pointer(begin(title).user('First').summary(summary).exchange(prompt, answer), { language }, config)
      const [head, ...lines] = text.split(/[\n\r\u2028]/)
      expect(bytes(text)).toBeLessThanOrEqual(config.maxBytes)
      expect(text.isWellFormed()).toBe(true)
      expect(text).not.toMatch(/\x1b|<\/system/)
      expect(head).toMatch(
        /^\(Background; ignore if unrelated\) Previous session: "[^"]*" \(|^（背景，无关则忽略）上次会话「[^「」]*」（/,
      )
      for (const line of lines)
        expect(line).toMatch(
          /^(> |Summary \(|Earlier in this work \(|Last exchange \(|Full history:|摘要（|这项工作的前情（|最后一轮（|完整记录：)/,
        )
      expect(bytes(lines.filter((line) => !/^(Full|完整)/.test(line)).join(''))).toBeLessThanOrEqual(
        config.summaryBytes + config.tailBytes,
      )
    }),
  )
})
