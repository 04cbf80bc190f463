/** Indexes the logs that have changed since they were indexed. It takes the newest first, and the large ones last. */
import { dirname } from 'node:path'
import { readAndAdmit, type ServableSession } from '../catalogue/admit.ts'
import type { Catalogue } from '../catalogue/catalogue.ts'
import type { Log } from '../catalogue/log-source.ts'
import { MIB } from '../files/read.ts'
import { isIndexedAt } from '../store/sessions.ts'
import { shortId } from '../work/ids.ts'
import { Batch } from './batch.ts'
import { putSession } from './sessions.ts'

/** A compressed log of this size takes about a third of a second to index. */
const LARGE_LOG_BYTES = 2 * MIB
/** Each caller indexes for this long and then lets the next one run. So a search never waits for a whole backlog. */
const TURN_MS = 100
/** How long we wait before we try an unreadable log again, unless it changes. */
const RETRY_MS = 300_000

export interface Progress {
  /** How many sessions are still to be indexed. */
  missing: number
  unreadable: number
}

export const NOTHING_LEFT: Progress = { missing: 0, unreadable: 0 }

type LogOutcome = 'done' | 'unreadable'

export class Backfill {
  readonly #catalogue: Catalogue
  readonly #batchBytes: number
  readonly #unreadable = new Map<string, { revision: string | null; retryAt: number }>()
  #turns: Promise<unknown> = Promise.resolve()

  constructor(catalogue: Catalogue, batchBytes: number) {
    this.#catalogue = catalogue
    this.#batchBytes = batchBytes
  }

  /** Yields how much is left: once at the start, and again each time that some work has been stored. */
  async *index(logs: readonly Log[]): AsyncGenerator<Progress> {
    const dateOf = ({ modifiedAt, createdAt }: Log): number => modifiedAt ?? createdAt ?? 0
    const isLarge = ({ file }: Log): number => Number((file?.size ?? 0) > LARGE_LOG_BYTES)
    // Logs are taken from the end of the queue.
    const queue = logs
      .filter((log) => this.#catalogue.source.canRead(log))
      .sort((a, b) => isLarge(b) - isLarge(a) || dateOf(a) - dateOf(b))
    const progress = { missing: logs.length, unreadable: 0 }
    yield { ...progress }
    while (queue.length > 0) {
      const turn = this.#turns.then(() => this.#takeTurn(queue))
      this.#turns = turn.catch(() => 'its caller hears of it')
      for (const outcome of await turn) {
        progress.missing--
        if (outcome === 'unreadable') progress.unreadable++
      }
      yield { ...progress }
    }
  }

  async #takeTurn(queue: Log[]): Promise<LogOutcome[]> {
    const batch = new Batch(this.#catalogue.store, this.#batchBytes)
    const outcomes: LogOutcome[] = []
    const deadline = performance.now() + TURN_MS
    while (queue.length > 0 && performance.now() < deadline) outcomes.push(await this.#indexLog(queue.pop()!, batch))
    await batch.flush()
    return outcomes
  }

  async #indexLog(log: Log, batch: Batch): Promise<LogOutcome> {
    const catalogue = this.#catalogue
    const { id, revision } = log
    const failure = this.#unreadable.get(id)
    if (failure?.revision === revision && performance.now() < failure.retryAt) return 'unreadable'
    // Another caller, or another process, may have indexed this log since it was listed.
    const isIndexed =
      log.file && catalogue.store.read((sql) => isIndexedAt(sql, dirname(dirname(log.file!.path)), id, revision))
    if (isIndexed && (await catalogue.storedDigest(id))) return 'done'

    let admitted: ServableSession | undefined
    try {
      admitted = await readAndAdmit(catalogue, log, 'whole')
    } catch (error) {
      catalogue.faults.note(`session ${shortId(id)}`, error)
      this.#unreadable.set(id, { revision, retryAt: performance.now() + RETRY_MS })
      return 'unreadable'
    }
    if (admitted) await putSession(batch, await catalogue.gate(), admitted, log)
    return 'done'
  }
}
