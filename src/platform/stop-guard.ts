/**
 * Node 22 and 24 crash ("close before init") if a worker is stopped while it creates a zlib encoder or decoder. Process
 * exit also stops workers. So a worker sets a shared flag meanwhile, and the main thread waits until it is cleared.
 */

const STOPPING = 0
const BUSY = 1
/** The main thread waits at most this long. Creating an encoder or a decoder normally takes a millisecond or less. */
const LONGEST_WAIT_MS = 1000

export type StopGuard = Int32Array<SharedArrayBuffer>

export const newStopGuard = (): StopGuard => new Int32Array(new SharedArrayBuffer(8))

/** The thread that owns the worker calls this. When it returns, the worker can be stopped safely. */
export function prepareToStop(guard: StopGuard): void {
  Atomics.store(guard, STOPPING, 1)
  Atomics.wait(guard, BUSY, 1, LONGEST_WAIT_MS)
}

let own: StopGuard | undefined

/** The worker calls this once, when it starts. */
export function obeyStopGuard(guard: StopGuard): void {
  own = guard
}

/** Runs `work`, and keeps this worker from being stopped meanwhile. If a stop was requested, `work` never starts. */
export function unstoppably<T>(work: () => T): T {
  if (!own) return work()
  Atomics.store(own, BUSY, 1)
  try {
    if (Atomics.load(own, STOPPING) === 0) return work()
  } finally {
    Atomics.store(own, BUSY, 0)
    Atomics.notify(own, BUSY)
  }
  for (;;) Atomics.wait(own, STOPPING, 1)
}
