/** Gathers changes to the index into transactions: FTS5 pays mostly by the transaction, and others wait for its lock. */
import { yieldIfDue } from '../platform/event-loop.ts'
import { indexTerms } from '../store/documents.ts'
import type { Sql } from '../store/sql.ts'
import type { Store } from '../store/store.ts'

/** On DSH's own thread a transaction must be over in a few milliseconds. Elsewhere it may take some tens. */
export const SMALL_BATCH_BYTES = 8000
export const LARGE_BATCH_BYTES = 256_000

/** The store is locked or unusable. It has noted why. */
export class NotStored extends Error {}

/** A change lists its new parts in `added`, so that their terms are indexed in one go. */
type Change = (sql: Sql, added: number[]) => unknown

export class Batch {
  /** In bytes of text. */
  readonly capacity: number
  readonly store: Store
  #changes: Change[] = []
  #size = 0

  constructor(store: Store, capacity: number) {
    this.store = store
    this.capacity = capacity
  }

  /** A change of no size always shares the transaction of the one before it. */
  async add(change: Change, size = 0): Promise<void> {
    if (size > 0 && this.#size + size > this.capacity) await this.flush()
    this.#changes.push(change)
    this.#size += size
  }

  async flush(): Promise<void> {
    const changes = this.#changes
    if (changes.length === 0) return
    this.#changes = []
    this.#size = 0
    await yieldIfDue()
    const stored = await this.store.write((sql) => {
      const added: number[] = []
      for (const change of changes) change(sql, added)
      indexTerms(sql, added)
      return true
    })
    if (!stored) throw new NotStored('the index could not be written')
    await yieldIfDue()
  }
}
