/** Adds the edits of subagents to the chat that started them. The header of a subagent's log names that chat. */
import { type Log, MTIME_GRAIN_MS } from '../catalogue/log-source.ts'
import { allWritesIn } from '../catalogue/writes.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import { type Entry, hasRole, type Header, type Transcript } from '../work/transcript.ts'
import { readHeader, readWhole } from './read.ts'

type SubagentWork = Pick<Transcript, 'entries' | 'otherWrites' | 'visited' | 'delegated' | 'header'>

function mergedByTime(entries: readonly Entry[], edits: readonly Entry[]): Entry[] {
  const waiting = edits.toSorted((a, b) => b.at - a.at)
  const merged: Entry[] = []
  for (const entry of entries) {
    while (waiting.length > 0 && waiting.at(-1)!.at < entry.at) merged.push(waiting.pop()!)
    merged.push(entry)
  }
  return [...merged, ...waiting.reverse()]
}

/** True if the last turn that began before `time` was for the DSH user, and not for a schedule or another person. */
function servesUserAt({ promptTimes, otherWrites }: Transcript, time: number): boolean {
  const promptAt = promptTimes.findLast((at) => at <= time) ?? -Infinity
  return !otherWrites.some(({ isForUser, since }) => !isForUser && since > promptAt && since <= time)
}

export class Subagents {
  /** Maps a log's id to its parent session, or to undefined if it is not a subagent's log. A header never changes. */
  readonly #parents = new Map<string, string | undefined>()
  readonly #works = new Map<string, SubagentWork & { revision: string | null }>()

  /**
   * Returns the transcript with its subagents' edits added. It reads up to `maxBytes` of their logs, latest first.
   * `logs` are all the logs in the same directory as the chat's log.
   */
  async withEdits(transcript: Transcript, logs: readonly Log[], maxBytes: number): Promise<Transcript> {
    const works: SubagentWork[] = []
    const parents = [transcript.header]
    for (const parent of parents) {
      for (const log of await this.#logsOf(parent, logs)) {
        if ((maxBytes -= log.file!.size) < 0) break
        const work = await this.#workOf(log).catch(() => undefined)
        if (work && works.push(work) && work.delegated && !parents.includes(work.header)) parents.push(work.header)
      }
    }
    const edits = works.flatMap(({ entries }) => entries)
    const visited = new Set([transcript, ...works].flatMap((each) => each.visited))
    const writes = works
      .flatMap(({ otherWrites }) => otherWrites)
      .map((write) => ({ ...write, isForUser: servesUserAt(transcript, write.since) }))
      .filter(({ isFolder, isForUser }) => !isFolder || !isForUser)
    const otherWrites = [...transcript.otherWrites, ...writes]
    return { ...transcript, entries: mergedByTime(transcript.entries, edits), otherWrites, visited: [...visited] }
  }

  async #logsOf({ id: parent, createdAt = 0 }: Header, logs: readonly Log[]): Promise<Log[]> {
    const later = logs.filter(({ file, modifiedAt = 0 }) => file?.known && modifiedAt + MTIME_GRAIN_MS >= createdAt)
    for (const { id, file } of later.filter((log) => !this.#parents.has(log.id))) {
      const header = await readHeader(file!.path, id).catch(() => undefined)
      if (header) this.#parents.set(id, header.origin === 'subagent' ? header.parentSession : undefined)
      await yieldIfDue()
    }
    return later.filter(({ id }) => this.#parents.get(id) === parent).sort((a, b) => b.modifiedAt! - a.modifiedAt!)
  }

  async #workOf({ id, file, revision }: Log): Promise<SubagentWork> {
    if (this.#works.get(id)?.revision !== revision) {
      const read = await readWhole(file!.path, id)
      const { visited, delegated, header } = read
      // A forked subagent's log starts with its parent's events.
      const isOwn = ({ at }: { at: number }): boolean => at >= (header.createdAt ?? 0)
      const entries = read.entries.filter(hasRole('file')).filter(isOwn)
      const otherWrites = allWritesIn(read).filter((write) => isOwn(write) && !write.isFolder)
      // A script may change any file while the subagent runs. That matters only if a schedule started the subagent.
      otherWrites.push({ path: '.', isFolder: true, since: header.createdAt ?? 0, at: read.activeAt, isForUser: false })
      this.#works.set(id, { entries, otherWrites, visited, header, revision, ...(delegated && { delegated }) })
    }
    return this.#works.get(id)!
  }
}
