/** The worker thread's entry. It reads logs and keeps the index, so that DSH's own thread never has to. */
import { parentPort, workerData } from 'node:worker_threads'
import { readAndAdmit } from '../catalogue/admit.ts'
import { Catalogue } from '../catalogue/catalogue.ts'
import { Faults } from '../faults.ts'
import { logsUnder } from '../logs/layout.ts'
import { messageOf } from '../platform/errors.ts'
import { obeyStopGuard, type StopGuard } from '../platform/stop-guard.ts'
import { LARGE_BATCH_BYTES } from './batch.ts'
import { HistoryIndexer } from './history-indexer.ts'
import type { WorkerJob, WorkerMessage, WorkerResults, WorkerSetup } from './worker-client.ts'

const { exclude, profile, guard } = workerData as WorkerSetup & { guard: StopGuard }
obeyStopGuard(guard)
const post = (message: WorkerMessage): void => parentPort!.postMessage(message)

const faults = new Faults((_line, subject, cause) => post({ fault: { subject, cause } }))
let opened: { root: string; catalogue: Catalogue; indexer: HistoryIndexer } | undefined

async function perform(job: WorkerJob, id: number): Promise<WorkerResults[keyof WorkerResults]> {
  if (opened?.root !== job.root) {
    const catalogue = Catalogue.open(logsUnder(job.root), faults, { exclude, profile, store: 'file' })
    opened = { root: job.root, catalogue, indexer: new HistoryIndexer(catalogue, LARGE_BATCH_BYTES) }
  }
  const { catalogue, indexer } = opened
  if (job.name === 'sweep') return indexer.sweep()
  if (job.name === 'erase') return { isErased: await catalogue.tidy('wholly') }
  if (job.name === 'record') return { record: (await readAndAdmit(catalogue, job.log, 'ends'))?.record }
  return indexer.catchUp(job.workspaces, job.skipped, (progress) => post({ id, progress }))
}

parentPort!.on('message', ({ id, job }: { id: number; job: WorkerJob }) => {
  perform(job, id).then(
    (result) => post({ id, result }),
    (error: unknown) => post({ id, error: messageOf(error) }),
  )
})
