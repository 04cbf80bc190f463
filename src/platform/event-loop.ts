import { setImmediate } from 'node:timers/promises'

/** How long synchronous work may run before it lets the event loop turn. */
const SLICE_MS = 8

let sliceStart = 0

/** Await this between pieces of synchronous work, so that the thread stays free for its other jobs. */
export async function yieldIfDue(signal?: AbortSignal): Promise<void> {
  if (performance.now() - sliceStart > SLICE_MS) {
    await setImmediate()
    sliceStart = performance.now()
  }
  signal?.throwIfAborted()
}
