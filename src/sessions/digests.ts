/** Gets a session's digest from the store where that is current, and else has its log read. */
import { abortable } from '../platform/deadlines.ts'
import type { Digest } from '../store/rows.ts'
import { saveSession, storedDigest } from '../store/sessions.ts'
import { type Catalogue, type CatalogueEntry, isCurrent } from './catalogue.ts'
import type { DigestedLog } from './digest.ts'
import { shortId } from './ids.ts'
import type { Log } from './log-source.ts'

/** Undefined if there is no such session. */
export type DigestReader = (log: Log) => Promise<DigestedLog | undefined>

export class Digests {
  readonly #catalogue: Catalogue
  readonly #read: DigestReader
  /** By id and revision. A read goes on, and is stored, though the step that asked for it has stopped waiting. */
  readonly #reading = new Map<string, Promise<Digest | undefined>>()

  constructor(catalogue: Catalogue, read: DigestReader) {
    this.#catalogue = catalogue
    this.#read = read
  }

  /** Undefined for a session that is not served. An unreadable log is a fault, and gives the last digest known. */
  async of(entry: CatalogueEntry, signal: AbortSignal): Promise<Digest | undefined> {
    const { log } = entry
    const current = isCurrent(entry) && !entry.unconfirmed ? this.#stored(log.id) : undefined
    if (current) return current
    const key = `${log.id} ${log.revision}`
    if (!this.#reading.has(key))
      this.#reading.set(
        key,
        this.#readAndStore(log).finally(() => this.#reading.delete(key)),
      )
    return abortable(this.#reading.get(key)!, signal)
  }

  #stored(id: string): Digest | undefined {
    return this.#catalogue.store.read((sql) => storedDigest(sql, id))
  }

  async #readAndStore(log: Log): Promise<Digest | undefined> {
    const catalogue = this.#catalogue
    try {
      const unserved = await catalogue.headerIfUnserved(log)
      const read = unserved ? { header: unserved, digest: undefined } : await this.#read(log)
      if (!read) return void catalogue.noteDeleted(log.id)
      const record = await catalogue.recordOf(read, log)
      if (record) void catalogue.store.write((sql) => saveSession(sql, record))
      return record?.digest
    } catch (error) {
      catalogue.faults.note(`session ${shortId(log.id)}`, error)
      return this.#stored(log.id)
    }
  }
}
