/** Which sessions exist, beside what the store holds of each. */
import type { Faults } from '../faults.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import { forgetSessions } from '../store/erasing.ts'
import type { SessionRow, Workspace } from '../store/rows.ts'
import { type SessionRecord, sessionRowsIn } from '../store/sessions.ts'
import type { Store } from '../store/store.ts'
import type { Header } from '../work/transcript.ts'
import type { DigestedLog } from './digested-log.ts'
import type { KnownLogs, Log, LogDirectories, LogSource } from './log-source.ts'
import { isPrivate, privateIds } from './privacy.ts'
import type { Workspaces } from './workspaces.ts'

/** A quick scan looks more closely at this many of the latest sessions. */
const RECENT_SESSIONS = 50

export interface CatalogueEntry {
  log: Log
  row: SessionRow | undefined
  /** It comes from an old listing, so only reading the log can show that it still exists. */
  unconfirmed: boolean
}

/** Whether the row still says all that the log does. */
export const isCurrent = ({ log, row }: CatalogueEntry): boolean =>
  row !== undefined && (row.cwd === null || (log.revision !== null && log.revision === row.revision))

export const isIndexed = (entry: CatalogueEntry): boolean =>
  entry.row?.indexed === 1 && (isCurrent(entry) || entry.log.revision === null)

export interface ScanOptions {
  signal?: AbortSignal | undefined
  /**
   * `hurried` stats an old session's known file without listing its folder, so it may miss a file of a later format.
   * `trusting` does that for the latest too, and takes an old session that is indexed to be unchanged.
   */
  quick?: 'hurried' | 'trusting' | undefined
}

function knownLogs(rows: ReadonlyMap<string, SessionRow>, quick: ScanOptions['quick']): KnownLogs {
  const times = Float64Array.from(rows.values(), ({ promptAt }) => promptAt ?? 0).sort()
  const lastOld = times.at(-RECENT_SESSIONS - 1) ?? -Infinity
  return (id) => {
    const row = rows.get(id)
    const isOld = (row?.promptAt ?? 0) <= lastOld
    if (!row || (!isOld && quick === 'hurried')) return undefined
    return { revision: row.revision, isTrusted: isOld && quick === 'trusting' && row.indexed === 1 }
  }
}

export class Catalogue {
  readonly store: Store
  readonly workspaces: Workspaces
  readonly source: LogSource
  readonly faults: Faults
  /** Sessions of excluded workspaces that share a directory with others. Each with the patterns of the time. Not even their ids are stored. */
  readonly #excluded = new Map<string, readonly string[]>()
  readonly #deleted = new Set<string>()

  constructor(store: Store, workspaces: Workspaces, source: LogSource, faults: Faults) {
    this.store = store
    this.workspaces = workspaces
    this.source = source
    this.faults = faults
  }

  /** Every log that may be of these workspaces. Sessions whose log is gone are noted for `forgetDeleted`. */
  async scan(workspaces: readonly Workspace[], options: ScanOptions = {}): Promise<CatalogueEntry[]> {
    const directories = this.source.directories()
    const entries = new Map<string, CatalogueEntry>()
    const hidden = new Set(privateIds())
    for (const directory of new Set(workspaces.map(({ cwd }) => directories.directoryOf(cwd)))) {
      if (entries.size > 0) await yieldIfDue(options.signal)
      for (const entry of await this.#entriesIn(directories, directory, options)) {
        const { id } = entry.log
        if (hidden.has(id) && entry.row) this.noteDeleted(id)
        // Where letter case does not count, two directories can be one folder.
        if (!hidden.has(id) && this.#excluded.get(id) !== this.workspaces.exclude && !entries.get(id)?.row)
          entries.set(id, entry)
      }
    }
    return [...entries.values()]
  }

  async #entriesIn(
    directories: LogDirectories,
    directory: string,
    { signal, quick }: ScanOptions,
  ): Promise<CatalogueEntry[]> {
    // Rows before logs: the other way round, a session that another process adds in between would look deleted.
    const rows = new Map(this.store.read((sql) => sessionRowsIn(sql, directory))?.map((row) => [row.id, row]))
    const { logs: listed, stale } = await directories.logsIn(directory, signal, quick && knownLogs(rows, quick))
    const logs = new Map(listed.map((log) => [log.id, log]))
    for (const { id, cwd } of this.source.unsaved()) {
      if (cwd && directories.directoryOf(cwd) === directory)
        logs.set(id, { ...logs.get(id), id, revision: null, modifiedAt: Infinity })
    }
    for (const [id, row] of rows) {
      if (logs.has(id)) continue
      if (!stale) this.noteDeleted(id)
      // An old listing may just not have it yet. Reading it will tell.
      else {
        logs.set(id, { id, revision: null })
        row.indexed = 0
      }
    }
    return Array.from(logs.values(), (log) => ({ log, row: rows.get(log.id), unconfirmed: stale }))
  }

  noteDeleted(id: string): void {
    this.#deleted.add(id)
  }

  async forgetDeleted(): Promise<void> {
    const ids = [...this.#deleted]
    this.#deleted.clear()
    await forgetSessions(this.store, ids)
  }

  /** The log's header, if that alone shows that the log is never served. Then no more of it may be read. */
  async headerIfUnserved(log: Log): Promise<Header | undefined> {
    const header = await this.source.directories().headerOf(log)
    const served = !header || (!header.origin && header.cwd && (await this.workspaces.get(header.cwd)))
    return served ? undefined : header
  }

  /** What to store of a session as of `log`. Undefined if it is private, has no workspace, or has worked in an excluded one. */
  async recordOf({ header, digest }: DigestedLog, log: Log): Promise<WorkspaceRecord | undefined> {
    const { id, cwd, origin, createdAt = 0 } = header
    if (isPrivate(id)) return undefined
    const workspace = cwd ? await this.workspaces.get(cwd) : undefined
    if (!workspace) return void this.#excluded.set(id, this.workspaces.exclude)
    if (digest && (await this.workspaces.excludesAny(digest.visited))) {
      // What was stored before it moved there goes too.
      this.noteDeleted(id)
      return void this.#excluded.set(id, this.workspaces.exclude)
    }
    const directory = this.source.directories().directoryOf(workspace.cwd)
    const promptAt = digest?.promptAt ?? null
    return {
      workspace,
      directory,
      id,
      cwd: origin ? null : workspace.cwd,
      ranIn: workspace.cwd,
      revision: log.revision,
      promptAt,
      createdAt,
      digest,
    }
  }
}

export interface WorkspaceRecord extends SessionRecord {
  workspace: Workspace
}
