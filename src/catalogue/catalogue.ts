/** The catalogue lists the logs that exist, and pairs each with what the store has about that session. */
import { hash } from 'node:crypto'
import type { Faults } from '../faults.ts'
import { storePath } from '../files/home.ts'
import { privateIds } from '../files/private-marks.ts'
import { sharedExclude } from '../files/profiles.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import type { Kind } from '../protocol.ts'
import { finishErasing, forgetDocuments, forgetSessions, forgetWorkspace } from '../store/erasing.ts'
import { IndexReader } from '../store/index-reader.ts'
import type { SessionRow, Workspace } from '../store/rows.ts'
import { sessionRowsIn, storedAmong, storedDigest, storedLineage } from '../store/sessions.ts'
import { Store } from '../store/store.ts'
import { isKnownToBeExcluded } from '../store/workspaces.ts'
import type { Digest } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import type { Excluded } from './exclusion.ts'
import { Gate } from './gate.ts'
import type { Log, LogSource } from './log-source.ts'
import { Workspaces } from './workspaces.ts'

export interface CatalogueEntry {
  log: Log
  directory: string
  row: SessionRow | undefined
  /** True if the entry comes from an old list of logs. The log may be gone, and only reading it can tell. */
  unconfirmed: boolean
}

export interface Scan {
  entries: CatalogueEntry[]
  /** Private sessions, and those that used an excluded folder. */
  hidden: CatalogueEntry[]
}

export interface CatalogueOptions {
  /** The caller's own `exclude` setting. The `exclude` settings of all other profiles are added to it. */
  exclude?: readonly string[]
  profile?: string | undefined
  /**
   * Where the store may live. The worker uses only the file, because nobody could search the worker's memory. If the
   * plugin has never run, the command line uses only memory, so that it leaves no file behind.
   */
  store?: 'file' | 'memory' | 'file or memory'
}

/** True if the log has not changed since its row was stored. */
export const isCurrent = ({ log, row }: CatalogueEntry): boolean =>
  row !== undefined && (row.cwd === null || (log.revision !== null && log.revision === row.revision))

export const isIndexed = (entry: CatalogueEntry): boolean =>
  entry.row?.indexed === 1 && (isCurrent(entry) || entry.log.revision === null)

/**
 * Hashes a name, because the store must not contain the name of anything excluded. The hash also depends on `exclude`.
 * So after that setting changes, the directories and sessions that were skipped are checked again.
 */
const hasherUnder =
  (exclude: readonly string[]) =>
  (name: string): string =>
    hash('sha1', [name, ...exclude].join('\0'), 'base64')

export class Catalogue {
  readonly store: Store
  readonly workspaces: Workspaces
  readonly source: LogSource
  readonly faults: Faults
  readonly #deleted = new Set<string>()

  static open(source: LogSource, faults: Faults, options: CatalogueOptions): Catalogue {
    const { exclude = [], profile, store = 'file or memory' } = options
    const opened = new Store(store === 'memory' ? undefined : storePath(), faults, { mayUseMemory: store !== 'file' })
    return new Catalogue(opened, new Workspaces(opened, sharedExclude(exclude, profile)), source, faults)
  }

  constructor(store: Store, workspaces: Workspaces, source: LogSource, faults: Faults) {
    this.store = store
    this.workspaces = workspaces
    this.source = source
    this.faults = faults
  }

  async gate(): Promise<Gate> {
    if (this.workspaces.exclude.length === 0) return new Gate()
    // The gate keeps this version of the setting, so that its hashes match its test even if `exclude` changes.
    const hashOf = hasherUnder(this.workspaces.exclude)
    const isExcluded = await this.workspaces.excluder()
    // Cache the answers. After `exclude` changes, every session's folders are checked, and most of them are the same.
    const answers = new Map<string, boolean>()
    const test: Excluded = (folder) => {
      const key = `${folder.cwd}\0${folder.real}`
      if (!answers.has(key)) answers.set(key, isExcluded(folder))
      return answers.get(key)!
    }
    return new Gate({ test, hashOf })
  }

  /** The only way to read the index. The returned function reads one snapshot, or gives undefined if the store fails. */
  async indexReader(
    cwds: readonly string[],
    only?: Kind,
  ): Promise<<T>(use: (index: IndexReader) => T) => T | undefined> {
    const gate = await this.gate()
    return (use) => this.store.snapshot((sql) => use(new IndexReader(sql, cwds, gate.barredDocuments(sql), only)))
  }

  /** Lists every log that may belong to these workspaces. If a stored session's log is gone, the next `tidy` erases it. */
  async scan(workspaces: readonly Workspace[], signal?: AbortSignal): Promise<Scan> {
    const directories = this.source.directories()
    const gate = await this.gate()
    const [marked, barred] = [new Set(privateIds()), this.store.read((sql) => gate.barredSessions(sql))]
    const entries = new Map<string, CatalogueEntry>()
    const hidden: CatalogueEntry[] = []
    for (const directory of new Set(workspaces.map(({ cwd }) => directories.directoryOf(cwd)))) {
      await yieldIfDue(signal)
      for (const entry of await this.#entriesIn(directory, signal)) {
        const { id } = entry.log
        if (!barred || barred.has(id)) entry.row = undefined
        if (marked.has(id) || (!entry.row && this.wasFoundExcluded(shortId(id)))) hidden.push(entry)
        // On a file system that ignores letter case, two directory names can mean one folder.
        else if (!entries.get(id)?.row) entries.set(id, entry)
      }
    }
    return { entries: [...entries.values()], hidden }
  }

  async #entriesIn(directory: string, signal: AbortSignal | undefined): Promise<CatalogueEntry[]> {
    const directories = this.source.directories()
    // Read the rows before the logs. Otherwise a session that another process adds in between would look deleted.
    const rows = new Map(this.store.read((sql) => sessionRowsIn(sql, directory))?.map((row) => [row.id, row]))
    const { logs: listed, stale } = await directories.logsIn(directory, signal)
    const logs = new Map(listed.map((log) => [log.id, log]))
    for (const { id, cwd } of this.source.unsaved()) {
      if (cwd && directories.directoryOf(cwd) === directory)
        logs.set(id, { ...logs.get(id), id, revision: null, modifiedAt: Infinity })
    }
    for (const [id, row] of rows) {
      if (logs.has(id)) continue
      if (!stale) this.noteDeleted(id)
      // An old listing may simply not include this log yet. Reading the log will show whether it exists.
      else {
        logs.set(id, { id, revision: null })
        row.indexed = 0
      }
    }
    return Array.from(logs.values(), (log) => ({ log, directory, row: rows.get(log.id), unconfirmed: stale }))
  }

  hashUnderExclude(name: string): string {
    return hasherUnder(this.workspaces.exclude)(name)
  }

  /** True if a session or a file is recorded as excluded. `name` is the session's short id, or `versionOf` the file. */
  wasFoundExcluded(name: string): boolean {
    const isSet = this.workspaces.exclude.length > 0
    return isSet && this.store.read((sql) => isKnownToBeExcluded(sql, this.hashUnderExclude(name))) === true
  }

  /** Every log by its id, even those of excluded workspaces. */
  async everyLog(): Promise<Map<string, Log>> {
    const directories = this.source.directories()
    const logs = new Map<string, Log>(this.source.unsaved().map(({ id }) => [id, { id, revision: null }]))
    for (const directory of await directories.list())
      for (const log of (await directories.logsIn(directory)).logs) logs.set(log.id, log)
    return logs
  }

  async storedDigest(id: string): Promise<Digest | undefined> {
    const gate = await this.gate()
    const digest = this.store.snapshot((sql) =>
      gate.mayServe({ id, lineage: storedLineage(sql, id) }) ? storedDigest(sql, id) : undefined,
    )
    return digest && (await this.workspaces.get(digest.cwd)) && digest
  }

  noteDeleted(id: string): void {
    this.#deleted.add(id)
  }

  /**
   * Erases the stored text of deleted and hidden sessions, and returns whether every byte of it is gone. A large store
   * is rewritten only if `how` is `wholly`. A later call, from any process, finishes whatever is left.
   */
  async tidy(how?: 'wholly'): Promise<boolean> {
    const { store, workspaces } = this
    // A mistake in the settings excludes every folder. We then ignore `exclude`, or a typo would erase the index.
    const gate = workspaces.exclude.doubt ? new Gate() : await this.gate()
    const barred = (): string[] | undefined => store.read((sql) => storedAmong(sql, [...gate.barredSessions(sql)]))
    const deleted = [...this.#deleted]
    this.#deleted.clear()
    await forgetSessions(store, [...deleted, ...(barred() ?? [])])
    if (gate.hasExclude) await store.write((sql) => gate.rememberPassed(sql))
    await forgetDocuments(store, [...(store.read((sql) => gate.barredDocuments(sql)) ?? [])])
    for (const { cwd } of await workspaces.storedButExcluded()) await forgetWorkspace(store, cwd)
    return (await finishErasing(store, !how)) && barred()?.length === 0
  }
}
