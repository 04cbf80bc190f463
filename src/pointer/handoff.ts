/** The first tier. A handoff stands in for the quotations only if it covers the session's end; in doubt it is only named. */
import { join } from 'node:path'
import { MIB, readStart } from '../files/read.ts'
import { commitDates } from '../git/commits.ts'
import { checkoutAt } from '../git/repository.ts'
import { HANDOFF_TEXT } from '../messages/handoff.ts'
import type { HandoffStanding } from '../messages/pointer.ts'
import { dateOf, type HandoffDate, SAME_MOMENT_MS } from '../notes/handoff/dates.ts'
import type { HandoffFile, HandoffFiles } from '../notes/handoff/find.ts'
import { DAY, HOUR, MINUTE } from '../text/time.ts'
import type { Work } from '../work/chain.ts'
import type { Digest } from '../work/digest-type.ts'
import { shortId } from '../work/ids.ts'
import { GIT_MS } from './changes.ts'
import { optional, type PointerRequest } from './request.ts'

/** The closing answer, and a "thanks" after it, do not make a handoff stale. */
const GRACE_MS = 5 * MINUTE
/** With later sessions about, a file that nobody is known to have written is a session's only this soon after its end. */
const SOON_AFTER_MS = HOUR
const BEST_FIRST: HandoffStanding[] = ['fresh', 'stale', 'unsure', 'other']

export interface Handoff extends HandoffDate {
  path: string
  standing: HandoffStanding
}

interface Write {
  /** A short id. */
  by: string
  at: number
}

function lastWrite({ path, signature, stated }: HandoffFile, sessions: readonly Digest[]): Write | undefined {
  const writes = sessions.flatMap(({ id, files }) =>
    files.flatMap(([changed, at]) => (changed.toLowerCase() === path.toLowerCase() ? { by: shortId(id), at } : [])),
  )
  if (signature?.writer) writes.push({ by: signature.writer, at: stated!.since })
  return writes.sort((a, b) => b.at - a.at)[0]
}

const isAsWritten = ({ stats }: HandoffFile, write: Write | undefined): boolean =>
  write !== undefined && Math.abs(stats.mtimeMs - write.at) <= SAME_MOMENT_MS

function wentOnAfter({ activeAt, promptAt, orderedAt = 0, files, ending }: Work, time: number, now: number): boolean {
  // A time that is written in a file has no seconds.
  const latest = time % MINUTE === 0 ? time + MINUTE - 1 : time
  const changedFilesSince = promptAt > latest && files.some(([, at]) => at >= promptAt)
  // Only a turn that came to its end has nothing but a closing answer in its last minutes.
  const coversUntil = ending === 'completed' ? time + GRACE_MS : latest + SAME_MOMENT_MS
  return Math.min(activeAt, now) > coversUntil || Math.min(orderedAt, now) > latest || changedFilesSince
}

function standingOf(
  { time, dayOnly }: HandoffDate,
  write: Write | undefined,
  work: Work,
  rivals: readonly Digest[],
  now: number,
): HandoffStanding {
  const isOwn = work.sessions.some(({ id }) => shortId(id) === write?.by)
  const isUntouched = write !== undefined && time <= write.at + GRACE_MS
  if (write && !isOwn) return isUntouched ? 'other' : 'unsure'
  if (wentOnAfter(work, time, now)) {
    const predates = !isOwn && time < work.sessions.at(-1)!.createdAt
    const isRivals = rivals.some(({ createdAt, activeAt }) => createdAt <= time && time <= activeAt + SOON_AFTER_MS)
    return predates && isRivals ? 'unsure' : 'stale'
  }
  if (isUntouched) return 'fresh'
  const later = rivals.filter(({ activeAt }) => activeAt > work.activeAt)
  const mayBeRivals = later.some(({ createdAt }) => createdAt <= time || time > work.activeAt + SOON_AFTER_MS)
  return mayBeRivals || (dayOnly && time - DAY < work.activeAt) ? 'unsure' : 'fresh'
}

/** Undefined if git took too long, so that any of the files may be older than it looks. */
async function committed(
  request: PointerRequest,
  root: string,
  files: readonly HandoffFile[],
): Promise<Map<string, number> | undefined> {
  const sizes = new Map(files.flatMap(({ path, stats }) => (stats.size <= MIB ? [[path, stats.size]] : [])))
  if (sizes.size === 0 || !(await checkoutAt(root))) return new Map()
  const read = (path: string): Promise<Buffer> => readStart(join(root, path), sizes.get(path) ?? 0)
  return optional(request, 'git', GIT_MS, (signal) => commitDates(root, [...sizes.keys()], read, signal))
}

/** Of the best standing, the first entry's newest file. `others` are recent sessions that ran in `root` too. */
export async function chooseHandoff(
  request: PointerRequest,
  root: string,
  { byEntry, problems }: HandoffFiles,
  work: Work,
  others: readonly Digest[],
): Promise<Handoff | undefined> {
  const { now, settings } = request
  const rivals = others.filter(({ id, aside }) => !aside && !work.sessions.some((session) => session.id === id))
  const writes = new Map(byEntry.flat().map((file) => [file, lastWrite(file, [...work.sessions, ...rivals])]))
  const hasOwnTime = ({ stated, signature }: HandoffFile): boolean =>
    !!stated && stated.since === stated.until && !signature
  const undated = [...writes].flatMap(([file, write]) => (isAsWritten(file, write) || hasOwnTime(file) ? [] : file))
  const commits = await committed(request, root, undated)

  const handoffs = byEntry.flatMap((files) => {
    const judged = files.flatMap((file): Handoff[] => {
      const write = writes.get(file)
      // A model is not told the date, so the log outranks one that it wrote in the file.
      const date = dateOf(isAsWritten(file, write) ? { stats: file.stats } : file, commits?.get(file.path))
      if (Math.min(work.activeAt, now) - date.time > Math.max(GRACE_MS, settings.handoffMaxAgeDays * DAY)) {
        problems.push(HANDOFF_TEXT.tooOld(file.path, settings.handoffMaxAgeDays))
        return []
      }
      // A checkout may have put an older file in place of the one that was written.
      const standing = standingOf(
        date,
        write && date.time >= write.at - GRACE_MS ? write : undefined,
        work,
        rivals,
        now,
      )
      const isDateInDoubt = !commits && undated.includes(file)
      return [{ path: file.path, ...date, standing: standing === 'fresh' && isDateInDoubt ? 'unsure' : standing }]
    })
    return judged.sort((a, b) => b.time - a.time)
  })
  return BEST_FIRST.flatMap((wanted) => handoffs.filter(({ standing }) => standing === wanted))[0]
}
