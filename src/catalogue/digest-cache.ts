/** Gets a session's digest from the store where that is current, and else has its log read. */
import { abortable } from '../platform/deadlines.ts'
import { saveSession, type SessionRecord } from '../store/sessions.ts'
import type { Digest } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import { emptyTranscript } from '../work/transcript.ts'
import { type Catalogue, type CatalogueEntry, isCurrent } from './catalogue.ts'
import type { Log } from './log-source.ts'

/** Undefined if there is no such session, or the gate turns it away. */
type RecordReader = (log: Log) => Promise<SessionRecord | undefined>

export class DigestCache {
  readonly #catalogue: Catalogue
  readonly #read: RecordReader
  /** By id and revision. A read goes on, and is stored, though the step that asked for it has stopped waiting. */
  readonly #reading = new Map<string, Promise<Digest | undefined>>()

  constructor(catalogue: Catalogue, read: RecordReader) {
    this.#catalogue = catalogue
    this.#read = read
  }

  /** Undefined for a session that is not served. An unreadable log is a fault, and gives the last digest known. */
  async of(entry: CatalogueEntry, signal: AbortSignal): Promise<Digest | undefined> {
    const { log } = entry
    const current = isCurrent(entry) && !entry.unconfirmed ? await this.#catalogue.storedDigest(log.id) : undefined
    if (current) return current
    const key = `${log.id} ${log.revision}`
    const reading = this.#reading.get(key) ?? this.#readAndStore(log).finally(() => this.#reading.delete(key))
    this.#reading.set(key, reading)
    return abortable(reading, signal)
  }

  async #readAndStore(log: Log): Promise<Digest | undefined> {
    const catalogue = this.#catalogue
    try {
      const unserved = await catalogue.headerIfUnserved(log)
      const record = unserved ? (await catalogue.admit(emptyTranscript(unserved), log))?.record : await this.#read(log)
      const gate = await catalogue.gate()
      if (record) void catalogue.store.write((sql) => gate.letsIn(sql, record) && saveSession(sql, record))
      return record && gate.admits(record) ? record.digest : undefined
    } catch (error) {
      catalogue.faults.note(`session ${shortId(log.id)}`, error)
      return catalogue.storedDigest(log.id)
    }
  }
}
