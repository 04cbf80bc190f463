/** Talks to the worker from the main thread. The worker starts on demand, ends when idle, and never keeps DSH alive. */
import { extname } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Log } from '../catalogue/log-source.ts'
import type { Faults } from '../faults.ts'
import { newStopGuard, prepareToStop } from '../platform/stop-guard.ts'
import type { Workspace } from '../store/rows.ts'
import type { SessionRecord } from '../store/sessions.ts'
import type { Progress } from './backfill.ts'
import type { OnProgress } from './history-indexer.ts'

const IDLE_MS = 8000
/** The worker's entry file is beside this module, both in the source and in lib/. */
const ENTRY = new URL(`worker${extname(import.meta.url)}`, import.meta.url)
/**
 * Reading logs makes garbage quickly, and without limits V8 lets 200 MB of it pile up. If the worker exceeds these
 * limits, only the worker ends, not DSH.
 */
const LIMITS = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 512 }

export interface WorkerSetup {
  exclude: string[]
  profile: string | undefined
}

export type WorkerJob =
  | { name: 'record'; root: string; log: Log }
  | { name: 'catchUp'; root: string; workspaces: readonly Workspace[]; skipped: readonly string[] }
  | { name: 'sweep'; root: string }
  | { name: 'erase'; root: string }

export interface WorkerResults {
  record: { record: SessionRecord | undefined }
  catchUp: Progress
  sweep: Progress
  erase: { isErased: boolean }
}

export type WorkerMessage =
  | { fault: { subject: string; cause: string } }
  | { id: number; progress: Progress }
  | { id: number; result: unknown }
  | { id: number; error: string }

interface PendingJob {
  resolve(result: unknown): void
  reject(error: unknown): void
  onProgress?: OnProgress | undefined
}

export class WorkerClient {
  readonly #setup: WorkerSetup
  readonly #faults: Faults
  readonly #lifetime: AbortSignal
  readonly #pending = new Map<number, PendingJob>()
  #lastId = 0
  #worker: Worker | undefined
  #prepareToStop = (): void => {}
  #idleTimer: NodeJS.Timeout | undefined

  constructor(setup: WorkerSetup, faults: Faults, lifetime: AbortSignal) {
    this.#setup = setup
    this.#faults = faults
    this.#lifetime = lifetime
    lifetime.addEventListener('abort', () => this.#end(lifetime.reason))
  }

  run<Job extends WorkerJob>(job: Job, onProgress?: OnProgress): Promise<WorkerResults[Job['name']]> {
    return new Promise((resolve, reject) => {
      this.#lifetime.throwIfAborted()
      clearTimeout(this.#idleTimer)
      const id = ++this.#lastId
      ;(this.#worker ??= this.#start()).postMessage({ id, job })
      this.#pending.set(id, { resolve, reject, onProgress })
    })
  }

  #start(): Worker {
    const guard = newStopGuard()
    // DSH's own flags, such as a loader or an inspector's port, are not meant for this thread.
    const worker = new Worker(ENTRY, {
      workerData: { ...this.#setup, guard },
      execArgv: [],
      resourceLimits: LIMITS,
    })
    const died = (error: unknown): void => void (this.#worker === worker && this.#end(error))
    worker.on('message', (message: WorkerMessage) => this.#receive(message))
    worker.on('error', died)
    worker.on('exit', () => died(new Error('the worker stopped')))
    worker.unref()
    this.#prepareToStop = () => prepareToStop(guard)
    process.on('exit', this.#prepareToStop)
    return worker
  }

  #receive(message: WorkerMessage): void {
    if ('fault' in message) return this.#faults.note(message.fault.subject, message.fault.cause)
    const job = this.#pending.get(message.id)
    if (!job) return
    if ('progress' in message) return void job.onProgress?.(message.progress)
    this.#pending.delete(message.id)
    if ('error' in message) job.reject(new Error(message.error))
    else job.resolve(message.result)
    if (this.#pending.size === 0) this.#idleTimer = setTimeout(() => this.#end(), IDLE_MS).unref()
  }

  /** The worker writes only in transactions, so stopping it loses little work and damages nothing. */
  #end(reason?: unknown): void {
    clearTimeout(this.#idleTimer)
    process.off('exit', this.#prepareToStop)
    this.#prepareToStop()
    void this.#worker?.terminate()
    this.#worker = undefined
    for (const { reject } of this.#pending.values()) reject(reason)
    this.#pending.clear()
  }
}
