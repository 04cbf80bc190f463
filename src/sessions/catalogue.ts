/** Keeps the store true to the host's logs, reading as few of them as it can. */
import type { Faults } from '../faults.ts'
import { abortable } from '../platform/deadlines.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import type { Digest, SessionRow, Workspace } from '../store/rows.ts'
import type { Store } from '../store/store.ts'
import { digestOf } from './digest.ts'
import { shortId } from './ids.ts'
import { type Log, type LogSource, SMALL_LOG_BYTES } from './log-source.ts'
import { emptyTranscript, type Transcript } from './transcript.ts'
import type { Workspaces } from './workspaces.ts'

const TIDY_AFTER_MS = 100

/** A log that exists, beside what we stored of it. */
export interface CatalogueEntry {
  directory: string
  log: Log
  row: SessionRow | undefined
  /** Only reading the log can show that it still exists. */
  unconfirmed: boolean
}

export interface LoadedSession {
  workspace: Workspace
  log: Log
  digest: Digest
  transcript: Transcript
  /** Settles once the digest is in the store, or cannot be. A first step does not wait for that. */
  saved: Promise<void>
}

/** Whether the row still says all that the log does. */
export const isCurrent = ({ log, row }: CatalogueEntry): boolean =>
  row !== undefined && (row.cwd === null || (log.revision !== null && log.revision === row.revision))

export const isIndexed = (entry: CatalogueEntry): boolean =>
  entry.row?.indexed === 1 && (isCurrent(entry) || entry.log.revision === null)

export class Catalogue {
  readonly store: Store
  readonly workspaces: Workspaces
  readonly source: LogSource
  readonly faults: Faults
  /** Sessions of excluded workspaces that share a directory with others. Not even their ids are stored. */
  readonly #barred = new Set<string>()
  readonly #chores: (() => Promise<unknown>)[] = []
  #choreTimer: NodeJS.Timeout | undefined
  #tidying: Promise<unknown> = Promise.resolve()

  constructor(store: Store, workspaces: Workspaces, source: LogSource, faults: Faults) {
    this.store = store
    this.workspaces = workspaces
    this.source = source
    this.faults = faults
  }

  /** Every log that may be of these workspaces. Sessions whose log is gone are forgotten. */
  async scan(workspaces: readonly Workspace[], signal: AbortSignal): Promise<CatalogueEntry[]> {
    const directories = this.source.directories()
    const entries = new Map<string, CatalogueEntry>()
    for (const directory of new Set(workspaces.map(({ cwd }) => directories.directoryOf(cwd)))) {
      if (entries.size > 0) await yieldIfDue(signal)
      // Rows before logs: the other way round, a session that another process adds in between would look deleted.
      const rows = new Map(this.store.sessions(directory).map((row) => [row.id, row]))
      const { logs: listed, stale } = await directories.logsOn(directory, signal)
      const logs = new Map(listed.map((log) => [log.id, log]))
      for (const { id, cwd } of this.source.unsaved()) {
        if (cwd && directories.directoryOf(cwd) === directory)
          logs.set(id, { ...logs.get(id), id, revision: null, modifiedAt: Infinity })
      }
      const gone = [...rows.keys()].filter((id) => !logs.has(id))
      if (stale) {
        for (const id of gone) {
          logs.set(id, { id, revision: null, modifiedAt: Infinity })
          rows.get(id)!.indexed = 0
        }
      } else if (gone.length > 0) this.tidy(() => this.store.forgetSessions(gone))
      for (const [id, log] of logs) {
        // Where letter case does not count, two directories can be one folder.
        if (!this.#barred.has(id) && !entries.get(id)?.row)
          entries.set(id, { directory, log, row: rows.get(id), unconfirmed: stale })
      }
    }
    return [...entries.values()]
  }

  /** Reads a log and stores its digest. An unreadable log is a fault, and no reason to stop. */
  async load(
    { log }: CatalogueEntry,
    signal: AbortSignal,
    inBulk: boolean,
  ): Promise<LoadedSession | 'unreadable' | undefined> {
    let transcript: Transcript | undefined
    try {
      transcript =
        (await this.#unserved(log, signal)) ?? (await abortable(this.source.read(log, signal, inBulk), signal))
    } catch (error) {
      signal.throwIfAborted()
      this.faults.note(`session ${shortId(log.id)}`, error)
      return 'unreadable'
    }
    if (inBulk) await yieldIfDue(signal)
    return transcript ? this.record(transcript, log) : void this.tidy(() => this.store.forgetSessions([log.id]))
  }

  /** An empty transcript, if the header alone shows that the log is not to be served. Then it is never read. */
  async #unserved(log: Log, signal: AbortSignal): Promise<Transcript | undefined> {
    if ((log.size ?? 0) < SMALL_LOG_BYTES && this.workspaces.exclude.length === 0) return undefined
    const header = await this.source.peek(log, signal)
    const served = !header || (!header.origin && header.cwd && (await this.workspaces.get(header.cwd)))
    return served ? undefined : emptyTranscript(header)
  }

  /** Stores a session as of `log`. Undefined for one that is not served: blank, a subagent's, or excluded. */
  async record(transcript: Transcript, log: Log): Promise<LoadedSession | undefined> {
    const { id, cwd, origin, createdAt = 0 } = transcript.header
    const workspace = cwd ? await this.workspaces.get(cwd) : undefined
    if (!workspace) return void this.#barred.add(id)
    const digest = digestOf(transcript)
    const row = {
      id,
      cwd: origin ? null : workspace.cwd,
      revision: log.revision,
      promptAt: digest?.promptAt ?? null,
      createdAt,
    }
    const saved = this.store.saveSession(this.source.directories().directoryOf(workspace.cwd), row, digest)
    return digest && { workspace, log, digest, transcript, saved }
  }

  /** An entry's digest: from the store if that is current, else from the log, else the last one known. */
  async read(entry: CatalogueEntry, signal: AbortSignal, inBulk = false): Promise<Digest | undefined> {
    const stored = (): Digest | undefined => this.store.digest(entry.log.id)
    const current = isCurrent(entry) && !entry.unconfirmed ? stored() : undefined
    if (current) return current
    const session = await this.load(entry, signal, inBulk)
    return session === 'unreadable' ? stored() : session?.digest
  }

  /** Queues upkeep for a moment later, so that it does not run in the gaps of the step that found it. */
  tidy(work: () => Promise<unknown>): void {
    this.#chores.push(work)
    this.#choreTimer ??= setTimeout(() => void this.tidied(), TIDY_AFTER_MS).unref()
  }

  /** Starts the queued upkeep now, and settles when it is done. */
  tidied(): Promise<unknown> {
    clearTimeout(this.#choreTimer)
    this.#choreTimer = undefined
    for (const work of this.#chores.splice(0))
      this.#tidying = this.#tidying.then(() => this.faults.guard('store', work))
    return this.#tidying
  }
}
