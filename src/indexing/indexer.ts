/** Brings the index up to date. The worker and the command line each run one, and so does the plugin for what the worker cannot do. */
import type { Settings } from '../config.ts'
import { NOTHING_LEFT, type Progress, type RefreshRequest } from '../search/recall.ts'
import { type Catalogue, isIndexed } from '../sessions/catalogue.ts'
import { discoverWorkspaces } from '../sessions/discovery.ts'
import { continueErasing } from '../store/erasing.ts'
import type { Workspace } from '../store/rows.ts'
import { Backfill, type BackfillOptions } from './backfill.ts'
import { NotStored } from './batch.ts'
import { NoteIndexer } from './notes.ts'

/** Another workspace found complete is not looked at again for this long. The asker's own always is. */
const SETTLED_MS = 30_000

export class Indexer {
  readonly #catalogue: Catalogue
  readonly #backfill: Backfill
  readonly #notes: NoteIndexer
  readonly #signal: AbortSignal
  readonly #settledAt = new Map<string, number>()
  readonly #refreshes = new Set<Promise<unknown>>()

  constructor(catalogue: Catalogue, settings: Settings, options: BackfillOptions & { signal?: AbortSignal }) {
    this.#catalogue = catalogue
    this.#backfill = new Backfill(catalogue, options)
    this.#notes = new NoteIndexer(catalogue.store, settings, catalogue.faults, options.batchBytes)
    this.#signal = options.signal ?? new AbortController().signal
  }

  /** Updates all that a search will look at. It runs to its end, whether or not the search waits for that. */
  refresh(request: RefreshRequest, onProgress: (progress: Progress) => void): Promise<Progress> {
    const refreshing = this.#refresh(request, onProgress).finally(() => this.#refreshes.delete(refreshing))
    this.#refreshes.add(refreshing)
    return refreshing
  }

  /** Indexes every session that can be read with no host, giving way to searches, and finishes any erasing. */
  async sweep(onProgress: (progress: Progress) => void = () => {}): Promise<Progress> {
    const { workspaces, store } = this.#catalogue
    // A link may lead elsewhere by now.
    for (const { cwd } of await workspaces.all()) await workspaces.add(cwd)
    await this.#discover()
    const progress = await this.#indexSessions(await workspaces.all(), [], async (left) => {
      onProgress(left)
      await Promise.allSettled(this.#refreshes)
    })
    await continueErasing(store)
    return progress
  }

  async #discover(): Promise<void> {
    await this.#catalogue.workspaces.forgetExcluded()
    await discoverWorkspaces(this.#catalogue, this.#signal)
  }

  async #refresh(
    { here, scope, skipped, clock }: RefreshRequest,
    onProgress: (progress: Progress) => void,
  ): Promise<Progress> {
    await this.#discover()
    const now = performance.now()
    const isDue = ({ cwd, real }: Workspace): boolean =>
      real === here.real || now > (this.#settledAt.get(cwd) ?? -Infinity) + SETTLED_MS
    const workspaces = (await this.#catalogue.workspaces.inScope(here, scope)).filter(isDue)
    const notes = async (): Promise<void> => {
      for (const workspace of workspaces) await this.#notes.sync(workspace, clock)
    }
    const [progress] = await Promise.all([this.#indexSessions(workspaces, skipped, onProgress), notes()])
    if (progress.missing + progress.unreadable === 0) for (const { cwd } of workspaces) this.#settledAt.set(cwd, now)
    return progress
  }

  async #indexSessions(
    workspaces: readonly Workspace[],
    skipped: readonly string[],
    afterTurn: (progress: Progress) => unknown,
  ): Promise<Progress> {
    const catalogue = this.#catalogue
    const entries = await catalogue.scan(workspaces, this.#signal)
    await catalogue.forgetDeleted()
    const behind = entries.filter((entry) => !isIndexed(entry) && !skipped.includes(entry.log.id))
    let progress = NOTHING_LEFT
    try {
      for await (progress of this.#backfill.index(behind)) {
        await afterTurn(progress)
        this.#signal.throwIfAborted()
      }
    } catch (error) {
      if (!(error instanceof NotStored)) throw error
    }
    await catalogue.forgetDeleted()
    return progress
  }
}
