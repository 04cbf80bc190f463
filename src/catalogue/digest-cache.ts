/** Gets a session's digest from the store where that is current, and else has its log read. */
import { abortable } from '../platform/deadlines.ts'
import { saveSession, storedDigest } from '../store/sessions.ts'
import type { Digest } from '../work/digest-type.ts'
import { shortId } from '../work/ids.ts'
import { type Catalogue, type CatalogueEntry, isCurrent } from './catalogue.ts'
import type { DigestedLog } from './digested-log.ts'
import type { Log, LogFileInfo } from './log-source.ts'

/** A log this small is read whole as quickly as it is glanced at. */
const TINY_LOG_BYTES = 16 * 1024

export interface DigestReader {
  /** Undefined if there is no such session. `known` is an earlier digest of it. */
  read(log: Log, known: Digest | undefined): Promise<DigestedLog | undefined>
  /** Of a log file's start. */
  glance(id: string, file: LogFileInfo): Promise<DigestedLog>
}

/** A digest of a log's two ends knows less than an earlier one of all of it, if nothing has been said since. */
const fuller = (read: Digest | undefined, known: Digest | undefined): Digest | undefined =>
  read?.partial && known?.activeAt === read.activeAt
    ? { ...known, title: read.title, ending: read.ending, movedTo: read.movedTo, visited: read.visited }
    : read

export class DigestCache {
  readonly #catalogue: Catalogue
  readonly #reader: DigestReader
  /** By id and revision. A read goes on, and is stored, though the step that asked for it has stopped waiting. */
  readonly #reading = new Map<string, Promise<Digest | undefined>>()

  constructor(catalogue: Catalogue, reader: DigestReader) {
    this.#catalogue = catalogue
    this.#reader = reader
  }

  /** Undefined for a session that is not served. An unreadable log is a fault, and gives the last digest known. */
  async of(entry: CatalogueEntry, signal: AbortSignal): Promise<Digest | undefined> {
    const { log } = entry
    const current = isCurrent(entry) && !entry.unconfirmed ? await this.#stored(log.id) : undefined
    if (current) return current
    const key = `${log.id} ${log.revision}`
    if (!this.#reading.has(key))
      this.#reading.set(
        key,
        this.#readAndStore(log).finally(() => this.#reading.delete(key)),
      )
    return abortable(this.#reading.get(key)!, signal)
  }

  /** The last digest known, or else one of the log's start, dated by its mtime. Nothing is read through the host. */
  async glance(entry: CatalogueEntry, signal: AbortSignal): Promise<Digest | undefined> {
    const { id, file, modifiedAt = 0 } = entry.log
    const isOpenHere = modifiedAt === Infinity
    if (isOpenHere || (file?.known && file.size <= TINY_LOG_BYTES)) return this.of(entry, signal)
    const stored = await this.#stored(id)
    if (stored || !file?.known) return stored
    return this.#catalogue.faults.guard(`session ${shortId(id)}`, async () => {
      if (await this.#catalogue.headerIfUnserved(entry.log)) return undefined
      const digest = (await this.#catalogue.recordOf(await this.#reader.glance(id, file), entry.log))?.digest
      return digest?.partial ? { ...digest, activeAt: modifiedAt } : digest
    })
  }

  async #stored(id: string): Promise<Digest | undefined> {
    const { store, workspaces } = this.#catalogue
    const digest = store.read((sql) => storedDigest(sql, id))
    return digest && !(await workspaces.excludesAny(digest.visited)) ? digest : undefined
  }

  async #readAndStore(log: Log): Promise<Digest | undefined> {
    const catalogue = this.#catalogue
    try {
      const unserved = await catalogue.headerIfUnserved(log)
      const known = await this.#stored(log.id)
      const read = unserved ? { header: unserved, digest: undefined } : await this.#reader.read(log, known)
      if (!read) return void catalogue.noteDeleted(log.id)
      const record = await catalogue.recordOf({ ...read, digest: fuller(read.digest, known) }, log)
      if (record) void catalogue.store.write((sql) => saveSession(sql, record))
      return record?.digest
    } catch (error) {
      catalogue.faults.note(`session ${shortId(log.id)}`, error)
      return this.#stored(log.id)
    }
  }
}
