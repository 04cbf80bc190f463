/** The date phrases of a query. They filter; every other word, "March" included, is a search word. */
import { Refusal } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import { type Clock, DAY, fromWallClock, HOUR, MINUTE, parseDate, type Period, wallClock } from '../text/time.ts'

/** From today's wall-clock midnight to the first day of the period and the day after its last. */
type Span = (today: number, captured: string) => [number, number]

const daysAgo = (today: number, days: number): [number, number] => [today - days * DAY, today - (days - 1) * DAY]

/** Weeks start on Monday. */
function weeksAgo(today: number, weeks: number, weekday: string | undefined): [number, number] {
  const monday = today - (((new Date(today).getUTCDay() + 6) % 7) + 7 * weeks) * DAY
  const first = weekday ? ({ 天: 6, 末: 5 }[weekday] ?? '一二三四五六日'.indexOf(weekday)) : 0
  const after = weekday && weekday !== '末' ? first + 1 : 7
  return [monday + first * DAY, monday + after * DAY]
}

function monthsAgo(today: number, months: number): [number, number] {
  const [year, month] = [new Date(today).getUTCFullYear(), new Date(today).getUTCMonth() - months]
  return [Date.UTC(year, month), Date.UTC(year, month + 1)]
}

const NUMBERS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten']

function numberOf(text: string): number {
  if (/^\d/.test(text)) return Number(text)
  if (/^[a-z]/i.test(text)) return NUMBERS.indexOf(text.toLowerCase()) + 1 || 1
  const digit = (char = ''): number => (char ? '一二三四五六七八九'.indexOf(char.replace('两', '二')) + 1 : 0)
  const [tens, ones] = text.split('十')
  return ones === undefined ? digit(tens) : (digit(tens) || 1) * 10 + digit(ones)
}

/** An English phrase must stand alone: `today.ts` and `2026-01-05-init.sql` are names. */
const alone = (phrase: string): string => String.raw`(?<![\w/\\.-])(?:${phrase})(?:['’]s)?(?![\w/\\-]|\.\w)`

/** 上周五 is a day, but 上周一直 and 上周日志 are not. */
const WEEKDAY = '([二三四五六末]|一(?![直些起共个次])|日(?![志期报常程])|天(?![气天]))?'

const PHRASES: [string, Span][] = [
  ['大前天', (today) => daysAgo(today, 3)],
  [`${alone('(?:the )?day before yesterday')}|(?<![当目之以提])前天`, (today) => daysAgo(today, 2)],
  [`${alone('yesterday')}|昨天`, (today) => daysAgo(today, 1)],
  [`${alone('today')}|今天`, (today) => daysAgo(today, 0)],
  [alone(String.raw`(\d{1,4}|a|${NUMBERS.join('|')}) days? ago`), (today, n) => daysAgo(today, numberOf(n))],
  [
    String.raw`(?<!\d)(\d{1,4}|[二三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九]) ?天[以之]?前`,
    (today, n) => daysAgo(today, numberOf(n)),
  ],
  [
    `${alone('this week')}|(?:(?<![文版脚基成样副日])本周|这周|这个?星期)(?![期报])${WEEKDAY}`,
    (today, day) => weeksAgo(today, 0, day),
  ],
  [`上上周${WEEKDAY}`, (today, day) => weeksAgo(today, 2, day)],
  [`${alone('last week')}|(?:(?<![线加])上周(?!期)|上个?星期)${WEEKDAY}`, (today, day) => weeksAgo(today, 1, day)],
  [`${alone('this month')}|这个月`, (today) => monthsAgo(today, 0)],
  [`${alone('last month')}|上个月`, (today) => monthsAgo(today, 1)],
]

export interface DatedQuery {
  /** The query without its date phrases. */
  words: string
  /** The phrases as typed, and the period from the first to the last of them. */
  date?: Period & { phrase: string }
}

export function splitDate(query: string, { now, zone }: Clock): DatedQuery {
  const found: (Period & { phrase: string })[] = []
  let words = query.normalize('NFKC').replace(/\s+/g, ' ')
  words = words.replace(new RegExp(alone(String.raw`\d{4}-\d\d-\d\d`), 'g'), (phrase) => {
    const day = parseDate(phrase.slice(0, 10), zone)
    return day && found.push({ ...day, phrase }) ? ' ' : phrase
  })
  for (const [source, span] of PHRASES) {
    words = words.replace(new RegExp(source, 'gi'), (phrase, captured: string) => {
      const [first, after] = span(Math.floor(wallClock(now, zone).getTime() / DAY) * DAY, captured)
      found.push({ since: fromWallClock(first, zone), until: fromWallClock(after, zone), phrase })
      return ' '
    })
  }
  if (found.length === 0) return { words }
  const since = Math.min(...found.map((each) => each.since))
  const until = Math.max(...found.map((each) => each.until))
  return { words, date: { since, until, phrase: found.map(({ phrase }) => phrase).join(', ') } }
}

const UNITS: Record<string, number> = { m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY }

/** A moment given on its own, as to `--since`: a date, a date phrase, or a time back such as `2h`. */
export function readMoment(text: string, clock: Clock): Period {
  const [, amount, unit = ''] =
    /^(\d{1,5}) ?(m|h|d|w)(?:ins?|inutes?|ours?|ays?|eeks?)?(?: ago)?$/i.exec(text.trim()) ?? []
  const back = clock.now - Number(amount) * UNITS[unit.toLowerCase()]!
  const { words, date } = splitDate(text, clock)
  const period = parseDate(text, clock.zone) ?? (words.trim() ? undefined : date)
  if (period) return period
  if (amount) return { since: back, until: back }
  throw new Refusal(SEARCH.unclearTime(text))
}
