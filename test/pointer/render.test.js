import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readSettings } from '../../src/config.ts'
import { transcriptOf } from '../../src/logs/fold.ts'
import { render } from '../../src/pointer/render.ts'
import { digestOf } from '../../src/sessions/digest.ts'
import { API_KEY, awkwardText, bytes } from '../support/fixtures.js'
import { session } from '../support/logs.js'

const AT = Date.parse('2026-03-25T06:30Z')
const ID = 'session-550e8400-e29b-41d4-a716-446655440000'
const TITLE = '给 DSH 写一个会话接续插件'
const HEAD = '(Background; ignore if unrelated) Previous session: "Parser" (2026-03-25 06:30, id 550e8400).'
const begin = (title = 'Parser') => session({ id: ID, cwd: '/w', at: AT }).title(title)
const handoff = { path: 'HANDOFF.md', time: AT, dayOnly: false, stale: false }
const long = (word) => `${word} `.repeat(2000)

function pointer({ header, events }, facts = {}, config = {}) {
  const digest = digestOf(transcriptOf(header, events))
  return render({ digest, hasTool: true, language: 'en', ...facts }, readSettings(config).settings)?.text
}

test('a fresh handoff, in Chinese and in the zone of the user, within 180 bytes', () => {
  const text = pointer(begin(TITLE).exchange('Go on with it'), { handoff, language: 'zh', zone: 'Asia/Shanghai' })
  expect(text).toBe(
    `（背景，无关则忽略）上次会话「${TITLE}」（2026-03-25 14:30，550e8400）。请先读 HANDOFF.md（2026-03-25 14:30）。`,
  )
  expect(bytes(text)).toBeLessThanOrEqual(180)
})

test('a stale handoff, a summary that the session outran, and a turn cut short', () => {
  const built = begin().exchange('Write it').summary('## Next Step\n- Test\n- Ship\n## Current Work\nLexer')
  built.exchange('Now the tests', 'Half done.').todos(['Fuzz', 'pending']).user('And docs').end({ kind: 'aborted' })
  expect(pointer(built, { handoff: { ...handoff, stale: true }, hasTool: false })).toBe(
    `${HEAD} Read HANDOFF.md (2026-03-25 06:30; the session went on after it).
Summary (quoted; the session went on after it):
> Current Work: Lexer
> Next Step: Test; Ship
Last exchange (quoted; the turn was cut short):
> User: And docs
> Assistant, earlier: Half done.
> Open todos: Fuzz
Full history: ask the user to @-mention it.`,
  )
})

test.each(['en', 'zh'])('a long summary alone stays within 900 bytes and keeps Next Step (%s)', (language) => {
  const built = begin(TITLE)
    .exchange('Write it')
    .summary(`## Current Work\n${long('work')}\n## Next Step\nRun the migration`)
  for (const hasTool of [true, false]) {
    const text = pointer(built, { language, hasTool })
    expect(text).toContain('Run the migration')
    expect(bytes(text)).toBeGreaterThan(800)
    expect(bytes(text)).toBeLessThanOrEqual(900)
  }
})

test('neither line of the tail starves the other, and the answer keeps its ending', () => {
  const lines = pointer(begin().exchange(`Start ${long('ask')}`, `${long('say')}The end.`)).split('\n')
  expect(lines[2]).toMatch(/^> User: Start .{120,}…$/)
  expect(lines[3]).toMatch(/^> Assistant: ….{120,}The end\.$/)
})

test('a summary with nothing in it gives way to the tail', () => {
  expect(pointer(begin().exchange('Write it').summary('## Next Step\n(none)'))).toContain('> User: Write it')
})

test('two budgets of zero give the bare pointer', () => {
  expect(pointer(begin().exchange('Write it').summary('Prose'), {}, { summaryBytes: 0, tailBytes: 0 })).toBe(HEAD)
})

test('under maxBytes the optional clauses yield first, then the summary, then the tail', () => {
  const built = begin()
    .exchange('Write it')
    .summary(`## Current Work\n${long('work')}`)
    .exchange('More of it', 'The end.')
  const facts = { journal: { decisions: 2, delegations: 1 }, related: { id: ID, title: long('旧'), time: AT } }
  const whole = pointer(built, facts)
  const [journal, related] = whole.split('\n').slice(-2)
  expect(journal).toBe('.dsh/journal/ has 2 standing decisions, 1 open handoff.')
  expect(bytes(related)).toBeLessThanOrEqual(160)
  expect(pointer(built, facts, { maxBytes: bytes(whole) - 1 })).toBe(whole.slice(0, -related.length - 1))
  expect(pointer(built, facts, { maxBytes: 400 })).toMatch(
    /> Current Work: .*…\n.*\n> User: More of it\n> Assistant: The end\.$/,
  )
  expect(pointer(built, facts, { maxBytes: 170 })).toBe(
    `${HEAD}\nLast exchange (quoted):\n> User: More of it\n> Assistant: The end.`,
  )
  expect(pointer(built, facts, { maxBytes: 50 })).toBeUndefined()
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
        expect(line).toMatch(/^(> |Summary \(|Last exchange \(|Full history:|摘要（|最后一轮（|完整记录：)/)
      expect(bytes(lines.filter((line) => !/^(Full|完整)/.test(line)).join(''))).toBeLessThanOrEqual(
        config.summaryBytes + config.tailBytes,
      )
    }),
  )
})
