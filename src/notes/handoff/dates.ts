/** When a handoff was really written. A checkout or a clone gives every file a new modification time. */
import { parseDate, type Period } from '../../text/time.ts'

const FIRST_LINES = 10
/** Writing a file and recording that, or committing it, are this close together. */
export const SAME_MOMENT_MS = 3000

const DATE =
  /(?:\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?(?: ?[日号])?|\d\d?(?:st|nd|rd|th)? [a-z]{3,9},? \d{4}|[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?,? \d{4})(?<time>(?:T|,? )\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt)\b)?(?: ?[+-]\d\d:?\d\d)?)?/i
/** What may stand before a date for it to be the file's own: a heading, a label, or nothing. */
const DATES_THE_FILE =
  /^\s*#|(?:^|updated?|modified|date|as of|written|generated|session|更新|修改|日期|时间|截至|写|生成)(?: on| at|于)?[^\p{L}\p{N}]*$/iu
const OTHER_DATE = /due|deadline|target|release|created|start|since|截止|上线|发布|创建|开始|预计/i

/** The latest, if there are several. */
export function dateInFirstLines(text: string, zone: string | undefined): Period | undefined {
  const lines = text.split('\n').filter((line) => line.trim())
  const dates = lines.slice(0, FIRST_LINES).flatMap((line) => {
    const found = DATE.exec(line.slice(0, 200).normalize('NFKC'))
    const before = found?.input.slice(0, found.index) ?? ''
    return found && DATES_THE_FILE.test(before) && !OTHER_DATE.test(before) ? (parseDate(found[0], zone) ?? []) : []
  })
  return dates.sort((a, b) => b.until - a.until)[0]
}

export interface HandoffDate {
  time: number
  /** The file names a day and no time. `time` is then that day's last instant. */
  dayOnly: boolean
}

/** `committedAt` is given for a file that git tracks and that is unmodified. */
export function dateOf(
  { stats, stated, signature }: { stats: { mtimeMs: number }; stated?: Period | undefined; signature?: unknown },
  committedAt = Infinity,
): HandoffDate {
  const isCheckedOut = stats.mtimeMs > committedAt + SAME_MOMENT_MS
  const written = { time: isCheckedOut ? committedAt : stats.mtimeMs, dayOnly: false }
  if (!stated) return written
  const isEditedSince = signature && !isCheckedOut && written.time > stated.since
  if (isEditedSince || (written.time >= stated.since && written.time < stated.until)) return written
  return stated.since === stated.until
    ? { time: stated.since, dayOnly: false }
    : { time: stated.until - 1, dayOnly: true }
}
