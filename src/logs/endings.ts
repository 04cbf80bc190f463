/** Reads why a turn ended. Checked against DSH 0.1.0-rc.8, and upstream's source up to 0.2.3. */
import { fieldsOf } from '../platform/fields.ts'
import type { Ending } from '../work/transcript.ts'

/** With some providers, a context overflow has no error code, and only the provider's message shows it. */
const OVERFLOW = /CONTEXT_WINDOW_EXCEEDED|context[ _-](?:length|window)|prompt is too long/i

export function endingOf(reason: unknown): Ending {
  const { kind = 'completed', reason: cause, error } = fieldsOf(reason)
  if (kind === 'completed' || kind === 'max-tokens') return kind
  if (kind === 'aborted') return fieldsOf(cause).kind === 'user' ? 'stopped' : 'cut'
  // Newer DSH versions report `interrupted` for any stored turn with no end. Another process may still be running it.
  if (kind === 'interrupted') return 'open'
  if (kind !== 'error') return 'cut'
  const { code, message } = fieldsOf(error)
  if ([code, message].some((text) => typeof text === 'string' && OVERFLOW.test(text))) return 'overflow'
  // DSH gives this code to any error that is not the model's, such as a plugin's.
  return code === 'UNKNOWN' ? 'cut' : 'error'
}
