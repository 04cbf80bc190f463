/** Updates the index before a search, on whichever thread suits the work. */
import type { Settings } from '../config.ts'
import { SMALL_BATCH_BYTES } from '../indexing/batch.ts'
import { HistoryIndexer, type OnProgress } from '../indexing/history-indexer.ts'
import type { LiveIndexer } from '../indexing/live-indexer.ts'
import { atMost } from '../platform/deadlines.ts'
import { type Coverage, NOTHING_LEFT, type Progress, type RefreshRequest } from '../search/recall.ts'
import type { Workspace } from '../store/rows.ts'
import { rootForWorker, type SweepNeeds } from './sweeps.ts'

/** The longest that a search waits for the index to catch up. */
const SEARCH_WAIT_MS = 3000

interface UpdateNeeds extends SweepNeeds {
  settings: Settings
  liveIndexer: LiveIndexer
}

export class IndexUpdates {
  readonly #needs: UpdateNeeds
  /** For what the worker cannot reach: the host's services, and a store in memory. */
  readonly #onThisThread: HistoryIndexer
  /** By scope and workspace. */
  readonly #running = new Map<string, { progress: Progress; done: Promise<Progress> }>()

  constructor(needs: UpdateNeeds) {
    const { catalogue, logs } = needs
    this.#needs = needs
    this.#onThisThread = new HistoryIndexer(catalogue, {
      batchBytes: SMALL_BATCH_BYTES,
      readThroughHost: (id) => logs.readThroughHost(id),
    })
  }

  /** The work goes on after the wait has run out. */
  async beforeSearch(request: RefreshRequest, signal: AbortSignal | undefined): Promise<Coverage> {
    const key = `${request.scope} ${request.here.cwd}`
    const final = await atMost(SEARCH_WAIT_MS, signal, async (waiting) => {
      // Searching again during a long backlog must not list every log again.
      await this.#running.get(key)?.done.catch(() => 'its own search hears of that')
      waiting.throwIfAborted()
      const onProgress: OnProgress = (latest) => (running.progress = latest)
      const done = this.#onThisThread.refresh(request, this.#needs.settings, onProgress, this.#catchUp.bind(this))
      const running = { progress: NOTHING_LEFT, done }
      this.#running.set(key, running)
      return done.finally(() => this.#running.get(key) === running && this.#running.delete(key))
    })
    return { ...(final ?? this.#running.get(key)?.progress ?? NOTHING_LEFT), unfinished: !final }
  }

  async #catchUp(
    workspaces: readonly Workspace[],
    unwanted: readonly string[],
    onProgress: OnProgress,
  ): Promise<Progress> {
    const { catalogue, logs, worker, liveIndexer, lifetime } = this.#needs
    const skipped = [...unwanted, ...logs.unsaved().map(({ id }) => id)]
    await liveIndexer.save(({ header }) => !unwanted.includes(header.id))
    const behind = await this.#onThisThread.behind(workspaces, skipped)
    const root = rootForWorker(this.#needs)
    let left: Progress | undefined
    if (root && behind.some(({ file }) => file?.known)) {
      onProgress({ missing: behind.length, unreadable: 0 })
      left = await catalogue.faults.guard('worker', () =>
        worker.run({ name: 'catchUp', root, workspaces, skipped }, onProgress),
      )
    }
    lifetime.throwIfAborted()
    return left?.missing === 0 ? left : this.#onThisThread.index(behind, onProgress)
  }
}
