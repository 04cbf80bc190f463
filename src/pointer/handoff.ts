/**
 * Chooses a handoff file for the pointer. If the file is known to describe the end of the chosen chat, the pointer only
 * names the file. Otherwise the pointer also quotes the chat.
 */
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

/** A chat may go on this long after a handoff, for a closing answer or a "thanks", without making the handoff stale. */
const GRACE_MS = 5 * MINUTE
/** A file's modification time is at most this far from the log entry or the commit that records the change. */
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
  /** True if the chosen chat's workspace has no later session, not even a hidden or archived one. */
  isLatest: boolean
  /** The short ids of the workspace's sessions. */
  sessionIds: ReadonlySet<string>
  now: number
  maxAgeDays: number
}

/** Returns the files that the session edited, latest first. `path` is absolute, and `name` is as in the log. */
const editsOf = ({ entries, cwd }: Digest): { path: string; name: string; at: number }[] =>
  entries
    .filter(hasRole('file'))
    .map(({ text, at }) => ({ path: resolve(cwd, text), name: text, at }))
    .reverse()

function wentOnAfter({ activeAt, turns, entries, ending, failure }: Work, time: number, now: number): boolean {
  const isLater = ({ at }: { at: number }): boolean => Math.min(at, now) > time
  // `GRACE_MS` applies only if the last turn completed. Otherwise its last minutes may have changed something.
  return (
    Math.min(activeAt, now) > time + (ending === 'completed' ? GRACE_MS : SAME_MOMENT_MS) ||
    turns.some((turn) => isLater(turn.prompt) && (isRequest(turn) || turn.calls.length > 0)) ||
    entries.filter(isEdit).some(isLater) ||
    (failure !== undefined && isLater(failure))
  )
}

/** The path of a handoff file, in any folder, that the chats wrote in their last turn with edits. */
export function ownHandoffPath({ sessions, turns }: Work): string | undefined {
  const lastEditingAt = turns.findLast(({ edit }) => edit)?.prompt.at ?? Infinity
  return sessions.flatMap(editsOf).find(({ name, at }) => at >= lastEditingAt && NAMED_AS_HANDOFF.test(name))?.path
}

/** Returns when the session wrote the file. Undefined if it did not, or if the file has changed since. */
function writtenAt(session: Digest, root: string, { path, stats, signature }: HandoffFile): number | undefined {
  const whole = comparable(resolve(root, path))
  const times = [
    editsOf(session).find((edit) => comparable(edit.path) === whole)?.at,
    signature?.writer === shortId(session.id) ? signature.at : undefined,
  ]
  return times.find((at) => at !== undefined && Math.abs(stats.mtimeMs - at) <= SAME_MOMENT_MS)
}

/**
 * Decides whether a handoff is `fresh`, `stale` or `unsure`. `commits` maps paths to commit times. It is undefined if
 * git gave no answer, and the file may then be older than its modification time says.
 */
function judge(file: HandoffFile, root: string, commits: Map<string, number> | undefined, evidence: Evidence): Handoff {
  const { work, isLatest, sessionIds, now } = evidence
  const { path, stats, signature, ids } = file
  for (const session of work.sessions) {
    const time = writtenAt(session, root, file)
    if (time === undefined) continue
    // An earlier chat in the chain does not know what the later chats did, even if it writes its handoff after them.
    const knownUntil = session.id === work.id ? time : Math.min(time, session.activeAt)
    return { path, time, standing: wentOnAfter(work, knownUntil, now) ? 'stale' : 'fresh' }
  }

  // A checkout gives every file a new modification time, so an earlier commit time is more reliable.
  const committed = commits?.get(path) ?? Infinity
  const time = stats.mtimeMs > committed + SAME_MOMENT_MS ? committed : stats.mtimeMs
  const isOtherSession = (id: string): boolean => work.sessions.every((session) => shortId(session.id) !== id)
  const named = signature?.writer ? [signature.writer] : ids.filter((id) => sessionIds.has(id))
  const isFromTimeOfWork = commits && time >= work.sessions.at(-1)!.createdAt && time <= now + GRACE_MS
  if (named.some(isOtherSession) || !isLatest || !isFromTimeOfWork) return { path, time, standing: 'unsure' }
  return { path, time, standing: wentOnAfter(work, time, now) ? 'stale' : 'fresh' }
}

/**
 * Prefers a `fresh` handoff, then a `stale` one, then an `unsure` one. In a tie, a file from an earlier list in `lists`
 * wins, and then the newer file. A file older than `maxAgeDays` is never chosen, and is reported in `problems`.
 */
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
