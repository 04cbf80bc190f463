/** Why a turn ended. Checked against DSH 0.1.0-rc.8, and upstream's source up to 0.2.3. */
import { fieldsOf } from '../platform/fields.ts'
import type { Ending } from '../work/transcript.ts'

/** Some providers' overflows reach the log with only their own message. */
const OVERFLOW = /CONTEXT_WINDOW_EXCEEDED|context[ _-](?:length|window)|prompt is too long/i

export function endingOf(reason: unknown): Ending {
  const { kind = 'completed', reason: cause, error } = fieldsOf(reason)
  if (kind === 'completed' || kind === 'max-tokens') return kind
  if (kind === 'aborted') return fieldsOf(cause).kind === 'user' ? 'stopped' : 'cut'
  // Newer hosts close an open turn this way as they read, though it may be running in another process.
  if (kind === 'interrupted') return 'open'
  if (kind !== 'error') return 'cut'
  const { code, message } = fieldsOf(error)
  if ([code, message].some((text) => typeof text === 'string' && OVERFLOW.test(text))) return 'overflow'
  // DSH gives this code to any error that is not the model's, such as a plugin's.
  return code === 'UNKNOWN' ? 'cut' : 'error'
}
