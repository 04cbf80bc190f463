/** The first tier: a file that somebody wrote for the next chat. Only its path and date are taken. */
import type { Settings } from '../../config.ts'
import { Finder, type FoundFile } from '../../files/find.ts'
import { readStart } from '../../files/read.ts'
import { FILES } from '../../messages/files.ts'
import { HANDOFF_TEXT } from '../../messages/handoff.ts'
import type { Phrase } from '../../messages/phrase.ts'
import { messageOf } from '../../platform/errors.ts'
import { decode } from '../../text/decode.ts'
import { FRONT_MATTER_CHARS, splitFrontMatter } from '../../text/front-matter.ts'
import { type Clock, DAY, MINUTE, parseDate } from '../../text/time.ts'

/** Asking for a handoff, and a "thanks" after it, do not make it stale. */
const GRACE_MS = 5 * MINUTE

export interface Dated {
  path: string
  time: number
  /** The file names a day and no time. `time` is then that day's last instant. */
  dayOnly: boolean
}

export interface Handoff extends Dated {
  /** The session went on after the file was written. */
  stale: boolean
}

/** Undefined for a file with nothing in it but white space. */
export async function dateHandoff(file: FoundFile, clock: Clock, problems: Phrase[]): Promise<Dated | undefined> {
  const { path, real, stats } = file
  let text: string
  try {
    text = decode(await readStart(real, Math.min(stats.size, FRONT_MATTER_CHARS)))
  } catch (error) {
    return void problems.push(HANDOFF_TEXT.unreadable(path, messageOf(error)))
  }
  if (!text.trim() && stats.size <= FRONT_MATTER_CHARS) return undefined

  const { fields, problem } = splitFrontMatter(text)
  if (problem) problems.push(FILES.brokenFrontMatter(path, problem))
  const modified = { path, time: stats.mtimeMs, dayOnly: false }
  const written = fields.get('updated')
  if (!written) return modified
  const date = parseDate(written, clock.zone)
  if (!date || date.since > clock.now + DAY) {
    problems.push(HANDOFF_TEXT.unclearDate(path, written))
    return modified
  }
  if (date.since === date.until) return { path, time: date.since, dayOnly: false }
  const modifiedThatDay = stats.mtimeMs >= date.since && stats.mtimeMs < date.until
  return modifiedThatDay ? modified : { path, time: date.until - 1, dayOnly: true }
}

/** The first entry of `handoffPaths` with a fresh file, else the first with a stale one that is not too old. */
export async function findHandoff(
  root: string,
  promptAt: number,
  { handoffPaths, handoffMaxAgeDays }: Settings,
  clock: Clock,
): Promise<{ handoff: Handoff | undefined; problems: Phrase[] }> {
  const finder = new Finder(root)
  const { problems } = finder
  let stale: Handoff | undefined
  for (const pattern of handoffPaths) {
    const files = await Promise.all((await finder.find(pattern)).map((file) => dateHandoff(file, clock, problems)))
    const [newest] = files.filter((file) => file !== undefined).sort((a, b) => b.time - a.time)
    if (!newest) continue
    const behind = Math.min(promptAt, clock.now) - newest.time
    if (behind <= GRACE_MS) return { handoff: { ...newest, stale: false }, problems }
    if (behind <= handoffMaxAgeDays * DAY) stale ??= { ...newest, stale: true }
    else problems.push(HANDOFF_TEXT.tooOld(newest.path, handoffMaxAgeDays))
  }
  return { handoff: stale, problems }
}
