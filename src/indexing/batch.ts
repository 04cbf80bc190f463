/**
 * Groups changes to the index into transactions. FTS5 has a high cost for each transaction, so they should be large.
 * But other writers wait for the lock, so they must not be too large.
 */
import { yieldIfDue } from '../platform/event-loop.ts'
import { indexTerms } from '../store/documents.ts'
import type { Sql } from '../store/sql.ts'
import type { Store } from '../store/store.ts'

/** The batch size on DSH's own thread, where a transaction must end within a few milliseconds. */
export const SMALL_BATCH_BYTES = 8000
/** The batch size in the worker and on the command line, where a transaction may take ten times as long. */
export const LARGE_BATCH_BYTES = 256_000

/** Thrown when the store is locked or unusable. The store has already noted the cause as a fault. */
export class NotStored extends Error {}

/** A change adds the keys of its new parts to `added`, so that the terms of all changes are indexed together. */
type Change = (sql: Sql, added: number[]) => unknown

export class Batch {
  /** How many bytes of text one transaction may take. */
  readonly capacity: number
  readonly store: Store
  #changes: Change[] = []
  #size = 0

  constructor(store: Store, capacity: number) {
    this.store = store
    this.capacity = capacity
  }

  /** A change with no size always goes into the same transaction as the change before it. */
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
