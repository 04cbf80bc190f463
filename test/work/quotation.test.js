// Which sentences of which turns are quoted, and under what.
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { bytes } from '../support/fixtures.js'
import { AT, begin, DIED, edit, pointer, quoted } from '../support/pointers.js'

const detail = (count, of = 'what was changed') =>
  Array.from(
    { length: count },
    (_, index) => `- Detail ${index} of ${of}, told at some length so as to take room.`,
  ).join('\n')
const longTurn = (built, name) =>
  built.exchange(`Build the ${name}.`, `The ${name} is built.\n${detail(30, name)}\n\nIts tests pass.`)

test('turns are quoted in the order said, whatever their words', () => {
  const built = begin()
    .exchange('Push the button to the right', 'Moved it 8px.')
    .exchange('修复提交问题', '表单可以提交了。')
  expect(quoted(built.exchange('commit and push', 'Pushed as 1a2b3c4.'))).toBe(
    `Earlier in this work (quoted):
> User: Push the button to the right
> Assistant: Moved it 8px.
> User: 修复提交问题
> Assistant: 表单可以提交了。
Last exchange (quoted):
> User: commit and push
> Assistant: Pushed as 1a2b3c4.`,
  )
})

test('an answer only ever stands under its own prompt, across chats too, and what is left out leaves a mark', () => {
  const turn = fc.record({ prompt: fc.nat(6), answer: fc.nat(25), dies: fc.boolean(), newChat: fc.boolean() })
  const budgets = fc.record({ summaryBytes: fc.nat(2000), tailBytes: fc.integer({ min: 120, max: 900 }) })
  const sentences = (count, tag) =>
    Array.from({ length: count + 1 }, (_, n) => `Of ${tag} this is part ${n}.`).join(' ')
  fc.assert(
    fc.property(fc.array(turn, { minLength: 1, maxLength: 18, size: 'max' }), budgets, (turns, config) => {
      const chats = [begin()]
      for (const [index, { prompt, answer, dies, newChat }] of turns.entries()) {
        if (newChat && index > 0) chats.push(begin())
        chats.at(-1).user(sentences(prompt, `T${index}`))
        if (dies) chats.at(-1).end(DIED)
        else chats.at(-1).answer(sentences(answer, `T${index}`))
      }
      const lines = pointer(chats, {}, config).match(/^> .*/gm)
      const numberOf = (line) => Number(/T(\d+)/.exec(line)?.[1])
      for (const [place, line] of lines.entries()) {
        const before = lines[place - 1]
        if (line.startsWith('> Assistant')) expect(before).toMatch(new RegExp(`^> User.* T${numberOf(line)} `))
        else if (line.startsWith('> User') && before && before !== '> …' && config.summaryBytes > 0) {
          expect(numberOf(before)).toBe(numberOf(line) - 1)
          expect(before.startsWith('> Assistant')).toBe(!turns[numberOf(before)].dies)
        }
      }
    }),
  )
})

const RULES = `把账单迁到 Postgres。不要动 legacy 目录。金额一律用整数分。上线前必须先备份。每一步都要能回滚。回答用中文。`

test('a short first request stays whole behind many turns, and when a later chat was compacted', () => {
  const first = begin().exchange('你好', '你好！').exchange(RULES, detail(30))
  for (let turn = 0; turn < 30; turn++) longTurn(first, `part ${turn}`)
  const later = begin()
    .exchange('继续')
    .summary(`## Current Work\n${'Backfilling. '.repeat(200)}\n## Next Step\nSwitch reads.`)
  expect(quoted(first)).toContain(`> User: ${RULES}\n`)
  expect(quoted([first, later])).toMatch(new RegExp(`> User: ${RULES}\n[^]*Next Step: Switch reads`))
})

test('a short answer is quoted whole or not at all', () => {
  const answer =
    'I raised the pool to 200. That made the locks worse. Then I tried a queue. It did not help. So I put it back to 20.'
  const built = longTurn(begin().exchange('Why is it slow?', 'Locks.').exchange('Tune the pool.', answer), 'cache')
  const seen = new Set()
  for (let summaryBytes = 0; summaryBytes < 700; summaryBytes += 20)
    seen.add(/I raised.*/.exec(quoted(built, {}, { summaryBytes }))?.[0])
  expect(seen).toEqual(new Set([undefined, answer]))
})

test('a long answer gives its lead, its close and a warning from its middle', () => {
  const answer = `Retries are in.\n${detail(20)}\n\n迁移脚本尚未执行。\n\n${detail(20, 'the rest')}\n\nKeep them 7 or 30 days?`
  expect(quoted(begin().exchange('Add retries', answer), {}, { summaryBytes: 0 })).toMatch(
    /> Assistant: Retries are in\. .* … 迁移脚本尚未执行。.* … .*Keep them 7 or 30 days\?$/,
  )
})

test('an item from the end of a list comes with its heading, and a row with the head of its table', () => {
  const rows = Array.from(
    { length: 12 },
    (_, index) => `| Report number ${index} of the quarter | out/q${index}.xlsx |`,
  )
  const of = (ending) =>
    quoted(begin().exchange('Report', `Done.\n${detail(20)}\n\n${ending}`), {}, { summaryBytes: 0 })
  expect(of(`## Still to do\n${detail(9, 'the rest')}\n- Drop the table`)).toMatch(/ … Still to do: .*Drop the table$/)
  expect(of(`| What | Where |\n|-|-|\n${rows.join('\n')}`)).toMatch(/ … What, Where: .*out\/q11\.xlsx$/)
})

test('no lead-in is quoted without what it leads to, at any budget', () => {
  const built = begin().exchange(
    '选个方案',
    `有两个办法，各有利弊：\n1. 换官方包\n2. 走 CDN\n\n${detail(9)}\n\n请在配置里加上：\n\`\`\`\nproxy_buffering off;\n\`\`\``,
  )
  for (let tailBytes = 120; tailBytes < 700; tailBytes += 7)
    expect(quoted(built, {}, { tailBytes, summaryBytes: 0 })).not.toMatch(/(?<!\(quoted\)|Assistant)[:：] ?(?:…|$)/m)
})

test('what one budget does not need goes to the other, unless that is 0', () => {
  const [one, many] = [longTurn(begin(), 'lexer'), longTurn(longTurn(begin(), 'lexer'), 'parser')]
  const sizes = (...args) =>
    quoted(...args)
      .split(/\n(?=Last)/)
      .map(bytes)
  expect(sizes(one)[0]).toBeGreaterThan(1200)
  expect(quoted(many)).toMatch(/The lexer is built[^]*The parser is built/)
  expect(quoted(many, {}, { summaryBytes: 0 })).not.toMatch(/Earlier|lexer/)
  expect(sizes(many, {}, { summaryBytes: 0 })[0]).toBeLessThanOrEqual(600)
  expect(quoted(many, {}, { tailBytes: 0 })).not.toMatch(/Last|parser/)
  expect(sizes(many.exchange('thanks', 'Welcome.'))[0]).toBeGreaterThan(1100)
})

test('a session that the user asked for gets three times the budgets, within a maxBytes that is set', () => {
  const built = ['lexer', 'parser', 'linker'].reduce(longTurn, begin())
  const size = (asked, config) => bytes(pointer(built, { asked }, config))
  expect(size(undefined)).toBeLessThanOrEqual(1600)
  expect([size('picked'), size('id')].map((each) => each > 3800 && each <= 4200)).toEqual([true, true])
  expect(size('picked', { maxBytes: 1000 })).toBeLessThanOrEqual(1000)
})

test('an earlier turn that died says so, and a later answer does not pass for its', () => {
  expect(
    quoted(begin().user('给商品表加唯一索引').end(DIED).exchange('跑下测试', '全部成功。'), { language: 'zh' }),
  ).toBe(
    '这项工作的前情（引用）：\n> 用户（因 API 错误中断）：给商品表加唯一索引\n最后一轮（引用）：\n> 用户：跑下测试\n> 助手：全部成功。',
  )
})

test('text between tool calls gives way to the answer, and an answer that a job woke the model for does not replace it', () => {
  const built = begin()
    .user('Build it')
    .tool('read', {}, { say: 'Let me look.' })
    .answer('The build runs in the background.')
  built.user('background job bash-1 finished', { kind: 'tool-jobs' }).answer('It passed.')
  expect(quoted(edit(built))).toContain(
    '> User: Build it\n> Assistant: The build runs in the background.\n> Assistant: It passed.\n> File tools edited: a.ts',
  )
})

test('an item keeps the long warning that leads to its list', () => {
  const warning = 'Never run any of these against production, as they empty the orders for good'
  const list = ['seed', 'drop', 'purge', 'wipe', 'truncate', 'reset'].map((name) => `- Run npm run db:${name} first`)
  const answer = `${'All of that is handled by now. '.repeat(80).replace(/now/g, (_, at) => `day ${at}x`)}\n\n${warning}:\n\n${list.join('\n')}`
  expect(quoted(begin().exchange('Can we ship?', answer))).toMatch(new RegExp(`${warning}: .*db:reset`))
})

test.for(['Use 2 ** 10 and f(**kwargs).', 'Look in C:\\src\\**\\a and src/**/b.'])(
  'asterisks that are no emphasis stay: %s',
  (answer) => {
    expect(quoted(begin().exchange('How?', answer))).toContain(answer)
  },
)

test('a closing think tag in a block of code hides nothing', () => {
  expect(quoted(begin().exchange('Why?', 'Keep the parser.\n\n```\nx\n</think>\n```\nFixed.'))).toContain(
    'Keep the parser.',
  )
})

describe('a short prompt replies to the end of the last answer', () => {
  const after = (ending, prompt) =>
    quoted(longTurn(begin(), 'lexer').exchange('Tidy the docs', `I read them all.\n${detail(40)}\n\n${ending}`), {
      prompt,
    })
  const reasons = (name) => `${name} first. ${[1, 2, 3, 4, 5].map((n) => `Reason ${n} speaks for ${name}.`).join(' ')}`

  test('its closing offer is kept whole', () => {
    const offer =
      '这些文件目前散落在根目录、docs 和 scripts 三处，其中一部分已经过时，另一部分仍被构建脚本引用，直接移动可能会让构建失败，所以我没有动它们。需要我先列一份迁移清单给你确认吗？'
    expect(after(offer, '好的')).toContain(offer)
  })

  test.for([
    [
      '需要的话我可以先列一份清单，暂不移动文件。\n\n注：数据来自本地。\n\n建议尽快把 a.ts 移到 legacy/。',
      '暂不移动文件',
    ],
    [
      'Want a checklist? I would not move anything yet. It has these points.\n\n- Move a.ts\n- Delete b.ts',
      'not move anything',
    ],
    [`我可以：\n- 把所有处理函数${'都移动到新的目录'.repeat(6)}——先只列清单\n- 补充文档`, '先只列清单'],
  ])('an offer keeps its condition: %#', ([ending, condition]) => {
    expect(after(ending, '好的')).toContain(condition)
  })

  test('a closing list keeps every item, though a numbered list came before it', () => {
    const ending =
      'I did:\n1. Removed cron.\n2. Dropped users.\n\nNext I could:\n- Cache\n- Replicate\n- Index\n\nWhich?'
    expect(after(ending, 'the second')).toContain('Next I could: Cache; Replicate; Index; Which?')
  })

  test("a number picks from the closing list, and not from the report's numbered sections", () => {
    const sections = ['一、分析', '二、改动'].map((title) => `## ${title}\n\n${detail(9, title)}\n\n`).join('')
    const ending = `${sections}## 三、建议\n\n1. 加缓存\n2. 压缩图片。不要动用户上传的。\n3. 删除旧版\n\n要我做哪一项？`
    expect(after(ending, '第二个')).toMatch(/加缓存.*不要动用户上传的.*删除旧版/)
  })

  test('a long item gets the room that short ones leave', () => {
    const long = `把生产环境数据库的连接池上限调到 200 并${'同步修改所有服务的配置'.repeat(3)}的方案先不要做`
    const items = [...'甲乙丙丁戊己庚'].map((name) => `- 检查${name}`).join('\n')
    expect(after(`${items}\n- ${long}\n\n要我都做吗？`, '好的')).toContain(long)
  })

  test('a question keeps its options, though a list of notes follows them', () => {
    const ending = '需要我继续做下面哪一项吗？\n- 加缓存\n- 压缩图片\n- 删除旧版\n\n两点提醒：\n1. 先备份\n2. 避开高峰'
    expect(after(ending, '第二个')).toMatch(/哪一项吗？.*加缓存.*压缩图片.*删除旧版/)
  })

  test('also beside a handoff', () => {
    const handoff = { standing: 'fresh', path: 'HANDOFF.md', time: AT }
    const built = begin().exchange('Plan it', '1. Cache\n2. Replicate\n\nWhich?')
    expect(pointer(built, { handoff, prompt: 'the second' })).toContain('2. Replicate')
  })

  test.for([
    ['the second', (n) => `${n}. `],
    ['2', (n) => `**${n}.** `],
    ['Second one', () => '1. '],
    ['2nd', () => '* '],
    ['do #2', (n) => `${n}\ufe0f\u20e3 `],
    ['第二个', (n) => `${'①②③'[n - 1]} `],
    ['用b吧', (n) => `${'abc'[n - 1]}) `],
    ['就按方案二来吧', (n) => `### 方案${'一二三'[n - 1]} 缓存\n\n`],
    ['方案二', (n) => `### 方案${'一二三'[n - 1]}\n\n`],
    ['go with option B', (n) => `**Option ${'ABC'[n - 1]}:** `],
  ])('%s gets that item whole, and the start of the others', ([prompt, mark]) => {
    const items = ['Redis', 'Postgres', 'SQLite'].map((name, n) => mark(n + 1) + reasons(name))
    const text = after(`${items.join('\n\n')}\n\nWhich one?`, prompt)
    for (const part of ['Redis first', reasons('Postgres'), 'SQLite first', 'Which one?']) expect(text).toContain(part)
  })
})

test('a correction outlasts filler and any number of go-on prompts', () => {
  const built = begin()
    .exchange('Add CSV export', 'Done.')
    .exchange("No, don't use that package", '完美！')
    .exchange('继续', `完美！\n\n## Summary\n\n${detail(9)}`)
  for (let turn = 0; turn < 14; turn++) built.exchange('继续', 'Done.')
  const text = quoted(longTurn(built, 'download button'))
  expect(text).toContain("> User: No, don't use that package")
  expect(text).not.toMatch(/Done\.|完美|继续/)
})

test.for([
  "no, don't use that package",
  '别用lodash',
  '等一下。这个改法有问题，项目里早就统一过了。不要用 moment，改用 dayjs。',
])('the correction %s outlasts many real turns', (correction) => {
  const built = longTurn(begin(), 'form').exchange(correction, 'Done.')
  for (let turn = 0; turn < 8; turn++) longTurn(built, `part ${turn}`)
  expect(quoted(built, { prompt: 'continue' })).toContain(`> User: ${correction}\n> …`)
})

test('a first request of short Chinese sentences keeps its goal and its closing rule', () => {
  const needs = Array.from({ length: 14 }, (_, n) => `第${n}列也需要支持筛选。`).join('')
  const built = begin().exchange(`实现订单导出功能。${needs}不要改数据库表结构。`, '好的，先做第一步。')
  for (let step = 1; step < 6; step++) built.exchange(`接着做第 ${step} 步`, `第 ${step} 步完成。\n${detail(12, step)}`)
  expect(quoted(built, { prompt: '继续' })).toMatch(/实现订单导出功能.*不要改数据库表结构/)
})

test('a later answer does not pass for the answer "Done."', () => {
  expect(quoted(begin().exchange('Push it', 'Done.').exchange('continue', 'Tests pass.').exchange('Tag it'))).toContain(
    '> User: Push it\n> …\n> Assistant: Tests pass.',
  )
})

test('an enormous closing sentence leaves room for the summary', () => {
  const built = begin()
    .exchange('First')
    .summary('## Next Step\nShip it')
    .exchange('More', `Lead. ${'and on '.repeat(500)}`)
  expect(quoted(built)).toContain('Next Step: Ship it')
})
