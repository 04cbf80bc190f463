/** Gives a session's digest: from the store if that is current, and otherwise from its log. */
import { type Catalogue, type CatalogueEntry, isCurrent } from '../catalogue/catalogue.ts'
import type { Log } from '../catalogue/log-source.ts'
import { abortable } from '../platform/deadlines.ts'
import { saveSession } from '../store/sessions.ts'
import type { Digest } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import type { Runner } from './runner.ts'

export class Digests {
  readonly #catalogue: Catalogue
  readonly #runner: Runner
  /** The reads in progress, by id and revision. A read finishes and is stored even if its caller stops waiting. */
  readonly #reading = new Map<string, Promise<Digest | undefined>>()

  constructor(catalogue: Catalogue, runner: Runner) {
    this.#catalogue = catalogue
    this.#runner = runner
  }

  /** Undefined if the session is hidden. If its log cannot be read, notes a fault and gives the last stored digest. */
  async of(entry: CatalogueEntry, signal: AbortSignal | undefined): Promise<Digest | undefined> {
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
      if (!catalogue.source.canRead(log)) throw new Error('only DSH itself can read this log')
      const record = await this.#runner.readRecord(log)
      const gate = await catalogue.gate()
      if (record) void catalogue.store.write((sql) => gate.prepareWrite(sql, record) && saveSession(sql, record))
      return record && gate.mayServe(record) ? record.digest : undefined
    } catch (error) {
      catalogue.faults.note(`session ${shortId(log.id)}`, error)
      return catalogue.storedDigest(log.id)
    }
  }
}
