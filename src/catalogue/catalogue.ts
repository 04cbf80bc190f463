/** Which sessions exist, beside what the store holds of each. */
import { createHash } from 'node:crypto'
import { dirname, resolve } from 'node:path'
import type { Faults } from '../faults.ts'
import { storePath } from '../files/home.ts'
import { comparable, realPath } from '../files/paths.ts'
import { isPrivate, markOf, markPrivate, marksReader, privateIds, wasMadeVisible } from '../files/private-marks.ts'
import { sharedExclude } from '../files/profiles.ts'
import { MIB } from '../files/read.ts'
import { checkoutAt } from '../git/repository.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import type { Kind } from '../protocol.ts'
import { finishErasing, forgetDocuments, forgetSessions, forgetWorkspace } from '../store/erasing.ts'
import type { ResolvedFolder, SessionRow, Workspace } from '../store/rows.ts'
import { IndexReader } from '../store/index-reader.ts'
import { type SessionRecord, sessionRowsIn, storedAmong, storedDigest, storedLineage } from '../store/sessions.ts'
import { Store } from '../store/store.ts'
import { isPassedOver, saveDiscoveries } from '../store/workspaces.ts'
import { type Digest, digestOf, isPartial } from '../work/digest.ts'
import { emptyTranscript, type Entry, type Header, type Transcript } from '../work/transcript.ts'
import type { Excluded } from './exclusion.ts'
import { ancestryOf, hiddenSince, isFork, markFor, wasForkedFromPrivate, withoutInherited } from './forks.ts'
import { Gate } from './gate.ts'
import type { Log, LogSource, ReadExtent } from './log-source.ts'
import { Workspaces } from './workspaces.ts'

export interface CatalogueEntry {
  log: Log
  directory: string
  row: SessionRow | undefined
  /** It comes from an old listing, so only reading the log can show that it still exists. */
  unconfirmed: boolean
}

export interface Scan {
  entries: CatalogueEntry[]
  /** Private sessions, and those that used an excluded folder. */
  hidden: CatalogueEntry[]
}

/** A session as it may be served, and the record to store of it. */
export interface Admitted {
  transcript: Transcript
  record: SessionRecord
}

export interface CatalogueOptions {
  /** The opener's own `exclude`. That of every other profile is added to it. */
  exclude?: readonly string[]
  profile?: string | undefined
  /** Nobody could search what the worker indexed in memory. Where the plugin has never run, no file is left behind. */
  store?: 'file' | 'memory' | 'file or memory'
}

/** Whether the row still says all that the log does. */
export const isCurrent = ({ log, row }: CatalogueEntry): boolean =>
  row !== undefined && (row.cwd === null || (log.revision !== null && log.revision === row.revision))

export const isIndexed = (entry: CatalogueEntry): boolean =>
  entry.row?.indexed === 1 && (isCurrent(entry) || entry.log.revision === null)

const SUBAGENT_BYTES_FOR_POINTER = MIB

const folderAt = async (cwd: string): Promise<ResolvedFolder> => ({ cwd, real: comparable(await realPath(cwd)) })

/** DSH 0.2.1 logs a move into a worktree like a move into any folder, so only the files on disk can tell them apart. */
async function worktreeOf({ header: { cwd }, folder }: Transcript): Promise<string | undefined> {
  if (!cwd || !folder || folder === cwd) return undefined
  const [home, there] = await Promise.all([cwd, folder].map(async (path) => checkoutAt(await realPath(path))))
  return there && there.commonDir === home?.commonDir && there.top !== home.top ? there.top : undefined
}

/** The folder that a command ran in, or that a file is in. */
function folderOf(entry: Entry): string | undefined {
  if (entry.role === 'command') return entry.folder
  return entry.role === 'file' || entry.role === 'deliverable' ? dirname(entry.text) : undefined
}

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
    const hash = this.hashUnderExclude('')
    const isExcluded = await this.workspaces.excluder()
    // After `exclude` changes, the gate asks about every folder of every stored session, and most sessions use the same few.
    const answers = new Map<string, boolean>()
    const test: Excluded = (folder) => {
      const key = `${folder.cwd}\0${folder.real}`
      if (!answers.has(key)) answers.set(key, isExcluded(folder))
      return answers.get(key)!
    }
    return new Gate({ test, hash })
  }

  /** The only way to the index. Each read sees one state of it, and gives undefined if the store cannot answer. */
  async indexReader(
    cwds: readonly string[],
    only?: Kind,
  ): Promise<<T>(use: (index: IndexReader) => T) => T | undefined> {
    const gate = await this.gate()
    return (use) => this.store.snapshot((sql) => use(new IndexReader(sql, cwds, gate.barredDocuments(sql), only)))
  }

  /** Every log that may be of these workspaces. Sessions whose log is gone are noted for `tidy`. */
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
        if (marked.has(id) || (!entry.row && this.#wasExcluded(id))) hidden.push(entry)
        // Where letter case does not count, two directories can be one folder.
        else if (!entries.get(id)?.row) entries.set(id, entry)
      }
    }
    return { entries: [...entries.values()], hidden }
  }

  async #entriesIn(directory: string, signal: AbortSignal | undefined): Promise<CatalogueEntry[]> {
    const directories = this.source.directories()
    // Rows before logs: the other way round, a session that another process adds in between would look deleted.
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
      // An old listing may just not have it yet. Reading it will tell.
      else {
        logs.set(id, { id, revision: null })
        row.indexed = 0
      }
    }
    return Array.from(logs.values(), (log) => ({ log, directory, row: rows.get(log.id), unconfirmed: stale }))
  }

  /** Stands for a name that is excluded, and changes with `exclude`, so that what was passed over gets another look. */
  hashUnderExclude(name: string): string {
    return createHash('sha1')
      .update([name, ...this.workspaces.exclude].join('\0'))
      .digest('base64')
  }

  #wasExcluded(id: string): boolean {
    const isSet = this.workspaces.exclude.length > 0
    return isSet && this.store.read((sql) => isPassedOver(sql, this.hashUnderExclude(id))) === true
  }

  async storedDigest(id: string): Promise<Digest | undefined> {
    const gate = await this.gate()
    const digest = this.store.snapshot((sql) =>
      gate.mayServe({ id, lineage: storedLineage(sql, id) }) ? storedDigest(sql, id) : undefined,
    )
    return digest && (await this.workspaces.get(digest.cwd)) && digest
  }

  /** The log's header, if that alone shows that the log is never served. Then no more of it may be read. */
  async headerIfUnserved(log: Log): Promise<Header | undefined> {
    const header = await this.source.directories().headerOf(log)
    const served = !header || (!header.origin && header.cwd && (await this.workspaces.get(header.cwd)))
    return served ? undefined : header
  }

  /**
   * Adds the session's worktree, and its subagents' edits from up to `maxBytes` of their logs. Removes what it did in
   * an excluded folder, and what it took over from a private session.
   */
  async complete(read: Transcript, maxBytes = Infinity): Promise<Transcript & { hiddenSince: number | null }> {
    const merged = (read.delegated && (await this.source.directories().withSubagentEdits?.(read, maxBytes))) || read
    const entries = await this.#entriesNotExcluded(merged)
    const whole = { ...merged, entries, movedTo: read.movedTo ?? (await worktreeOf(read)) }
    const since = hiddenSince(ancestryOf(read), marksReader())
    return { ...(since === null ? whole : withoutInherited(whole, since)), hiddenSince: since }
  }

  /** The gate hides all of a session that used an excluded folder. This is for the notes that such a chat saves itself. */
  async #entriesNotExcluded({ entries, header: { cwd = '' } }: Transcript): Promise<Entry[]> {
    if (this.workspaces.exclude.length === 0) return entries
    const isExcluded = await this.workspaces.excluder()
    const excluded = new Set<string | undefined>()
    for (const folder of new Set(entries.map(folderOf)))
      if (folder && isExcluded(await folderAt(resolve(cwd, folder)))) excluded.add(folder)
    return entries.filter((entry) => !excluded.has(folderOf(entry)))
  }

  /** Reads a log and passes it through the gate. With `exclude` set it is read whole, since any part may be excluded. */
  async read(log: Log, wanted: ReadExtent): Promise<Admitted | undefined> {
    const extent = this.workspaces.exclude.length > 0 ? 'whole' : wanted
    const unserved = await this.headerIfUnserved(log)
    const transcript = unserved ? emptyTranscript(unserved) : await this.source.read(log, extent)
    return transcript ? this.admit(transcript, log, extent) : void this.noteDeleted(log.id)
  }

  /**
   * Marks a session that must start private: a fork of a private one, or one whose private run could not write the mark.
   * It also completes a mark that was made before the session had a prompt. Returns whether the session is private.
   */
  async #updateMark(transcript: Transcript): Promise<boolean> {
    const { id, origin } = transcript.header
    const startsPrivate = transcript.ranPrivately || wasForkedFromPrivate(ancestryOf(transcript), marksReader())
    if (!isPrivate(id) && (origin || !startsPrivate || wasMadeVisible(id))) return false
    const [mark, stored] = [markFor(transcript), markOf(id)]
    if (!isPrivate(id) || mark.rootAt !== stored.rootAt || mark.ownPromptAt !== stored.ownPromptAt)
      await this.faults.guard('private mark', () => markPrivate(id, { ...mark, markedAt: mark.createdAt }))
    return true
  }

  /** Undefined if the gate does not let the session be stored or served. */
  async admit(read: Transcript, log: Log, extent: ReadExtent = 'whole'): Promise<Admitted | undefined> {
    const { id, cwd, origin, createdAt = 0 } = read.header
    if (await this.#updateMark(read)) return void this.noteDeleted(id)
    const workspace = cwd ? await this.workspaces.get(cwd) : undefined
    // Any of its subagents may have been in an excluded folder.
    const budget = extent === 'whole' || this.workspaces.exclude.length > 0 ? Infinity : SUBAGENT_BYTES_FOR_POINTER
    const transcript = await this.complete(read, budget)
    const visited = await Promise.all(transcript.visited.map(folderAt))
    if (!workspace || visited.some(await this.workspaces.excluder())) {
      // What was stored before it moved there goes too.
      this.noteDeleted(id)
      return void (await this.store.write((sql) => saveDiscoveries(sql, [this.hashUnderExclude(id)], true)))
    }
    const ancestry = ancestryOf(read)
    const lineage = {
      ...ancestry,
      isFork: isFork(ancestry),
      visited,
      hiddenSince: transcript.hiddenSince,
      isPartial: isPartial(transcript) || (read.delegated === true && budget < Infinity),
    }
    const record = {
      id,
      workspace,
      createdAt,
      revision: log.revision,
      digest: digestOf(transcript),
      directory: this.source.directories().directoryOf(workspace.cwd),
      cwd: origin ? null : workspace.cwd,
      lineage: !origin && (lineage.isFork || lineage.isPartial || visited.length > 0) ? lineage : undefined,
    }
    return (await this.gate()).mayServe(record) ? { transcript, record } : undefined
  }

  noteDeleted(id: string): void {
    this.#deleted.add(id)
  }

  /** Erases what is deleted or barred. Whatever is left, the next process to call this finishes. Returns whether nothing is. */
  async tidy(how?: 'wholly'): Promise<boolean> {
    const { store, workspaces } = this
    // A typo in the settings must not cost the whole index.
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
