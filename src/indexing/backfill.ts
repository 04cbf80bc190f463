/** Brings the index up to date with logs that it has not seen: newest first, and from wherever it last stopped. */
import { atMost } from '../platform/deadlines.ts'
import { type Catalogue, type CatalogueEntry, isIndexed } from '../sessions/catalogue.ts'
import type { Workspace } from '../store/rows.ts'
import { putSession } from './documents.ts'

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

export class Backfill {
  readonly #catalogue: Catalogue
  readonly #unreadable = new Map<string, { revision: string | null; retryAt: number }>()

  constructor(catalogue: Catalogue) {
    this.#catalogue = catalogue
  }

  /** Keeps `progress` current as it goes, so that a caller who stops waiting knows what is left. */
  async catchUp(
    workspaces: readonly Workspace[],
    progress: Progress,
    signal: AbortSignal,
    self?: string,
  ): Promise<void> {
    const catalogue = this.#catalogue
    const unsaved = new Set(catalogue.source.unsaved().map(({ id }) => id))
    const behind = (await catalogue.scan(workspaces, signal)).filter(
      (entry) => entry.log.id !== self && (!isIndexed(entry) || unsaved.has(entry.log.id)),
    )
    const left = new Set(behind.filter((entry) => !this.#isUnreadable(entry)))
    progress.missing += left.size
    progress.unreadable += behind.length - left.size

    const queue = [...left].sort((a, b) => a.log.modifiedAt - b.log.modifiedAt)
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
      const directories = catalogue.source.directories()
      const counts = Map.groupBy(left, ({ directory }) => directory)
      for (const { cwd } of workspaces)
        void catalogue.store.saveUnindexed(cwd, counts.get(directories.directoryOf(cwd))?.length ?? 0)
      for (const result of results) if (result.status === 'rejected') throw result.reason
    })
  }

  #isUnreadable({ log }: CatalogueEntry): boolean {
    const known = this.#unreadable.get(log.id)
    return known?.revision === log.revision && performance.now() < known.retryAt
  }

  async #index(entry: CatalogueEntry, signal: AbortSignal): Promise<'done' | 'unreadable' | 'not stored'> {
    const catalogue = this.#catalogue
    const read = await atMost(READ_TIMEOUT_MS, signal, async (limit) => ({
      session: await catalogue.load(entry, limit, true),
    }))
    if (!read || read.session === 'unreadable') {
      this.#unreadable.set(entry.log.id, { revision: entry.log.revision, retryAt: performance.now() + RETRY_MS })
      return 'unreadable'
    }
    this.#unreadable.delete(entry.log.id)
    return !read.session || (await putSession(catalogue.store, read.session, signal)) ? 'done' : 'not stored'
  }
}
