/** Keeps the store true to the host's logs, reading as few of them as it can. */
import type { Faults } from '../faults.ts'
import { abortable, breathe } from '../waiting.ts'
import { type Digest, digestOf, shortId } from './digest.ts'
import type { Places } from './places.ts'
import { type Log, SMALL_LOG_BYTES, type Source } from './source.ts'
import type { SessionRow, Store } from './store.ts'
import { type Transcript, transcriptOf } from './transcript.ts'
import type { Place } from './workspace.ts'

const TIDY_AFTER_MS = 100

/** A log that exists, beside what we stored of it. */
export interface Entry {
  shelf: string
  log: Log
  row: SessionRow | undefined
  /** Only reading the log can show that it still exists. */
  unconfirmed: boolean
}

export interface Session {
  place: Place
  log: Log
  digest: Digest
  transcript: Transcript
  /** Settles once the digest is in the store, or cannot be. A first step does not wait for that. */
  saved: Promise<void>
}

/** Whether the row still says all that the log does. */
export const isCurrent = ({ log, row }: Entry): boolean =>
  row !== undefined && (row.cwd === null || (log.stamp !== null && log.stamp === row.stamp))

export const isIndexed = (entry: Entry): boolean =>
  entry.row?.indexed === 1 && (isCurrent(entry) || entry.log.stamp === null)

export class History {
  readonly store: Store
  readonly places: Places
  readonly source: Source
  readonly faults: Faults
  /** Sessions of excluded workspaces that share a shelf with others. Not even their ids are stored. */
  readonly #barred = new Set<string>()
  readonly #chores: (() => Promise<unknown>)[] = []
  #choreTimer: NodeJS.Timeout | undefined
  #tidying: Promise<unknown> = Promise.resolve()

  constructor(store: Store, places: Places, source: Source, faults: Faults) {
    this.store = store
    this.places = places
    this.source = source
    this.faults = faults
  }

  /** Every log that may be of these places. Sessions whose log is gone are forgotten. */
  async scan(places: readonly Place[], signal: AbortSignal): Promise<Entry[]> {
    const shelving = this.source.shelving()
    const entries = new Map<string, Entry>()
    for (const shelf of new Set(places.map(({ cwd }) => shelving.shelfOf(cwd)))) {
      if (entries.size > 0) await breathe(signal)
      // Rows before logs: the other way round, a session that another process adds in between would look deleted.
      const rows = new Map(this.store.sessions(shelf).map((row) => [row.id, row]))
      const { logs: listed, stale } = await shelving.logsOn(shelf, signal)
      const logs = new Map(listed.map((log) => [log.id, log]))
      for (const { id, cwd } of this.source.unsaved()) {
        if (cwd && shelving.shelfOf(cwd) === shelf)
          logs.set(id, { ...logs.get(id), id, stamp: null, touchedAt: Infinity })
      }
      const gone = [...rows.keys()].filter((id) => !logs.has(id))
      if (stale) {
        for (const id of gone) {
          logs.set(id, { id, stamp: null, touchedAt: Infinity })
          rows.get(id)!.indexed = 0
        }
      } else if (gone.length > 0) this.tidy(() => this.store.forgetSessions(gone))
      for (const [id, log] of logs) {
        // Where letter case does not count, two shelves can be one folder.
        if (!this.#barred.has(id) && !entries.get(id)?.row)
          entries.set(id, { shelf, log, row: rows.get(id), unconfirmed: stale })
      }
    }
    return [...entries.values()]
  }

  /** Reads a log and stores its digest. An unreadable log is a fault, and no reason to stop. */
  async load({ log }: Entry, signal: AbortSignal, inBulk: boolean): Promise<Session | 'unreadable' | undefined> {
    let transcript: Transcript | undefined
    try {
      transcript =
        (await this.#unserved(log, signal)) ?? (await abortable(this.source.read(log, signal, inBulk), signal))
    } catch (error) {
      signal.throwIfAborted()
      this.faults.note(`session ${shortId(log.id)}`, error)
      return 'unreadable'
    }
    if (inBulk) await breathe(signal)
    return transcript ? this.record(transcript, log) : void this.tidy(() => this.store.forgetSessions([log.id]))
  }

  /** An empty transcript, if the header alone shows that the log is not to be served. Then it is never read. */
  async #unserved(log: Log, signal: AbortSignal): Promise<Transcript | undefined> {
    if ((log.size ?? 0) < SMALL_LOG_BYTES && this.places.exclude.length === 0) return undefined
    const header = await this.source.peek(log, signal)
    const served = !header || (!header.origin && header.cwd && (await this.places.get(header.cwd)))
    return served ? undefined : transcriptOf(header, [])
  }

  /** Stores a session as of `log`. Undefined for one that is not served: blank, a subagent's, or excluded. */
  async record(transcript: Transcript, log: Log): Promise<Session | undefined> {
    const { id, cwd, origin, createdAt = 0 } = transcript.header
    const place = cwd ? await this.places.get(cwd) : undefined
    if (!place) return void this.#barred.add(id)
    const digest = digestOf(transcript)
    const row = { id, cwd: origin ? null : place.cwd, stamp: log.stamp, promptAt: digest?.promptAt ?? null, createdAt }
    const saved = this.store.saveSession(this.source.shelving().shelfOf(place.cwd), row, digest)
    return digest && { place, log, digest, transcript, saved }
  }

  /** An entry's digest: from the store if that is current, else from the log, else the last one known. */
  async read(entry: Entry, signal: AbortSignal, inBulk = false): Promise<Digest | undefined> {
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
