/** Formats and parses times. An undefined zone means this process's time zone, which needs no Intl (20 ms to load). */

export const MINUTE = 60_000
export const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR

export interface Clock {
  now: number
  zone?: string | undefined
}

/** From `since` up to, but not including, `until`. */
export interface Period {
  since: number
  until: number
}

export const isWithin = (period: Period | undefined, time: number): boolean =>
  !period || (time >= period.since && time < period.until)

const formats = new Map<string, Intl.DateTimeFormat>()

function parseOffset(text: string): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d?):?(\d\d)?/.exec(text) ?? []
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE)
}

function offsetAt(time: number, zone: string | undefined): number {
  if (zone !== undefined && !formats.has(zone)) {
    try {
      formats.set(zone, new Intl.DateTimeFormat('en-US', { timeZone: zone, timeZoneName: 'longOffset' }))
    } catch {
      // If the zone is unknown, this process's time zone is used.
    }
  }
  const format = zone && formats.get(zone)
  return format ? parseOffset(format.format(time)) : -new Date(time).getTimezoneOffset() * MINUTE
}

/** Returns a date whose UTC fields give the local time in `zone`, as a clock on the wall there would show it. */
export const wallClock = (time: number, zone?: string): Date => new Date(time + offsetAt(time, zone))

/** Returns the instant at which the local time in `zone` is `wall`. A time skipped by daylight saving moves forward. */
export function fromWallClock(wall: number, zone?: string): number {
  const [before, after] = [wall - offsetAt(wall - DAY, zone), wall - offsetAt(wall + DAY, zone)]
  const shows = (time: number): boolean => wallClock(time, zone).getTime() === wall
  return !shows(before) && shows(after) ? after : before
}

export const formatTime = (time: number, zone?: string): string =>
  wallClock(time, zone).toISOString().slice(0, 16).replace('T', ' ')

export const formatDay = (time: number, zone?: string): string => formatTime(time, zone).slice(0, 10)

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']
const DATE_SPELLINGS = [
  /^(?<y>\d{4}) ?[-/.年] ?(?<m>\d\d?) ?[-/.月] ?(?<d>\d\d?)(?: ?[日号])?/,
  /^(?<y>\d{4})(?<m>\d\d)(?<d>\d\d)(?!\d)/,
  /^(?<d>\d\d?)(?:st|nd|rd|th)?[ -](?<m>[a-z]{3,9})[.,]?[ -](?<y>\d{4})/,
  /^(?<m>[a-z]{3,9})\.? (?<d>\d\d?)(?:st|nd|rd|th)?,? (?<y>\d{4})/,
  /^(?<either>\d\d?)[-/.](?<or>\d\d?)[-/.](?<y>\d{4})/,
]
const TIME_OF_DAY =
  /^(?:t|,? ?(?:at )?)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(am|pm)? ?(z|utc|gmt|(?:utc|gmt)?[+-]\d\d?(?::?\d\d)?)?(?: \(?[a-z]{3,5}\)?)?$/

/** Returns midnight UTC of the date. Returns NaN if there is no such day, or if day and month could be swapped (01/02). */
function midnight({ y, m = '', d, either, or }: Record<string, string | undefined>): number {
  let [month, day] = [Number(m) || MONTHS.indexOf(m.slice(0, 3)) + 1, Number(d)]
  if (either !== undefined) {
    ;[month, day] = [Math.min(Number(either), Number(or)), Math.max(Number(either), Number(or))]
    if (day <= 12 && day !== month) return NaN
  }
  const wall = Date.UTC(Number(y), month - 1, day)
  return month > 0 && new Date(wall).getUTCMonth() === month - 1 ? wall : NaN
}

/** Parses a written date. A date alone gives the whole day. A date with a time of day gives `since === until`. */
export function parseDate(written: string, zone?: string): Period | undefined {
  const text = written
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/^ ?(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?| $/g, '')
  const instant = (time: number): Period => ({ since: time, until: time })
  if (/^\d{10}(?:\d{3})?$/.test(text)) return instant(Number(text.padEnd(13, '0')))

  const date = DATE_SPELLINGS.map((spelling) => spelling.exec(text)).find(Boolean)
  const day = date ? midnight(date.groups!) : NaN
  if (!date || Number.isNaN(day)) return undefined
  if (date[0] === text) return { since: fromWallClock(day, zone), until: fromWallClock(day + DAY, zone) }

  const [, h, minutes, seconds = '0', half, offset] = TIME_OF_DAY.exec(text.slice(date[0].length)) ?? []
  if (h === undefined || Number(h) > 24 || Number(minutes) > 59) return undefined
  const hours = half ? (Number(h) % 12) + (half === 'pm' ? 12 : 0) : Number(h)
  const wall = day + hours * HOUR + Number(minutes) * MINUTE + Math.round(Number(seconds.replace(',', '.')) * 1000)
  return instant(offset ? wall - parseOffset(offset) : fromWallClock(wall, zone))
}
