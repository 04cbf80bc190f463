import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { expect, test } from 'vitest'
import { newStopGuard, prepareToStop } from '../../src/platform/stop-guard.ts'

const WORKER = `
  import { parentPort, workerData as data } from 'node:worker_threads'
  import { obeyStopGuard, unstoppably } from '${new URL('../../src/platform/stop-guard.ts', import.meta.url)}'
  obeyStopGuard(data.guard)
  for (;;)
    unstoppably(() => {
      data.counts[0]++
      parentPort.postMessage('busy')
      Atomics.wait(data.counts, 2, 0, 50)
      data.counts[1]++
    })`

test('a worker that is being stopped finishes the marked work that it has begun, and begins no more', async () => {
  const [guard, counts] = [newStopGuard(), new Int32Array(new SharedArrayBuffer(12))]
  const worker = new Worker(new URL(`data:text/javascript,${encodeURIComponent(WORKER)}`), {
    workerData: { guard, counts },
  })
  await once(worker, 'message')
  prepareToStop(guard)
  const [, finished] = counts
  await worker.terminate()
  expect([counts[0], counts[1]]).toEqual([finished, finished])
})
