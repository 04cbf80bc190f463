/** What a pointer is asked with, and its deadline. */
import type { Settings } from '../config.ts'
import { withTimeoutOrUndefined } from '../platform/deadlines.ts'
import type { Asker, Optional } from '../sessions/asker.ts'
import type { Sessions } from '../sessions/sessions.ts'
import type { Language } from '../text/language.ts'

/** What a pointer can do without ends when this share of `timeoutMs` is used, which leaves time for the rest. */
const OPTIONAL_SHARE = 0.7

export interface PointerRequest extends Asker {
  sessions: Sessions
  settings: Settings
  /** The chat's first prompt, as far as it is known. */
  prompt: string
  /** The session that the user picked. */
  use: string | undefined
  hasTool: boolean
  language: Language
}

/** No single piece of optional work gets more than half of the time that is left, so that the next piece has some too. */
export function optionalIn({ sessions, settings, clock, signal }: PointerRequest): Optional {
  return (subject, work) => {
    const left = clock.now + OPTIONAL_SHARE * settings.timeoutMs - Date.now()
    return withTimeoutOrUndefined(Math.max(1, left / 2), signal, work).catch((error: unknown) => {
      signal?.throwIfAborted()
      return void sessions.faults.note(subject, error)
    })
  }
}
