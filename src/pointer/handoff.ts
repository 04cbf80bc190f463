/**
 * Chooses a handoff file for the pointer. A file belongs to the chat that last wrote it or is named in it. Only a
 * pointer to that chat's chain names the file. A file with no known chat belongs to the workspace's latest chain.
 */
import { isAbsolute, join, resolve } from 'node:path'
import type { HandoffGate } from '../catalogue/handoff-gate.ts'
import { MIB, readStart } from '../files/read.ts'
import { commitDates } from '../git/commits.ts'
import { HANDOFF_TEXT } from '../messages/handoff.ts'
import type { Phrase } from '../messages/phrase.ts'
import type { HandoffStanding } from '../messages/pointer.ts'
import { findHandoffs, handoffAt, type HandoffFile, type HandoffFiles } from '../notes/handoff/find.ts'
import type { Optional } from '../sessions/asker.ts'
import type { History } from '../sessions/history.ts'
import type { Workspace, Write } from '../store/rows.ts'
import { DAY, MINUTE } from '../text/time.ts'
import type { Work } from '../work/account.ts'
import { shortId } from '../work/ids.ts'
import { hasRole, isTimeOfWrite, SAME_MOMENT_MS } from '../work/transcript.ts'
import { isEdit, isRequest } from '../work/turns.ts'
import type { PointerRequest } from './request.ts'

/** A chat may continue this long after a handoff, for a final answer or a "thanks", and the handoff stays fresh. */
const GRACE_MS = 5 * MINUTE
/** We assume that a commit contains the file's last write before it, if that write is at most this much older. */
const COMMIT_DELAY_MS = DAY
const NAMED_AS_HANDOFF = /(?:hand[-_ ]?o(?:ff|ver)|交接).*\.(?:md|markdown|txt)$/i
const BEST_FIRST: HandoffStanding[] = ['fresh', 'stale', 'unsure']

export interface Handoff {
  path: string
  time: number
  standing: HandoffStanding
}

/** What a search for a handoff needs. The reasons why files were skipped are added to `problems`. */
export interface HandoffSearch {
  request: PointerRequest
  optional: Optional
  /** The files that `handoffPaths` matches in the new chat's own workspace. */
  filesHere: HandoffFiles | undefined
  gate: HandoffGate
  problems: Phrase[]
}

interface DatedFile extends HandoffFile {
  /** When the file last changed. */
  time: number
  /** False if git gave no answer. The file may then be older than `time` says. */
  isDated: boolean
  /** The last write of the file by a known chat, if any. Forks copy their parent's log, so there may be several. */
  writes: Write[]
}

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

/** The path of a file named like a handoff, in any folder, that the chats wrote in their last turn that had edits. */
function ownHandoffPath({ sessions, turns }: Work): string | undefined {
  const lastEditingAt = turns.findLast(({ edit }) => edit)?.prompt.at ?? Infinity
  return sessions.flatMap(({ entries, cwd }) =>
    entries
      .filter(hasRole('file'))
      .filter(({ text, at }) => at >= lastEditingAt && NAMED_AS_HANDOFF.test(text))
      .map(({ text }) => resolve(cwd, text))
      .reverse(),
  )[0]
}

/**
 * Finds out when each file last changed, and who wrote it. Files from an earlier list in `lists` come first, and then
 * the newer ones. A file that is more than `handoffMaxAgeDays` older than `newAt` is left out.
 */
async function datedFiles(
  { request, optional, gate, problems }: HandoffSearch,
  folder: Workspace,
  lists: readonly HandoffFile[][],
  history: History,
  newAt: number,
): Promise<DatedFile[]> {
  const { handoffMaxAgeDays } = request.settings
  const oldest = Math.min(newAt, request.clock.now) - Math.max(GRACE_MS, handoffMaxAgeDays * DAY)
  const files = lists.flat()
  const since = Math.min(...files.map(({ stats }) => stats.mtimeMs).filter((time) => time >= oldest))
  await optional('who wrote the handoff', (signal) => history.readChangedSince(since - SAME_MOMENT_MS, signal))

  // A git checkout resets modification times. So if no known write matches a file's time, we ask git for its date.
  const isExplained = (file: HandoffFile): boolean =>
    [...history.writesOf(file.real), ...signedBy(file, history)].some((write) =>
      isTimeOfWrite(write, file.stats.mtimeMs),
    )
  const unexplained = files.filter((file) => !isAbsolute(file.path) && !isExplained(file))
  const root = folder.cwd
  const sizes = new Map(unexplained.map(({ path, stats }) => [path, Math.min(stats.size, 4 * MIB)]))
  const read = (path: string): Promise<Buffer> => readStart(join(root, path), sizes.get(path) ?? 0)
  const commits =
    sizes.size > 0 ? await optional('git', (signal) => commitDates(root, [...sizes.keys()], read, signal)) : new Map()

  const dated = (file: HandoffFile): DatedFile | [] => {
    // The logs that we have just read may show that the file's writer used an excluded folder.
    if (gate.wasWrittenByHidden(file)) return (problems.push(HANDOFF_TEXT.byPrivateChat(file.path)), [])
    const committed: number = commits?.get(file.path) ?? Infinity
    const time = file.stats.mtimeMs > committed + SAME_MOMENT_MS ? committed : file.stats.mtimeMs
    if (time < oldest) return (problems.push(HANDOFF_TEXT.tooOld(file.path, handoffMaxAgeDays)), [])
    const isDated = commits !== undefined || !sizes.has(file.path)
    return { ...file, time, isDated, writes: writesOfVersion(file, time, folder, history) }
  }
  return lists.flatMap((list) => list.flatMap(dated).sort((a, b) => b.time - a.time))
}

/**
 * Returns the writer that the file itself names: in our signature, or by a session id if another tool wrote the file.
 * An id that matches no session on this machine is ignored.
 */
function signedBy({ signature, ids }: HandoffFile, history: History): Write[] {
  const writer = (signature ? [signature.writer] : ids).find((id) => id && history.knowsShortId(id))
  const at = signature?.at ?? 0
  return writer ? [{ writer, since: at, at, isForUser: true }] : []
}

/** Finds who made the version of the file that dates from `time`. The most direct evidence is tried first. */
function writesOfVersion(file: HandoffFile, time: number, folder: Workspace, history: History): Write[] {
  const [logged, signed] = [history.writesOf(file.real), signedBy(file, history)]
  const isDatedByCommit = time < file.stats.mtimeMs
  // A formatter or `git stash` changes a file's time, but the file still belongs to the chat that last wrote it. That
  // chat is not the writer if the file has a later signature, or comes from a commit that matches no logged write.
  const earlier = isDatedByCommit ? [] : logged.filter(({ at }) => at >= (file.signature?.at ?? 0))
  const writes = [
    [...logged, ...signed].filter((write) => isTimeOfWrite(write, time, isDatedByCommit ? COMMIT_DELAY_MS : undefined)),
    history.writesOf(folder.real).filter((write) => isTimeOfWrite(write, time)),
    [...earlier, ...signed],
  ].find((found) => found.length > 0)
  return writes?.filter(({ at }) => writes.every((other) => other.at <= at)) ?? []
}

/** Rates a handoff file as fresh, stale or unsure for `work`. Undefined if the file belongs to other work. */
function judge(file: DatedFile, work: Work, isLatest: boolean, now: number): Handoff | undefined {
  const { path, time, isDated, writes, signature } = file
  const writeBy = ({ id }: { id: string }): Write | undefined => writes.find(({ writer }) => writer === shortId(id))
  const owner = work.sessions.find(writeBy)
  if (writes.length > 0 ? !owner : !isLatest) return undefined

  const write = owner && writeBy(owner)
  // The file may not describe this work if it was written for a schedule or someone else, or signed by a teammate.
  if (write ? !write.isForUser : signature?.writer) return { path, time, standing: 'unsure' }
  if (write && isTimeOfWrite(write, time)) {
    // An earlier chat in the chain does not know what the later chats did, even if it writes its handoff after them.
    const knownUntil = owner.id === work.id ? write.at : Math.min(write.at, owner.activeAt)
    return { path, time: write.at, standing: wentOnAfter(work, knownUntil, now) ? 'stale' : 'fresh' }
  }
  // No log records the file's last change, so only its time can connect it with the end of the work.
  // A file outside `handoffPaths` may be in another workspace, where another chat may have changed it.
  const isAtEnd = isLatest && !file.isUnlisted && isDated && time <= now + GRACE_MS && !wentOnAfter(work, time, now)
  return { path, time, standing: isAtEnd ? 'fresh' : 'unsure' }
}

/**
 * Returns the best handoff of `work`, from the first of `folders` that has one. The last folder is the work's own
 * workspace. The path is absolute unless the file is in the new chat's workspace.
 */
export async function handoffOf(
  search: HandoffSearch,
  work: Work,
  folders: readonly Workspace[],
  listed: History,
): Promise<Handoff | undefined> {
  const { request, filesHere, gate, problems } = search
  const { here, settings, clock } = request
  const ownPath = ownHandoffPath(work)
  for (const folder of folders) {
    const { cwd, real } = folder
    const files = real === here.real ? filesHere : await findHandoffs(cwd, settings.handoffPaths, gate)
    const lists = [ownPath ? await handoffAt(cwd, ownPath, gate) : [], ...(files?.byEntry ?? [])]
    problems.push(...(files?.problems ?? []))
    if (lists.flat().length === 0) continue

    const history = await listed.ofFolders([folder, folders.at(-1)!])
    const isLatest = await history.isLatest(work)
    const handoffs = (await datedFiles(search, folder, lists, history, work.activeAt)).flatMap(
      (file) => judge(file, work, isLatest, clock.now) ?? (problems.push(HANDOFF_TEXT.ofOtherWork(file.path)), []),
    )
    const [best] = BEST_FIRST.flatMap((wanted) => handoffs.filter(({ standing }) => standing === wanted))
    if (best) return real === here.real ? best : { ...best, path: resolve(cwd, best.path) }
  }
  return undefined
}

/**
 * Returns the handoff for a workspace that has no chat to continue, such as a fresh clone. It skips a file that a known
 * chat wrote, or that a hidden chat may have written. `time` is undefined if the file's age is unknown.
 */
export async function handoffWithoutChat(
  search: HandoffSearch,
  listed: History,
): Promise<{ path: string; time: number | undefined } | undefined> {
  const { request, filesHere, problems } = search
  problems.push(...(filesHere?.problems ?? []))
  if (!filesHere?.byEntry.flat()[0]) return undefined
  const history = await listed.ofFolders([request.here])
  const file = (await datedFiles(search, request.here, filesHere.byEntry, history, request.clock.now)).find(
    ({ path, real, time, writes }) => {
      // A signature by another workspace's chat is not enough, because git may have copied the signed file here.
      const wroteHere = ({ writer }: Write): boolean =>
        history.idsNamedBy(writer).length > 0 || history.writesOf(real).some((write) => write.writer === writer)
      const isOwned =
        writes.some(wroteHere) ||
        history.hidden.some(({ log }) => (log.modifiedAt ?? Infinity) >= time - SAME_MOMENT_MS)
      if (isOwned) problems.push(HANDOFF_TEXT.ofOtherWork(path))
      return !isOwned
    },
  )
  return file && { path: file.path, time: file.isDated ? file.time : file.signature?.at || undefined }
}
