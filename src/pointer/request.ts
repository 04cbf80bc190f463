/** What a pointer is asked with, and how its optional parts share the time. */
import type { Settings } from '../config.ts'
import { atMost } from '../platform/deadlines.ts'
import type { Language } from '../text/language.ts'
import type { SessionLookup } from './history.ts'

/** Optional work ends when this share of `timeoutMs` is used, which leaves time to read the chosen session. */
const OPTIONAL_SHARE = 0.7

export interface PointerRequest extends SessionLookup {
  settings: Settings
  /** The chat's first prompt, as far as it is known. */
  prompt: string
  /** The session that the user picked. */
  use: string | undefined
  hasTool: boolean
  language: Language
  zone: string | undefined
  /** Whether a session is in a turn in this process. */
  isInTurn(id: string): boolean
}

/** Undefined if the work fails or takes over `ms`. The pointer then does without it. */
export function optional<T>(
  { catalogue, settings, now, signal }: PointerRequest,
  subject: string,
  ms: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T | undefined> {
  const left = now + OPTIONAL_SHARE * settings.timeoutMs - Date.now()
  return atMost(Math.max(1, Math.min(ms, left)), signal, work).catch((error: unknown) => {
    signal.throwIfAborted()
    return void catalogue.faults.note(subject, error)
  })
}
