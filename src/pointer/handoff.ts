/** The first tier. A handoff stands in for the quotation only on evidence. In every other case it is named beside it. */
import { isAbsolute, join, resolve } from 'node:path'
import { comparable } from '../files/paths.ts'
import { MIB, readStart } from '../files/read.ts'
import { commitDates } from '../git/commits.ts'
import { HANDOFF_TEXT } from '../messages/handoff.ts'
import type { Phrase } from '../messages/phrase.ts'
import type { HandoffStanding } from '../messages/pointer.ts'
import type { HandoffFile } from '../notes/handoff/find.ts'
import type { Optional } from '../sessions/asker.ts'
import { DAY, MINUTE } from '../text/time.ts'
import type { Work } from '../work/account.ts'
import type { Digest } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import { hasRole } from '../work/transcript.ts'
import { isEdit, isRequest } from '../work/turns.ts'

/** The closing answer, and a "thanks" after it, do not make a handoff stale. */
const GRACE_MS = 5 * MINUTE
/** Writing a file and recording that, or committing it, are this close together. */
const SAME_MOMENT_MS = 3000
const NAMED_AS_HANDOFF = /(?:hand[-_ ]?o(?:ff|ver)|交接).*\.(?:md|markdown|txt)$/i
const BEST_FIRST: HandoffStanding[] = ['fresh', 'stale', 'unsure']

export interface Handoff {
  path: string
  time: number
  standing: HandoffStanding
}

export interface Evidence {
  work: Work
  /** No session of its workspace is later, be it hidden or archived. */
  isLatest: boolean
  /** The short ids of the workspace's sessions. */
  sessionIds: ReadonlySet<string>
  now: number
  maxAgeDays: number
}

/** The files that it edited, by their whole paths, latest first. */
const editsOf = ({ entries, cwd }: Digest): { path: string; name: string; at: number }[] =>
  entries
    .filter(hasRole('file'))
    .map(({ text, at }) => ({ path: resolve(cwd, text), name: text, at }))
    .reverse()

function wentOnAfter({ activeAt, turns, entries, ending, failure }: Work, time: number, now: number): boolean {
  const isLater = ({ at }: { at: number }): boolean => Math.min(at, now) > time
  // Only a turn that came to its end has nothing but a closing answer in its last minutes.
  return (
    Math.min(activeAt, now) > time + (ending === 'completed' ? GRACE_MS : SAME_MOMENT_MS) ||
    turns.some((turn) => isLater(turn.prompt) && (isRequest(turn) || turn.calls.length > 0)) ||
    entries.filter(isEdit).some(isLater) ||
    (failure !== undefined && isLater(failure))
  )
}

/** The path of a handoff that the work wrote at its end, wherever that lies. */
export function ownHandoffPath({ sessions, turns }: Work): string | undefined {
  const lastEditingAt = turns.findLast(({ edit }) => edit)?.prompt.at ?? Infinity
  return sessions.flatMap(editsOf).find(({ name, at }) => at >= lastEditingAt && NAMED_AS_HANDOFF.test(name))?.path
}

/** When that session wrote it, if it is still as the session left it. */
function writtenAt(session: Digest, root: string, { path, stats, signature }: HandoffFile): number | undefined {
  const whole = comparable(resolve(root, path))
  const times = [
    editsOf(session).find((edit) => comparable(edit.path) === whole)?.at,
    signature?.writer === shortId(session.id) ? signature.at : undefined,
  ]
  return times.find((at) => at !== undefined && Math.abs(stats.mtimeMs - at) <= SAME_MOMENT_MS)
}

/** `commits` is undefined if git could not tell, so that the file may be older than it looks. */
function judge(file: HandoffFile, root: string, commits: Map<string, number> | undefined, evidence: Evidence): Handoff {
  const { work, isLatest, sessionIds, now } = evidence
  const { path, stats, signature, ids } = file
  for (const session of work.sessions) {
    const time = writtenAt(session, root, file)
    if (time === undefined) continue
    // An earlier chat of the chain knows nothing of the later ones, whenever it writes.
    const knownUntil = session.id === work.id ? time : Math.min(time, session.activeAt)
    return { path, time, standing: wentOnAfter(work, knownUntil, now) ? 'stale' : 'fresh' }
  }

  // A checkout gives every file a new modification time.
  const committed = commits?.get(path) ?? Infinity
  const time = stats.mtimeMs > committed + SAME_MOMENT_MS ? committed : stats.mtimeMs
  const isAnothers = (id: string): boolean => work.sessions.every((session) => shortId(session.id) !== id)
  const named = signature?.writer ? [signature.writer] : ids.filter((id) => sessionIds.has(id))
  const isOfItsTime = commits && time >= work.sessions.at(-1)!.createdAt && time <= now + GRACE_MS
  if (named.some(isAnothers) || !isLatest || !isOfItsTime) return { path, time, standing: 'unsure' }
  return { path, time, standing: wentOnAfter(work, time, now) ? 'stale' : 'fresh' }
}

/** Of the best standing, the first list's newest file. Why one was passed over goes into `problems`. */
export async function chooseHandoff(
  root: string,
  lists: readonly HandoffFile[][],
  evidence: Evidence,
  optional: Optional,
  problems: Phrase[],
): Promise<Handoff | undefined> {
  const { work, now, maxAgeDays } = evidence
  const isDatedByLog = (file: HandoffFile): boolean => work.sessions.some((each) => writtenAt(each, root, file))
  const undated = lists.flat().filter((file) => !isAbsolute(file.path) && !isDatedByLog(file))
  const sizes = new Map(undated.map(({ path, stats }) => [path, Math.min(stats.size, 4 * MIB)]))
  const read = (path: string): Promise<Buffer> => readStart(join(root, path), sizes.get(path) ?? 0)
  const commits =
    sizes.size > 0 ? await optional('git', (signal) => commitDates(root, [...sizes.keys()], read, signal)) : new Map()

  const isRecent = ({ path, time }: Handoff): boolean => {
    const isTooOld = Math.min(work.activeAt, now) - time > Math.max(GRACE_MS, maxAgeDays * DAY)
    if (isTooOld) problems.push(HANDOFF_TEXT.tooOld(path, maxAgeDays))
    return !isTooOld
  }
  const handoffs = lists.flatMap((files) =>
    files
      .map((file) => judge(file, root, commits, evidence))
      .filter(isRecent)
      .sort((a, b) => b.time - a.time),
  )
  return BEST_FIRST.flatMap((wanted) => handoffs.filter(({ standing }) => standing === wanted))[0]
}
