/** Has the worker index all history, soon after the start and then now and again. */
import type { Catalogue } from '../catalogue/catalogue.ts'
import type { WorkerClient } from '../indexing/worker-client.ts'
import { hasFts5 } from '../platform/sqlite.ts'
import { MINUTE } from '../text/time.ts'
import type { HostLogs } from './host-logs.ts'

/** DSH has started by then, and the first step of a headless run is over. */
const FIRST_SWEEP_MS = 2000
/** For what other processes did meanwhile. */
const SWEEP_EVERY_MS = 5 * MINUTE

export interface SweepNeeds {
  catalogue: Catalogue
  logs: HostLogs
  worker: WorkerClient
  lifetime: AbortSignal
}

/** Undefined if there are no log files, or the worker could not share the store. */
export function rootForWorker({ catalogue: { store }, logs }: SweepNeeds): string | undefined {
  // Opening the store shows whether its file can be used, and spares the two threads a race to create it.
  store.read(() => undefined)
  return store.onDisk ? logs.files()?.root : undefined
}

/** Nobody has asked for this, so it reads nothing through the host, and nothing into memory. */
async function sweep(needs: SweepNeeds): Promise<void> {
  const root = rootForWorker(needs)
  if (root && hasFts5()) await needs.worker.run({ name: 'sweep', root })
  else await needs.catalogue.tidy('wholly')
}

export function startSweeps(needs: SweepNeeds): void {
  const { catalogue, lifetime } = needs
  let timer: NodeJS.Timeout | undefined
  const report = (error: unknown): unknown => lifetime.aborted || catalogue.faults.note('background work', error)
  const sweepIn = (ms: number): void => {
    if (lifetime.aborted) return
    timer = setTimeout(
      () =>
        void sweep(needs)
          .catch(report)
          .then(() => sweepIn(SWEEP_EVERY_MS)),
      ms,
    ).unref()
  }
  lifetime.addEventListener('abort', () => clearTimeout(timer))
  sweepIn(FIRST_SWEEP_MS)
}
