import { expect, test } from 'vitest'
import { readMoment, splitDate } from '../../src/search/dates.ts'
import { parseQuery } from '../../src/search/query.ts'
import { formatDay } from '../../src/text/time.ts'

// Still Tuesday the 3rd in UTC, and already Wednesday the 4th for the user.
const clock = { now: Date.parse('2026-03-03T17:00Z'), zone: 'Asia/Shanghai' }

test.each([
  [['today', '今天'], '03-04', '03-04'],
  [['Yesterday', "yesterday's", '昨天', 'a day ago'], '03-03', '03-03'],
  [['the day before yesterday', '前天', '两天前', '2 days ago'], '03-02', '03-02'],
  [['12 days ago', '12天前', '十二天前', '2026-02-20', '2026/02/20'], '02-20', '02-20'],
  [['Feb 20', 'february 20th', '20 Feb', '20th of February', 'Feb. 20, 2026', 'Friday, 20 Feb 2026'], '02-20', '02-20'],
  [['Mar 4', '4 March'], '03-04', '03-04'],
  [['Mar 1 to Mar 10', '1 March through 10 March', '3月1日到3月10日'], '03-01', '03-10'],
  [['this week', '本周'], '03-02', '03-08'],
  [['last week', '上周', '上礼拜', '一周前', 'a week ago', '1个星期前'], '02-23', '03-01'],
  [['上周五', '上星期五'], '02-27', '02-27'],
  [['最近三天', 'last 3 days', 'since monday', '本周一以来'], '03-02', '03-04'],
  [['前两天', '这几天', '最近几天', 'last few days'], '02-26', '03-04'],
  [['上周一到周三', '上周一到上周三', '从2月23日到25日', '2026-02-23 to 2026-02-25'], '02-23', '02-25'],
  [['周五到周日', 'friday to sunday', '2月27日至1号'], '02-27', '03-01'],
  [['周一到周五', 'monday through friday'], '03-02', '03-06'],
  [['从周一开始', '周一以后', '周一到今天', '周一到现在', 'after sunday'], '03-02', '03-04'],
  [['上周末'], '02-28', '03-01'],
  [['last month', '上个月', '上月', '一个月前'], '02-01', '02-28'],
  [['this month', '本月', '这个月'], '03-01', '03-31'],
  [['2 weeks ago', 'two weeks ago', '两周前', '上上周'], '02-16', '02-22'],
  [['monday', 'Last Monday', 'this Monday', '周一', '星期一', '本周一'], '03-02', '03-02'],
  [['Wednesday', '礼拜三'], '03-04', '03-04'],
  [['last Wednesday', 'wednesday last week', '上礼拜三'], '02-25', '02-25'],
  [['friday', '周五', '2月27日', '2026年2月27号', '二月二十七日', '今年2月27日'], '02-27', '02-27'],
])('%j', (phrases, first, last) => {
  for (const phrase of phrases) {
    const { words, date } = splitDate(`redis ${phrase} 缓存`, clock)
    expect(words.split(/ +/)).toEqual(['redis', '缓存'])
    expect([date.since, date.until - 1].map((time) => formatDay(time, clock.zone))).toEqual([
      `2026-${first}`,
      `2026-${last}`,
    ])
  }
})

test.each([
  ['before monday', '1970-01-01', '2026-03-01'],
  ['until monday', '1970-01-01', '2026-03-02'],
  ['2月18日以前', '1970-01-01', '2026-02-18'],
  ['Dec 23', '2025-12-23', '2025-12-23'],
  ['December 8', '2025-12-08', '2025-12-08'],
  ['23 Dec', '2025-12-23', '2025-12-23'],
  ['Mar 5', '2025-03-05', '2025-03-05'],
  ['8 May', '2025-05-08', '2025-05-08'],
  ['Feb 29', '2024-02-29', '2024-02-29'],
  ['2月29日', '2024-02-29', '2024-02-29'],
  ['Sept 3, 2021', '2021-09-03', '2021-09-03'],
  ['since Dec 23', '2025-12-23', '2026-03-04'],
  ['去年2月18日', '2025-02-18', '2025-02-18'],
  ["after yesterday's", '2026-03-03', '2026-03-03'],
])('%s is from %s to %s', (phrase, first, last) => {
  const { period, terms } = parseQuery(`${phrase} redis`, clock)
  expect([terms, formatDay(period.since, clock.zone), formatDay(period.until - 1, clock.zone)]).toEqual([
    ['redi'],
    first,
    last,
  ])
})

test.each([
  'backfill March',
  'last weekend',
  'src/today.ts',
  '2026-01-05-init.sql',
  '2026-13-45',
  '当前天气',
  '今日订单',
  '提前两天',
  '最近的节点',
  '文本周报',
  'every Monday',
  'Black Friday',
  'monday.com',
  '每周一发版',
  '2月30日',
  "KeyError: 'monday'",
  'git log --since=yesterday',
  '周日历组件',
  '账本月结',
  '版本月报',
  '2026-03-01 10:00:05 ERROR',
  'Dec 23 10:00:05 host sshd',
  'Tue, 23 Dec 2025 10:00:05 GMT',
  '23/Dec/2025',
  'Node 22 may crash',
  'December 2025',
  'Feb 30',
  'Dec 0',
  '3 decimals',
  'market 5',
])('%s is only words', (words) => {
  expect(splitDate(words, clock)).toEqual({ words })
})

test.each([
  '这周的进展',
  '昨天下午做了什么',
  '最近都干了啥',
  'what did we do yesterday afternoon',
  '昨天做到哪了',
  '本周工作汇总',
  '这周干了什么活',
  'what got done on monday',
  'what did we ship last week',
  'where did we leave off yesterday',
])('%s is a date alone', (typed) => {
  expect(parseQuery(typed, clock)).toMatchObject({ terms: [], period: { phrase: expect.any(String) } })
})

test('a number before a month and its day is a word', () => {
  expect(parseQuery('node 22 Dec 8', clock)).toMatchObject({ terms: ['node', '22'], period: { phrase: 'Dec 8' } })
})

test('a moment is a time back, a phrase or a date, and nothing else', () => {
  expect(readMoment('2h', clock).since).toBe(Date.parse('2026-03-03T15:00Z'))
  expect(readMoment('yesterday', clock).since).toBe(Date.parse('2026-03-02T16:00Z'))
  expect(formatDay(readMoment('12月18日', clock).since, clock.zone)).toBe('2025-12-18')
  for (const text of ['2 weeks ago', '两周前'])
    expect(readMoment(text, clock).until).toBe(Date.parse('2026-02-17T17:00Z'))
  expect(() => readMoment('01/02/2026', clock)).toThrow('"01/02/2026" is not a clear time')
})
