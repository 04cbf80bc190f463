/** A subagent's edits count for the chat that started it. Only the header of its own log says whose it is. */
import { type Log, MTIME_GRAIN_MS } from '../catalogue/log-source.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import { type Entry, hasRole, type Header, type Transcript } from '../work/transcript.ts'
import { readHeader, readWhole } from './read.ts'

type Trace = Pick<Transcript, 'entries' | 'visited' | 'delegated' | 'header'>

function mergedByTime(entries: readonly Entry[], edits: readonly Entry[]): Entry[] {
  const waiting = edits.toSorted((a, b) => b.at - a.at)
  const merged: Entry[] = []
  for (const entry of entries) {
    while (waiting.length > 0 && waiting.at(-1)!.at < entry.at) merged.push(waiting.pop()!)
    merged.push(entry)
  }
  return [...merged, ...waiting.reverse()]
}

export class Subagents {
  /** By log id: the session that started it, if it is a subagent's. A header never changes. */
  readonly #parents = new Map<string, string | undefined>()
  readonly #traces = new Map<string, Trace & { revision: string | null }>()

  /** `logs` are those beside the chat's own. The latest of its subagents' are read, up to `maxBytes` of them. */
  async withEdits(transcript: Transcript, logs: readonly Log[], maxBytes: number): Promise<Transcript> {
    const traces: Trace[] = []
    const parents = [transcript.header]
    for (const parent of parents) {
      for (const log of await this.#logsOf(parent, logs)) {
        if ((maxBytes -= log.file!.size) < 0) break
        const trace = await this.#traceOf(log).catch(() => undefined)
        if (trace && traces.push(trace) && trace.delegated && !parents.includes(trace.header))
          parents.push(trace.header)
      }
    }
    const edits = traces.flatMap(({ entries }) => entries)
    const visited = new Set([transcript, ...traces].flatMap((each) => each.visited))
    return { ...transcript, entries: mergedByTime(transcript.entries, edits), visited: [...visited] }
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

  async #traceOf({ id, file, revision }: Log): Promise<Trace> {
    if (this.#traces.get(id)?.revision !== revision) {
      const { entries, visited, delegated, header } = await readWhole(file!.path, id)
      // A forked subagent's log starts with its parent's events.
      const own = entries.filter(hasRole('file')).filter(({ at }) => at >= (header.createdAt ?? 0))
      this.#traces.set(id, { entries: own, visited, header, revision, ...(delegated && { delegated }) })
    }
    return this.#traces.get(id)!
  }
}
