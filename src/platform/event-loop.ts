import { setImmediate } from 'node:timers/promises'

/** How long synchronous work may run before it lets the event loop turn. */
const SLICE_MS = 8

let sliceStart = 0

let lastPause: Promise<unknown> = Promise.resolve()

/** Await this between pieces of synchronous work. Parallel jobs resume one in each turn of the loop, so their slices do not add up. */
export async function yieldIfDue(signal?: AbortSignal): Promise<void> {
  if (performance.now() - sliceStart > SLICE_MS) {
    await (lastPause = lastPause.then(() => setImmediate()))
    sliceStart = performance.now()
  }
  signal?.throwIfAborted()
}
