/** Finds date phrases such as "last week" in a query. They limit the search to a period. "March" alone is ignored. */
import { Refusal } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import { type Clock, DAY, fromWallClock, HOUR, MINUTE, parseDate, type Period, wallClock } from '../text/time.ts'

/**
 * Returns the first day of a period and the day after its last. All values are midnights in wall-clock time. If the
 * phrase is the end of a range, `start` is the first day of that range.
 */
type ReadPeriod = (today: number, captured: string | undefined, phrase: string, start?: number) => [number, number]

/** This character marks the place where a date phrase was removed. */
const GAP = '\uffff'
const TO = ' ?(?:[到至~]|\\b(?:to|through)\\b) ?'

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

/** An English date phrase must not be part of a name, as it is in `today.ts`, `'monday'` and `2026-01-05-init.sql`. */
const notInName = (phrase: string): string => String.raw`(?<![\w/\\.='"\x60-])(?:${phrase})(?:['’]s)?(?![\w/\\(-]|\.\w)`

/** Matches the weekday in 上周五 (last Friday). In 上周一直 and 上周日志 the same character starts another word. */
const WEEKDAY = '([二三四五六末]|一(?![直些起共个次])|日(?![志期报常程历])|天(?![气天数]))'

const WEEK = '(?:周|个?星期|个?礼拜)'
const COUNT = String.raw`(?<![\d第每])(\d{1,4}|[二三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九]) ?`
const countAgo = (unit: string, chinese: string): string =>
  `${notInName(String.raw`(?:\d{1,4}|a|${NUMBERS.join('|')}) ${unit}s? ago`)}|${COUNT}${chinese}[以之]?前`
const WEEKS_AGO = countAgo('week', WEEK)
const WEEKDAYS = ['mon', 'tues', 'wednes', 'thurs', 'fri', 'satur', 'sun']
const ENGLISH_WEEKDAY = `(${WEEKDAYS.join('|')})day`

/** Returns the 3 of "3 days ago" or 三天前. The pattern captures a Chinese number. In English it is the first word. */
const countIn = (captured: string | undefined, phrase: string): number => numberOf(captured ?? phrase.split(' ')[0]!)
const inChinese = (weekday: string): string => '一二三四五六日'[WEEKDAYS.indexOf(weekday.toLowerCase())]!

/** Returns the latest day with that weekday, on or before `day`. */
function lastWeekday(day: number, weekday: string): [number, number] {
  const thisWeek = weeksAgo(day, 0, weekday)
  return thisWeek[0] <= day ? thisWeek : weeksAgo(day, 1, weekday)
}

/** A weekday alone means the latest such day. But in "monday to wednesday", Wednesday is the one after that Monday. */
const bareWeekday = (today: number, weekday: string, start: number | undefined): [number, number] =>
  lastWeekday(start === undefined ? today : start + 6 * DAY, weekday)

/** Returns a date as a one-day period, or NaN if it does not exist. With no year, it takes the latest up to `limit`. */
function calendarDay(limit: number, month: number, day: number, year: number | undefined): [number, number] {
  // Leap days can be eight years apart.
  const years = year ? [year] : Array.from({ length: 9 }, (_, back) => new Date(limit).getUTCFullYear() - back)
  const starts = years.map((each) => Date.UTC(each, month - 1, day))
  return daysAgo(
    starts.find((start) => new Date(start).getUTCMonth() === month - 1 && (year || start <= limit)) ?? NaN,
    0,
  )
}

/** The latest day that a date with no year can mean. That is today, but the end of a range may be in the future. */
const limitOf = (today: number, start = 0): number => Math.max(today, start + 182 * DAY)

const chineseDay: ReadPeriod = (today, _, phrase, start) => {
  const [day = 0, month = 0, year] = phrase
    .match(/\d+|[一二三四五六七八九十]+/g)!
    .map(numberOf)
    .reverse()
  const thisYear = new Date(today).getUTCFullYear()
  const named = { 今: thisYear, 去: thisYear - 1, 前: thisYear - 2 }[phrase[0]!]
  return calendarDay(limitOf(today, start), month, day, year ?? named)
}

const MONTHS =
  'jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?'.split(
    ' ',
  )
const MONTH = `(?:${MONTHS.join('|')})`
const NTH = String.raw`\d\d?(?:st|nd|rd|th)?`
/** Matches "Dec 8" and "8 Dec". It skips "22 Dec" in "Node 22 Dec 8", and a log's time such as "Dec 8 10:15:00". */
const ENGLISH_DAY = notInName(
  String.raw`(?:${ENGLISH_WEEKDAY},? )?(?:${MONTH}\.? ${NTH}(?!:\d)|${NTH} (?:of )?${MONTH}(?! ${NTH}(?![\w:])))(?:,? (?:19|20)\d\d)?(?!(?:,? \d{4})?,? \d\d?:\d\d:)`,
)

const englishDay: ReadPeriod = (today, _, phrase, start) => {
  // In "Node 22 may crash", "may" is not a month.
  if (/\d may$/.test(phrase)) return [NaN, NaN]
  const [day = 0, year] = phrase.match(/\d+/g)!.map(Number)
  const month = MONTHS.findIndex((name) => new RegExp(name, 'i').test(phrase)) + 1
  return calendarDay(limitOf(today, start), month, day, year)
}

/** Returns the last day of a range such as 3月28日到2日 (March 28 to the 2nd). As 2 is below 28, it is April 2. */
const nextDayNumbered = (start: Date, day: number): [number, number] =>
  daysAgo(Date.UTC(start.getUTCFullYear(), start.getUTCMonth() + Number(day < start.getUTCDate()), day), 0)

const PHRASES: [string, ReadPeriod][] = [
  [
    String.raw`(?<!\d)(?:(?:\d{4} ?|[今去前])年 ?)?(?:\d\d?|[一二三四五六七八九十]{1,2}) ?月 ?(?:\d\d?|[一二三四五六七八九十]{1,3}) ?([日号])`,
    chineseDay,
  ],
  [ENGLISH_DAY, englishDay],
  [
    String.raw`(?<=${GAP}${TO})([12]?\d|3[01]) ?[日号]`,
    (_today, day, _phrase, start) => nextDayNumbered(new Date(start!), Number(day)),
  ],
  [
    `(?:最近|过去|近)${COUNT}天|${notInName(String.raw`(?:last|past) (?:\d{1,4}|${NUMBERS.join('|')}) days`)}`,
    (today, count, phrase) => [today - (numberOf(count ?? phrase.split(' ')[1]!) - 1) * DAY, today + DAY],
  ],
  [`(?:最近|过去|近)${COUNT}${WEEK}`, (today, count) => [today - (7 * numberOf(count!) - 1) * DAY, today + DAY]],
  [
    `(?:这|(?<![当目之以提])前)[两几]天|(?:最近|过去|近)几天|最近(?=[都在]*[做干聊改]了?些?(?:什么|啥)|的?(?:工作|进展)$)|${notInName('(?:last|past) few days')}`,
    (today) => [today - 6 * DAY, today + DAY],
  ],
  ['大前天', (today) => daysAgo(today, 3)],
  [`${notInName('(?:the )?day before yesterday')}|(?<![当目之以提])前天`, (today) => daysAgo(today, 2)],
  [`${notInName('yesterday|last night')}|昨[天日晚]`, (today) => daysAgo(today, 1)],
  [`${notInName('today|this morning')}|今天|今日(?![^\\s做完工总进的])`, (today) => daysAgo(today, 0)],
  [countAgo('day', '天'), (today, count, phrase) => daysAgo(today, countIn(count, phrase))],
  [WEEKS_AGO, (today, count, phrase) => weeksAgo(today, countIn(count, phrase), undefined)],
  [countAgo('month', '个月'), (today, count, phrase) => monthsAgo(today, countIn(count, phrase))],
  [notInName(`${ENGLISH_WEEKDAY} (?:of )?last week`), (today, day) => weeksAgo(today, 1, inChinese(day!))],
  [notInName(`last ${ENGLISH_WEEKDAY}`), (today, day) => lastWeekday(today - DAY, inChinese(day!))],
  [
    notInName(`(?<!(?:every|each|next|black|cyber|good) )(?:this )?${ENGLISH_WEEKDAY}`),
    (today, day, _, start) => bareWeekday(today, inChinese(day!), start),
  ],
  [
    `${notInName('this week')}|(?:(?<![文版脚基成样副日账])本|这)${WEEK}(?![期报])${WEEKDAY}?`,
    (today, day) => weeksAgo(today, 0, day),
  ],
  [`上上${WEEK}${WEEKDAY}?`, (today, day) => weeksAgo(today, 2, day)],
  [`${notInName('last week')}|(?<![线加])上${WEEK}(?!期)${WEEKDAY}?`, (today, day) => weeksAgo(today, 1, day)],
  [`(?<![每下个一两三四几圆])(?:周|星期|礼拜)${WEEKDAY}`, (today, day, _, start) => bareWeekday(today, day!, start)],
  [
    `${notInName('this month')}|这个?月(?![度报])|(?<![文版脚基成样副日账])本月(?![度报])`,
    (today) => monthsAgo(today, 0),
  ],
  ['上上个?月', (today) => monthsAgo(today, 2)],
  [`${notInName('last month')}|上个月|(?<![线加])上月(?![度报])份?`, (today) => monthsAgo(today, 1)],
]

const ENDS_A_RANGE = new RegExp(`${TO}$`, 'i')
const RANGE = new RegExp(`从?${GAP}${TO}${GAP}`, 'i')

/** Words such as "since" and "before" give a period with one open end. In Chinese the named day is always included. */
const OPEN_ENDS: [RegExp, (date: Period, now: number) => Period][] = [
  [
    new RegExp(`\\bsince ${GAP}|从${GAP}(?:开始|起)|自?从?${GAP}(?:以来|至今|到现在|[以之]后)`, 'i'),
    ({ since, until }, now) => ({ since, until: Math.max(until, now + 1) }),
  ],
  [new RegExp(`\\bafter ${GAP}`, 'i'), ({ until }, now) => ({ since: until, until: now + 1 })],
  [new RegExp(`\\bbefore ${GAP}`, 'i'), ({ since }) => ({ since: 0, until: since })],
  [new RegExp(`\\buntil ${GAP}|${GAP}[以之]前`, 'i'), ({ until }) => ({ since: 0, until })],
]

interface DatedQuery {
  /** The query without its date phrases. */
  words: string
  /** `phrase` has the date phrases as they were typed. The period covers all of them. */
  date?: Period & { phrase: string }
}

export function splitDate(query: string, { now, zone }: Clock): DatedQuery {
  const found: (Period & { phrase: string })[] = []
  const dayOf = (time: number): number => Math.floor(wallClock(time, zone).getTime() / DAY) * DAY
  let words = query.normalize('NFKC').replaceAll(GAP, ' ').replace(/\s+/g, ' ')
  // A date followed by a time with seconds is skipped, because it is from a pasted log.
  words = words.replace(new RegExp(notInName(String.raw`\d{4}[-/]\d\d[-/]\d\d(?! \d\d:\d\d:)`), 'g'), (phrase) => {
    const day = parseDate(phrase.slice(0, 10), zone)
    return day && found.push({ ...day, phrase }) ? GAP : phrase
  })
  for (const [source, readPeriod] of PHRASES) {
    words = words.replace(new RegExp(source, 'gi'), (phrase, captured: string | undefined) => {
      const start = ENDS_A_RANGE.test(words.slice(0, words.lastIndexOf(phrase))) ? found.at(-1)?.since : undefined
      const [first, after] = readPeriod(dayOf(now), captured, phrase, start && dayOf(start))
      if (Number.isNaN(first)) return phrase
      found.push({ since: fromWallClock(first, zone), until: fromWallClock(after, zone), phrase })
      return GAP
    })
  }
  if (found.length === 0) return { words }

  const phrase = found.map((each) => each.phrase).join(', ')
  const since = Math.min(...found.map((each) => each.since))
  const period = { since, until: Math.max(...found.map((each) => each.until)) }
  // "After yesterday's release" means after the release and not after the day, so the period is not changed.
  const open =
    found.length === 1 && !/['’]s$/.test(phrase) ? OPEN_ENDS.find(([beside]) => beside.test(words)) : undefined
  return {
    words: words.replace(open?.[0] ?? RANGE, ' ').replaceAll(GAP, ' '),
    date: { ...(open?.[1](period, now) ?? period), phrase },
  }
}

const UNITS: Record<string, number> = { m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY }

/** Reads the value of an option such as `--since`: a date, a date phrase, or a time before now, such as `2h`. */
export function readMoment(text: string, clock: Clock): Period {
  const [, amount, unit = ''] =
    /^(\d{1,5}) ?(m|h|d|w)(?:ins?|inutes?|ours?|ays?|eeks?)?(?: ago)?$/i.exec(text.trim()) ?? []
  const back = clock.now - Number(amount) * UNITS[unit.toLowerCase()]!
  // Here "2 weeks ago" means fourteen days ago, and not a whole calendar week.
  const weeks = new RegExp(`^(?:${WEEKS_AGO})$`, 'i').exec(text.trim())
  if (weeks) return readMoment(`${countIn(weeks[1], weeks[0])}w`, clock)
  const { words, date } = splitDate(text, clock)
  const period = parseDate(text, clock.zone) ?? (words.trim() ? undefined : date)
  if (period) return period
  if (amount) return { since: back, until: back }
  throw new Refusal(SEARCH.unclearTime(text))
}
