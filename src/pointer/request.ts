/** The input for making a pointer, and the time limit for its optional steps. */
import type { Settings } from '../config.ts'
import { withTimeoutOrUndefined } from '../platform/deadlines.ts'
import type { Asker, Optional } from '../sessions/asker.ts'
import type { Sessions } from '../sessions/sessions.ts'
import type { Language } from '../text/language.ts'

/** Optional steps must end within this share of `timeoutMs`, which leaves time for the required ones. */
const OPTIONAL_SHARE = 0.7

export interface PointerRequest extends Asker {
  sessions: Sessions
  settings: Settings
  /** The chat's first prompt, or the draft of it if the user is still typing. */
  prompt: string
  /** The session that the user picked. */
  use: string | undefined
  hasTool: boolean
  language: Language
}

/** Each optional step gets at most half of the time that is left, so that the next step has some time too. */
export function optionalIn({ sessions, settings, clock, signal }: PointerRequest): Optional {
  return (subject, work) => {
    const left = clock.now + OPTIONAL_SHARE * settings.timeoutMs - Date.now()
    return withTimeoutOrUndefined(Math.max(1, left / 2), signal, work).catch((error: unknown) => {
      signal?.throwIfAborted()
      return void sessions.faults.note(subject, error)
    })
  }
}
