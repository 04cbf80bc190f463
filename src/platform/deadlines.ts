/** Gives the result of `work`, but rejects as soon as `signal` aborts, even if `work` ignores the signal. */
export function abortable<T>(work: T | Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return Promise.resolve(work)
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

/** Runs `work`. It rejects with a `Timeout` after `ms`, or as soon as `outer` aborts. It leaves no timer running. */
export async function withTimeout<T>(
  ms: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => T | Promise<T>,
): Promise<T> {
  outer?.throwIfAborted()
  const deadline = new AbortController()
  // Not AbortSignal.timeout: its timer does not keep the process alive, so headless DSH would exit in mid-step.
  const timer = setTimeout(() => deadline.abort(new Timeout(`no answer within ${ms} ms`)), ms)
  const signal = outer ? AbortSignal.any([outer, deadline.signal]) : deadline.signal
  try {
    return await abortable(work(signal), signal)
  } finally {
    clearTimeout(timer)
  }
}

/** Like `withTimeout`, for work whose result is optional: running out of time gives `undefined`. */
export const withTimeoutOrUndefined: <T>(...args: Parameters<typeof withTimeout<T>>) => Promise<T | undefined> = (
  ms,
  outer,
  work,
) =>
  withTimeout(ms, outer, work).catch((error: unknown) => {
    if (error instanceof Timeout && !outer?.aborted) return undefined
    throw error
  })
