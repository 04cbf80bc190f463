import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { expect } from 'vitest'
import { newStopGuard, prepareToStop } from '../../src/platform/stop-guard.ts'
import { put, runNode } from '../support/dsh.js'
import { test } from '../support/fixtures.js'

const source = (name) => new URL(`../../src/platform/${name}.ts`, import.meta.url)

const WORKER = `
  import { parentPort, workerData as data } from 'node:worker_threads'
  import { obeyStopGuard, unstoppably } from '${source('stop-guard')}'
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

test.for([
  ['compressing', "zstd.compressed('text')"],
  ['decompressing', 'zstd.decompressed(frame)'],
  ['making decoders', 'zstd.newDecoder().close()'],
])('the process survives when a worker is stopped while %s', async ([, work], { root }) => {
  const script = `
    import { once } from 'node:events'
    import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads'
    import { newStopGuard, obeyStopGuard, prepareToStop } from '${source('stop-guard')}'
    import * as zstd from '${source('zstd')}'
    if (!isMainThread) {
      obeyStopGuard(workerData)
      const frame = zstd.compressed('text')
      for (let round = 0; ; round++) {
        ${work}
        if (round === 100) parentPort.postMessage('busy')
      }
    }
    for (let round = 0; round < 8; round++) {
      const guard = newStopGuard()
      const worker = new Worker(new URL(import.meta.url), { workerData: guard })
      await once(worker, 'message')
      prepareToStop(guard)
      await worker.terminate()
    }`
  expect(await runNode([put(join(root, 'stop.mjs'), script)], {})).toEqual({ code: 0, stdout: '', stderr: '' })
})
