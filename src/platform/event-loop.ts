import { setImmediate } from 'node:timers/promises'

/** Synchronous work may run this long before it pauses for the event loop. */
const SLICE_MS = 8

let sliceStart = 0

/** Await this between steps of long synchronous work, so that the thread can also do its other work. */
export async function yieldIfDue(signal?: AbortSignal): Promise<void> {
  if (performance.now() - sliceStart > SLICE_MS) {
    await setImmediate()
    sliceStart = performance.now()
  }
  signal?.throwIfAborted()
}
