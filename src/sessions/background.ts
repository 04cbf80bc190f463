/** Inside DSH, slow tasks must not block the chat. So this file runs them on the worker thread whenever possible. */
import { admit, headerIfUnserved, readAndAdmit } from '../catalogue/admit.ts'
import type { Catalogue } from '../catalogue/catalogue.ts'
import type { Log } from '../catalogue/log-source.ts'
import type { Settings } from '../config.ts'
import { NOTHING_LEFT, type Progress } from '../indexing/backfill.ts'
import { SMALL_BATCH_BYTES } from '../indexing/batch.ts'
import { HistoryIndexer, type OnProgress, type RefreshRequest } from '../indexing/history-indexer.ts'
import { LiveIndexer } from '../indexing/live-indexer.ts'
import { WorkerClient } from '../indexing/worker-client.ts'
import type { Session } from '../logs/host-types.ts'
import type { OpenSessions } from '../logs/open-sessions.ts'
import { readIfSmall } from '../logs/read.ts'
import { withTimeoutOrUndefined } from '../platform/deadlines.ts'
import type { Workspace } from '../store/rows.ts'
import type { SessionRecord } from '../store/sessions.ts'
import { MINUTE } from '../text/time.ts'
import type { Coverage, Runner } from './runner.ts'

/** The longest that a search waits for the index to catch up. */
const SEARCH_WAIT_MS = 3000
/** The delay before we first index all history. By then a DSH run with no UI has finished its first model request. */
const FIRST_SWEEP_MS = 2000
/** How often we index all history again, to find what other processes have done meanwhile. */
const SWEEP_EVERY_MS = 5 * MINUTE

/** What we can use, besides the log files, when we run inside DSH. */
export interface RunningHost {
  openSessions: OpenSessions
  /** Aborts when the plugin is unloaded. */
  lifetime: AbortSignal
  /** Settles when DSH has loaded its other plugins. */
  loaded: Promise<unknown>
  /** The folder of the log files. Undefined if this host keeps none. */
  logRoot(): string | undefined
  /** Asks DSH to write a session's log now. */
  flush(session: Session): unknown
}

export class Background implements Runner {
  readonly live: LiveIndexer
  readonly #catalogue: Catalogue
  readonly #settings: Settings
  readonly #host: RunningHost
  readonly #worker: WorkerClient
  /** An indexer on DSH's own thread. Unlike the worker, it can use DSH's services and a store that is in memory. */
  readonly #onThisThread: HistoryIndexer
  /** The refreshes in progress, by scope and workspace. */
  readonly #refreshes = new Map<string, { progress: Progress; done: Promise<Progress> }>()
  #sweepTimer: NodeJS.Timeout | undefined

  constructor(catalogue: Catalogue, settings: Settings, profile: string | undefined, host: RunningHost) {
    this.#catalogue = catalogue
    this.#settings = settings
    this.#host = host
    this.#worker = new WorkerClient({ exclude: settings.exclude, profile }, catalogue.faults, host.lifetime)
    this.#onThisThread = new HistoryIndexer(catalogue, SMALL_BATCH_BYTES)
    this.live = new LiveIndexer(catalogue, host.openSessions, (session) => host.flush(session))
    host.lifetime.addEventListener('abort', () => clearTimeout(this.#sweepTimer))
    void host.loaded.then(() => this.#sweepIn(FIRST_SWEEP_MS))
  }

  async readRecord(log: Log): Promise<SessionRecord | undefined> {
    const catalogue = this.#catalogue
    const isClosedFile = log.file?.known && !this.#host.openSessions.unsavedWithId(log.id)
    if (isClosedFile && !(await headerIfUnserved(catalogue, log))) {
      const small = await readIfSmall(log.file!.path, log.id)
      if (small) return (await admit(catalogue, small, log, 'ends'))?.record
      const job = { name: 'record' as const, root: this.#host.logRoot()!, log }
      const inWorker = await catalogue.faults.guard('worker', () => this.#worker.run(job))
      this.#host.lifetime.throwIfAborted()
      // If the worker cannot run, we read the log on this thread. Otherwise an older session would seem the latest.
      if (inWorker) return inWorker.record
    }
    return (await readAndAdmit(catalogue, log, 'ends'))?.record
  }

  /** Updates the index for a search. It returns after at most `SEARCH_WAIT_MS`, even if indexing is still running. */
  async refresh(request: RefreshRequest, signal: AbortSignal | undefined): Promise<Coverage> {
    const key = `${request.scope} ${request.here.cwd}`
    const final = await withTimeoutOrUndefined(SEARCH_WAIT_MS, signal, async (waiting) => {
      // Wait for any update that is already running, so that a second search does not list every log at the same time.
      await this.#refreshes.get(key)?.done.catch(() => 'its own search hears of that')
      waiting.throwIfAborted()
      const onProgress: OnProgress = (latest) => (running.progress = latest)
      const done = this.#onThisThread.refresh(request, this.#settings, onProgress, this.#catchUp.bind(this))
      const running = { progress: NOTHING_LEFT, done }
      this.#refreshes.set(key, running)
      return done.finally(() => this.#refreshes.get(key) === running && this.#refreshes.delete(key))
    })
    return { ...(final ?? this.#refreshes.get(key)?.progress ?? NOTHING_LEFT), unfinished: !final }
  }

  async erase(): Promise<boolean> {
    const catalogue = this.#catalogue
    if (await catalogue.tidy()) return true
    const root = this.#rootForWorker()
    const inWorker = root && (await catalogue.faults.guard('worker', () => this.#worker.run({ name: 'erase', root })))
    return inWorker ? inWorker.isErased : catalogue.tidy('wholly')
  }

  async #catchUp(
    workspaces: readonly Workspace[],
    unwanted: readonly string[],
    onProgress: OnProgress,
  ): Promise<Progress> {
    const { source, faults } = this.#catalogue
    const skipped = [...unwanted, ...source.unsaved().map(({ id }) => id)]
    await this.live.save(({ header }) => !unwanted.includes(header.id))
    const behind = await this.#onThisThread.behind(workspaces, skipped)
    const root = this.#rootForWorker()
    let left: Progress | undefined
    if (root && behind.some(({ file }) => file?.known)) {
      onProgress({ missing: behind.length, unreadable: 0 })
      left = await faults.guard('worker', () =>
        this.#worker.run({ name: 'catchUp', root, workspaces, skipped }, onProgress),
      )
    }
    this.#host.lifetime.throwIfAborted()
    return left?.missing === 0 ? left : this.#onThisThread.index(behind, onProgress)
  }

  /** Undefined if there are no log files, or if the worker could not share the store. */
  #rootForWorker(): string | undefined {
    const { store } = this.#catalogue
    // Opening the store shows whether its file can be used, and keeps the two threads from racing to create it.
    store.read(() => undefined)
    return store.onDisk ? this.#host.logRoot() : undefined
  }

  /** Schedules a sweep, which indexes all history. It never reads through DSH's services or fills an in-memory store. */
  #sweepIn(ms: number): void {
    const { lifetime } = this.#host
    const sweep = async (): Promise<void> => {
      try {
        const root = this.#rootForWorker()
        await (root ? this.#worker.run({ name: 'sweep', root }) : this.#catalogue.tidy('wholly'))
      } catch (error) {
        if (!lifetime.aborted) this.#catalogue.faults.note('background work', error)
      }
      this.#sweepIn(SWEEP_EVERY_MS)
    }
    if (!lifetime.aborted) this.#sweepTimer = setTimeout(() => void sweep(), ms).unref()
  }
}
