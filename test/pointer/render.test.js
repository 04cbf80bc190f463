import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readSettings } from '../../src/config.ts'
import { transcriptOf } from '../../src/logs/fold.ts'
import { namedIn } from '../../src/messages/pointer.ts'
import { render } from '../../src/pointer/render.ts'
import { workOf } from '../../src/work/account.ts'
import { digestOf } from '../../src/work/digest.ts'
import { API_KEY, awkwardText, bytes } from '../support/fixtures.js'
import { DAY, session } from '../support/logs.js'

const AT = Date.parse('2026-03-25T06:30Z')
const ID = 'session-550e8400-e29b-41d4-a716-446655440000'
const TITLE = '给 DSH 写一个会话接续插件'
const HEAD = '(Background; ignore if unrelated) Previous session: "Parser" (2026-03-25 06:30, id 550e8400).'
const begin = (title = 'Parser') => session({ id: ID, cwd: '/w', at: AT }).title(title)
const handoff = { path: 'HANDOFF.md', time: AT, dayOnly: false, standing: 'fresh' }
const long = (word) => `${word} `.repeat(2000)

function pointer({ header, events }, facts = {}, config = {}) {
  const work = workOf([digestOf(transcriptOf(header, events))])
  return render(
    { work, running: 'no', hasTool: true, language: 'en', now: AT, ...facts },
    readSettings(config).settings,
  )?.text
}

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
Summary (quoted; the session went on after it):
> Current Work: Lexer
> Next Step: Test; Ship
Last exchange (quoted; stopped by the user):
> Assistant, earlier: Half done.
> User: Document the grammar rules
> Open todos: Fuzz
Full history: ask the user to @-mention it.`,
  )
})

const SUMMARY =
  '## Primary Request\nA parser\n## Current Work\nLexer\n## Next Step\nTest\n## Pending Jobs\nDocs\n## Critical Context\nNo **regexes**'
const quoted = (...args) =>
  pointer(...args)
    .split('\n')
    .slice(1, -1)
    .join('\n')

test('a summary that the session has gone well past gives only what still holds', () => {
  const built = begin().exchange('Write a parser').summary(SUMMARY)
  expect(quoted(built.exchange('Test the lexer states').exchange('Publish the npm package', 'Published.'))).toBe(
    `Earlier in this work (quoted):
> Request: A parser
> Context: No regexes
Last exchange (quoted):
> User: Publish the npm package
> Assistant: Published.`,
  )
})

test('right after /compact the last answer is added', () => {
  expect(quoted(begin().exchange('Write a parser', 'The lexer is finished.').summary(SUMMARY))).toMatch(
    /^Summary \(quoted\):\n> Current Work: Lexer\n[^]*\nLast answer \(quoted\):\n> Assistant: The lexer is finished\.$/,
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

test('chores and thanks hide neither the request nor what was done', () => {
  const built = begin().user('Add the attempts column').tool('edit', { file_path: '/w/db/42.sql' })
  built.answer('The column is added. It is not committed yet. The migration has not been applied.')
  built.exchange('commit and push', 'Done. Pushed as 1a2b3c4.').exchange('thanks!', "You're welcome! Anything else?")
  expect(quoted(built)).toBe(
    `Last exchange (quoted):
> User: Add the attempts column
> Assistant: The column is added. The migration has not been applied. Pushed as 1a2b3c4.
> Changed: db/42.sql`,
  )
})

test('a chore that got no answer is named as what was cut short', () => {
  expect(quoted(begin().exchange('Write a parser').user('提交并推送').end({ kind: 'error', error: {} }))).toContain(
    '> Assistant: Done.\n> User, then: 提交并推送',
  )
})

test('a request that leans on the one before comes with it', () => {
  const built = begin().exchange('Add a save button to the form')
  expect(quoted(built.exchange('Make it blue'))).toContain(
    '> User, earlier: Add a save button to the form\n> User: Make it blue',
  )
  expect(quoted(built.exchange('Cache the product list'))).not.toContain('earlier')
})

test.for([
  ['我先去吃饭了', '回头见！'],
  ['提交一下，顺便打个 tag', '已提交，tag v1.4.2。'],
  ['Which model are you?', 'DeepSeek.'],
])('the remark %j comes with the work before it', ([remark, reply]) => {
  const built = begin().user('支付回调加幂等').tool('edit', { file_path: 'a.ts' }).answer('退款回调还没处理。')
  expect(quoted(built.at(AT + 1000).exchange(remark, reply))).toContain(
    `> User, earlier: 支付回调加幂等\n> Assistant, earlier: 退款回调还没处理。\n> User: ${remark}\n> Assistant: ${reply}`,
  )
})

test('a short reply comes with the question that it answers', () => {
  const built = begin().exchange('加个积分功能', '积分是否过期？能抵现吗？').exchange('1 一年 2 不能', '表结构写好了。')
  expect(quoted(built)).toContain('> Assistant, earlier: 积分是否过期？能抵现吗？\n> User: 1 一年 2 不能')
})

test('an offer to act stays after a turn that only looked, and not after one that did the work', () => {
  const after = (tool, offer) =>
    quoted(begin().user('线上为啥慢').tool(tool, { file_path: 'a.sql' }).answer(`orders 表缺索引。${offer}`))
  expect(after('read', '要我加上索引吗？')).toContain('要我加上索引吗？')
  expect(after('read', '需要我详细解释一下吗？')).not.toContain('需要我')
  expect(after('edit', '要我加上索引吗？')).not.toContain('要我')
})

test('a goal is named only while it is active', () => {
  const goal = (built, phase) => built.add('goal/change', { goal: { objective: 'Ship **v2**', phase } })
  const built = goal(begin(), 'active').exchange('Skip the flaky suite')
  expect(quoted(built)).toContain('> Goal: Ship v2\n> User: Skip the flaky suite')
  expect(quoted(goal(built, 'paused'))).not.toContain('Goal')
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
        picked,
        now: AT + 2 * DAY,
      })
      expect(namedIn(text)).toEqual({ shortId: '550e8400', picked })
    }),
    { numRuns: 30 },
  )
})

test.each(['en', 'zh'])('a long summary stays within its budget and keeps Next Step (%s)', (language) => {
  const built = begin(TITLE)
    .exchange('Write it')
    .summary(`## Current Work\n${long('work')}\n## Next Step\nRun the migration`)
  const summary = quoted(built, { language }, { tailBytes: 0 })
  expect(summary).toContain('Run the migration')
  expect(bytes(summary)).toBeGreaterThan(680)
  expect(bytes(summary)).toBeLessThanOrEqual(700)
})

test('neither line of the tail starves the other, and changed files get only what is left', () => {
  const built = begin()
    .user(`Start ${long('ask')}`)
    .tool('edit', { file_path: 'a.ts' })
  const [, user, assistant, ...rest] = quoted(built.answer(`Lead ${long('say')}now.`)).split('\n')
  expect(user).toMatch(/^> User: Start( ask){20,}…$/)
  expect(assistant).toMatch(/^> Assistant: Lead( say){40,}…$/)
  expect(rest).toEqual([])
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
    .exchange('Add error recovery', 'The end.')
  const facts = {
    journal: { decisions: 2, delegations: 1 },
    others: { works: [long('旧'), long('old')].map((title) => ({ id: ID, title })) },
  }
  const whole = pointer(built, facts)
  const [journal, related] = whole.split('\n').slice(-2)
  expect(journal).toBe(
    'Journal: 2 standing decisions in .dsh/journal/decisions.jsonl; 1 open handoff in .dsh/journal/handoffs.jsonl',
  )
  expect(bytes(related)).toBeLessThanOrEqual(160)
  expect(pointer(built, facts, { maxBytes: bytes(whole) - 1 })).toBe(whole.slice(0, -related.length - 1))
  expect(pointer(built, facts, { maxBytes: 400 })).toMatch(
    /> Current Work: .*…\n.*\n> User: Add error recovery\n> Assistant: The end\.$/,
  )
  expect(pointer(built, facts, { maxBytes: 175 })).toBe(
    `${HEAD}\nLast exchange (quoted):\n> User: Add error recovery\n> Assistant: The end.`,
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
        expect(line).toMatch(
          /^(> |Summary \(|Earlier in this work \(|Last exchange \(|Full history:|摘要（|这项工作的前情（|最后一轮（|完整记录：)/,
        )
      expect(bytes(lines.filter((line) => !/^(Full|完整)/.test(line)).join(''))).toBeLessThanOrEqual(
        config.summaryBytes + config.tailBytes,
      )
    }),
  )
})

const COUPONS = ['实现优惠券叠加规则', '叠加规则已实现。⚠️ 迁移还没有执行，请先备份再提交上线。旧字段要删除还是保留？']

test.for([
  ['提交一下', '已提交。'],
  ['好的，今天先到这里', '辛苦了，明天我们再接着做。'],
  ['重启一下服务', '已重启。'],
  ['对了，git stash 和 worktree 有什么区别？', '前者暂存改动，后者多开目录。'],
])('%s does not take the place of the work, its warning or its question', (after) => {
  const text = pointer(
    begin()
      .exchange(...COUPONS)
      .exchange(...after),
  )
  expect(text).toContain(`> User: ${COUPONS[0]}\n> Assistant: ${COUPONS[1]}`)
})

test('an offer that was taken up and never answered is quoted', () => {
  const built = begin().exchange(COUPONS[0], '叠加规则已实现。要不要我把退款分摊也做了？').user('要')
  expect(pointer(built.end({ kind: 'error', error: {} }))).toMatch(/要不要我把退款分摊也做了？\n> .*: 要\n/)
})
