/** Finds the session that a user wants hidden. It may be in any workspace, and its log may be gone. */
import type { Catalogue } from '../catalogue/catalogue.ts'
import { markFor } from '../catalogue/forks.ts'
import type { Log } from '../catalogue/log-source.ts'
import { markOf, privateIds, type PrivateMark } from '../files/private-marks.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import { storedSessionIds } from '../store/sessions.ts'
import { idsNamedBy } from '../work/ids.ts'
import type { Transcript } from '../work/transcript.ts'

export interface Hideable {
  id: string
  /** Undefined if the session's log cannot be read. */
  cwd?: string | undefined
  mark: PrivateMark
}

export const hideableOf = (transcript: Transcript): Hideable => ({ ...transcript.header, mark: markFor(transcript) })

async function everyLog({ source }: Catalogue): Promise<Map<string, Log>> {
  const directories = source.directories()
  const logs = new Map<string, Log>(source.unsaved().map(({ id }) => [id, { id, revision: null }]))
  for (const directory of await directories.list())
    for (const log of (await directories.logsIn(directory)).logs) logs.set(log.id, log)
  return logs
}

/** Maps each parent session's id to the log of one of its forks. A fork still has the text of a deleted parent. */
async function forksByParent({ source }: Catalogue, logs: Iterable<Log>): Promise<Map<string, Log>> {
  const forks = new Map<string, Log>()
  for (const log of logs) {
    const header = await source
      .directories()
      .headerOf(log)
      .catch(() => undefined)
    if (header?.parentSession && !header.origin) forks.set(header.parentSession, log)
    await yieldIfDue()
  }
  return forks
}

/** Gives the ids that match `typed`. For one of them, `describe` gives the data that is needed to hide the session. */
export async function findHideable(
  catalogue: Catalogue,
  typed: string,
): Promise<{ ids: string[]; describe(id: string): Promise<Hideable> }> {
  const { source, store } = catalogue
  const logs = await everyLog(catalogue)
  const known = idsNamedBy(typed, [...logs.keys(), ...privateIds(), ...(store.read(storedSessionIds) ?? [])])
  const hasLog = known.some((id) => logs.has(id))
  const forks = hasLog ? new Map<string, Log>() : await forksByParent(catalogue, logs.values())

  async function describe(id: string): Promise<Hideable> {
    const log = logs.get(id) ?? forks.get(id)
    const transcript = log && source.canRead(log) ? await source.read(log, 'ends').catch(() => undefined) : undefined
    if (!transcript) return { id, mark: markOf(id) }
    if (log!.id === id) return hideableOf(transcript)
    // We have only a fork's log. It shows when the first prompt was sent, but not which prompts the parent inherited.
    return { id, cwd: transcript.header.cwd, mark: { rootAt: transcript.promptTimes[0], ...markOf(id) } }
  }
  return { ids: idsNamedBy(typed, [...known, ...forks.keys()]), describe }
}
