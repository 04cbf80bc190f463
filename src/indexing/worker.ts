/** The worker thread's entry. It reads logs and keeps the index, so that DSH's own thread never has to. */
import { parentPort, workerData } from 'node:worker_threads'
import { Faults } from '../faults.ts'
import { logsUnder } from '../logs/layout.ts'
import { readEnds } from '../logs/read.ts'
import { messageOf } from '../platform/errors.ts'
import { Catalogue } from '../sessions/catalogue.ts'
import { digestOf } from '../sessions/digest.ts'
import { Workspaces } from '../sessions/workspaces.ts'
import { Store } from '../store/store.ts'
import { LARGE_BATCH_BYTES } from './batch.ts'
import { Indexer } from './indexer.ts'
import type { WorkerJob, WorkerMessage, WorkerResults, WorkerSetup } from './worker-client.ts'

const { settings, storePath } = workerData as WorkerSetup
const post = (message: WorkerMessage): void => parentPort!.postMessage(message)

const faults = new Faults((_line, subject, cause) => post({ fault: { subject, cause } }))
const store = new Store(storePath, faults, { mayUseMemory: false })
const workspaces = new Workspaces(store, settings.exclude)
const indexers = new Map<string, Indexer>()

function indexerOf(root: string): Indexer {
  if (!indexers.has(root)) {
    const catalogue = new Catalogue(store, workspaces, logsUnder(root), faults)
    indexers.set(root, new Indexer(catalogue, settings, { batchBytes: LARGE_BATCH_BYTES }))
  }
  return indexers.get(root)!
}

async function perform(job: WorkerJob, id: number): Promise<WorkerResults[keyof WorkerResults]> {
  if (job.name === 'sweep') return indexerOf(job.root).sweep()
  if (job.name === 'refresh') return indexerOf(job.root).refresh(job.request, (progress) => post({ id, progress }))
  const transcript = await readEnds(job.path, job.sessionId)
  return { header: transcript.header, digest: digestOf(transcript) }
}

parentPort!.on('message', ({ id, job }: { id: number; job: WorkerJob }) => {
  perform(job, id).then(
    (result) => post({ id, result }),
    (error: unknown) => post({ id, error: messageOf(error) }),
  )
})
