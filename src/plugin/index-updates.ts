/** Decides when the index is updated, and on which thread. */
import type { Settings } from '../config.ts'
import { SMALL_BATCH_BYTES } from '../indexing/batch.ts'
import { HistoryIndexer, type OnProgress } from '../indexing/history.ts'
import type { LiveIndexer } from '../indexing/live-indexer.ts'
import { NoteIndexer } from '../indexing/notes.ts'
import { Refresher } from '../indexing/refresher.ts'
import type { WorkerClient } from '../indexing/worker-client.ts'
import { atMost } from '../platform/deadlines.ts'
import { hasFts5 } from '../platform/sqlite.ts'
import { type Coverage, NOTHING_LEFT, type Progress, type RefreshRequest } from '../search/recall.ts'
import type { Catalogue } from '../sessions/catalogue.ts'
import type { Log } from '../sessions/log-source.ts'
import { continueErasing } from '../store/erasing.ts'
import type { Workspace } from '../store/rows.ts'
import { MINUTE } from '../text/time.ts'
import type { HostLogs } from './host-logs.ts'

/** The longest that a search waits for the index to catch up. */
const SEARCH_WAIT_MS = 3000
/** A longer look at the logs is left to the worker: the garbage that it makes would stall DSH. */
const LOOK_MS = 40
/** DSH has started by then, and the first step of a headless run is over. */
const FIRST_SWEEP_MS = 2000
/** For what other processes did meanwhile. */
const SWEEP_EVERY_MS = 5 * MINUTE

interface UpdateNeeds {
  settings: Settings
  catalogue: Catalogue
  logs: HostLogs
  worker: WorkerClient
  liveIndexer: LiveIndexer
  lifetime: AbortSignal
}

export class IndexUpdates {
  readonly #needs: UpdateNeeds
  /** For what the worker cannot reach: the host's services, and a store in memory. */
  readonly #onThisThread: HistoryIndexer
  readonly #refresher: Refresher
  /** By scope and workspace. */
  readonly #running = new Map<string, { progress: Progress; done: Promise<Progress> }>()
  /** When a search last looked at every log of each workspace. */
  readonly #scannedAt = new Map<string, number>()
  #timer: NodeJS.Timeout | undefined

  constructor(needs: UpdateNeeds) {
    const { catalogue, settings, logs, lifetime } = needs
    this.#needs = needs
    const batchBytes = SMALL_BATCH_BYTES
    const notes = new NoteIndexer(catalogue, settings, batchBytes)
    this.#onThisThread = new HistoryIndexer(catalogue, {
      batchBytes,
      readThroughHost: (id) => logs.readThroughHost(id),
    })
    this.#refresher = new Refresher(catalogue, notes, (...request) => this.#catchUp(...request))
    lifetime.addEventListener('abort', () => clearTimeout(this.#timer))
  }

  /** The work goes on after the wait has run out. */
  async beforeSearch(request: RefreshRequest, signal: AbortSignal | undefined): Promise<Coverage> {
    const key = `${request.scope} ${request.here.cwd}`
    const final = await atMost(SEARCH_WAIT_MS, signal, async (waiting) => {
      // Searching again during a long backlog must not list every log again.
      await this.#running.get(key)?.done.catch(() => 'its own search hears of that')
      waiting.throwIfAborted()
      const done = this.#refresher.refresh(request, (latest) => (running.progress = latest))
      const running = { progress: NOTHING_LEFT, done }
      this.#running.set(key, running)
      return done.finally(() => this.#running.get(key) === running && this.#running.delete(key))
    })
    return { ...(final ?? this.#running.get(key)?.progress ?? NOTHING_LEFT), unfinished: !final }
  }

  sweepSoon(ms = FIRST_SWEEP_MS): void {
    const { catalogue, lifetime } = this.#needs
    const sweep = async (): Promise<void> => {
      await this.#sweep().catch((error: unknown) => lifetime.aborted || catalogue.faults.note('background work', error))
      this.sweepSoon(SWEEP_EVERY_MS)
    }
    if (!lifetime.aborted) this.#timer = setTimeout(() => void sweep(), ms).unref()
  }

  /** Undefined if there are no log files, or the worker could not share the store. */
  #rootForWorker(): string | undefined {
    const {
      catalogue: { store },
      logs,
    } = this.#needs
    // Opening the store shows whether its file can be used, and spares the two threads a race to create it.
    store.read(() => undefined)
    return store.onDisk ? logs.files()?.root : undefined
  }

  async #catchUp(
    workspaces: readonly Workspace[],
    unwanted: readonly string[],
    onProgress: OnProgress,
  ): Promise<Progress> {
    const { catalogue, logs, worker, liveIndexer, lifetime } = this.#needs
    const skipped = [...unwanted, ...logs.unsaved().map(({ id }) => id)]
    await liveIndexer.save(({ header }) => !unwanted.includes(header.id))
    const now = performance.now()
    const trusting = workspaces.every(({ cwd }) => now < (this.#scannedAt.get(cwd) ?? -Infinity) + SWEEP_EVERY_MS)
    const look = (signal?: AbortSignal): Promise<Log[]> =>
      this.#onThisThread.behind(workspaces, skipped, { signal, quick: trusting ? 'trusting' : undefined })
    const root = this.#rootForWorker()
    const behind = root ? await atMost(LOOK_MS, undefined, look) : await look()

    let left: Progress | undefined
    if (root && (!behind || behind.some(({ file }) => file?.known))) {
      if (behind) onProgress({ missing: behind.length, unreadable: 0 })
      left = await catalogue.faults.guard('worker', () =>
        worker.run({ name: 'catchUp', root, workspaces, skipped }, onProgress),
      )
    }
    lifetime.throwIfAborted()
    if (left?.missing !== 0) left = await this.#onThisThread.index(behind ?? (await look()), onProgress)
    for (const { cwd } of trusting ? [] : workspaces) this.#scannedAt.set(cwd, now)
    return left
  }

  /** Nobody has asked for this, so it reads nothing through the host, and nothing into memory. */
  async #sweep(): Promise<void> {
    const root = this.#rootForWorker()
    if (root && hasFts5()) await this.#needs.worker.run({ name: 'sweep', root })
    else await continueErasing(this.#needs.catalogue.store)
  }
}
