/** Settles with `work`, or rejects as soon as `signal` aborts, whether or not the work listens to it. */
export function abortable<T>(work: T | Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason)
    if (signal.aborted) abort()
    signal.addEventListener('abort', abort, { once: true })
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort))
  })
}

export class Timeout extends Error {}

/** Runs `work` until `ms` pass (a `Timeout`) or `outer` aborts. Leaves no timer or listener behind. */
export async function within<T>(
  ms: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => T | Promise<T>,
): Promise<T> {
  outer?.throwIfAborted()
  const controller = new AbortController()
  const abort = (): void => controller.abort(outer?.reason)
  const timer = setTimeout(() => controller.abort(new Timeout(`no answer within ${ms} ms`)), ms)
  outer?.addEventListener('abort', abort, { once: true })
  try {
    return await abortable(work(controller.signal), controller.signal)
  } finally {
    clearTimeout(timer)
    outer?.removeEventListener('abort', abort)
  }
}

/** Like `within`, for work whose result is optional: running out of time gives `undefined`. */
export const atMost: <T>(...args: Parameters<typeof within<T>>) => Promise<T | undefined> = (ms, outer, work) =>
  within(ms, outer, work).catch((error: unknown) => {
    if (error instanceof Timeout && !outer?.aborted) return undefined
    throw error
  })
