/** Brings the index up to date with logs that it has not seen: newest first, and from wherever it last stopped. */
import { type Entry, type History, isIndexed } from '../history/history.ts'
import type { Place } from '../history/workspace.ts'
import { atMost } from '../waiting.ts'
import { putSession } from './index-writer.ts'

/** Most of the time that a small log takes is spent waiting for the disk. */
const READERS = 4
/** A read that takes longer than this is taken to hang. */
const READ_TIMEOUT_MS = 30_000
/** How long an unreadable log that has not changed is left alone. */
const RETRY_MS = 300_000

export interface Progress {
  /** Sessions still to be indexed. */
  missing: number
  unreadable: number
}

export class Backlog {
  readonly #history: History
  readonly #unreadable = new Map<string, { stamp: string | null; retryAt: number }>()

  constructor(history: History) {
    this.#history = history
  }

  /** Keeps `progress` current as it goes, so that a caller who stops waiting knows what is left. */
  async catchUp(places: readonly Place[], progress: Progress, signal: AbortSignal, self?: string): Promise<void> {
    const history = this.#history
    const unsaved = new Set(history.source.unsaved().map(({ id }) => id))
    const behind = (await history.scan(places, signal)).filter(
      (entry) => entry.log.id !== self && (!isIndexed(entry) || unsaved.has(entry.log.id)),
    )
    const left = new Set(behind.filter((entry) => !this.#isUnreadable(entry)))
    progress.missing += left.size
    progress.unreadable += behind.length - left.size

    const queue = [...left].sort((a, b) => a.log.touchedAt - b.log.touchedAt)
    const work = async (): Promise<void> => {
      for (let entry; (entry = queue.pop());) {
        signal.throwIfAborted()
        const outcome = await this.#index(entry, signal)
        // The store is locked, and would be for the others too.
        if (outcome === 'not stored') return
        if (outcome === 'unreadable') progress.unreadable++
        progress.missing--
        left.delete(entry)
      }
    }
    await Promise.allSettled(Array.from({ length: READERS }, work)).then((results) => {
      const shelving = history.source.shelving()
      const counts = Map.groupBy(left, ({ shelf }) => shelf)
      for (const { cwd } of places)
        void history.store.saveUnindexed(cwd, counts.get(shelving.shelfOf(cwd))?.length ?? 0)
      for (const result of results) if (result.status === 'rejected') throw result.reason
    })
  }

  #isUnreadable({ log }: Entry): boolean {
    const known = this.#unreadable.get(log.id)
    return known?.stamp === log.stamp && performance.now() < known.retryAt
  }

  async #index(entry: Entry, signal: AbortSignal): Promise<'done' | 'unreadable' | 'not stored'> {
    const history = this.#history
    const read = await atMost(READ_TIMEOUT_MS, signal, async (limit) => ({
      session: await history.load(entry, limit, true),
    }))
    if (!read || read.session === 'unreadable') {
      this.#unreadable.set(entry.log.id, { stamp: entry.log.stamp, retryAt: performance.now() + RETRY_MS })
      return 'unreadable'
    }
    this.#unreadable.delete(entry.log.id)
    return !read.session || (await putSession(history.store, read.session, signal)) ? 'done' : 'not stored'
  }
}
