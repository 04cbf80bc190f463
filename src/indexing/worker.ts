/** The worker thread's entry. It reads logs and keeps the index, so that DSH's own thread never has to. */
import { parentPort, workerData } from 'node:worker_threads'
import { Catalogue } from '../catalogue/catalogue.ts'
import { digested } from '../catalogue/digested-log.ts'
import { Workspaces } from '../catalogue/workspaces.ts'
import { Faults } from '../faults.ts'
import { sharedExclude } from '../files/profiles.ts'
import { logsUnder } from '../logs/layout.ts'
import { readForPointer } from '../logs/read.ts'
import { messageOf } from '../platform/errors.ts'
import { obeyStopGuard, type StopGuard } from '../platform/stop-guard.ts'
import { Store } from '../store/store.ts'
import { LARGE_BATCH_BYTES } from './batch.ts'
import { HistoryIndexer } from './history-indexer.ts'
import type { WorkerJob, WorkerMessage, WorkerResults, WorkerSetup } from './worker-client.ts'

const { exclude, profile, storePath, guard } = workerData as WorkerSetup & { guard: StopGuard }
obeyStopGuard(guard)
const post = (message: WorkerMessage): void => parentPort!.postMessage(message)

const faults = new Faults((_line, subject, cause) => post({ fault: { subject, cause } }))
const store = new Store(storePath, faults, { mayUseMemory: false })
const workspaces = new Workspaces(store, sharedExclude(exclude, profile))
const indexers = new Map<string, HistoryIndexer>()

function indexerOf(root: string): HistoryIndexer {
  if (!indexers.has(root)) {
    const catalogue = new Catalogue(store, workspaces, logsUnder(root), faults)
    indexers.set(root, new HistoryIndexer(catalogue, { batchBytes: LARGE_BATCH_BYTES }))
  }
  return indexers.get(root)!
}

async function perform(job: WorkerJob, id: number): Promise<WorkerResults[keyof WorkerResults]> {
  if (job.name === 'sweep') return indexerOf(job.root).sweep()
  if (job.name === 'catchUp')
    return indexerOf(job.root).catchUp(job.workspaces, job.skipped, (progress) => post({ id, progress }))
  return digested(await readForPointer(job.path, job.sessionId, job.known))
}

parentPort!.on('message', ({ id, job }: { id: number; job: WorkerJob }) => {
  perform(job, id).then(
    (result) => post({ id, result }),
    (error: unknown) => post({ id, error: messageOf(error) }),
  )
})
