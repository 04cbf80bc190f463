/** What a pointer is asked with, and its deadline. */
import type { Settings } from '../config.ts'
import { atMost } from '../platform/deadlines.ts'
import type { Language } from '../text/language.ts'
import type { SessionLookup } from './history.ts'

/** What a pointer can do without ends when this share of `timeoutMs` is used, which leaves time for the rest. */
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

/** Gives undefined if the work fails or is late. No one piece gets over half of the time that is left, so none starves the next. */
export type Optional = <T>(subject: string, work: (signal: AbortSignal) => Promise<T>) => Promise<T | undefined>

export function optionalWithin(timeoutMs: number, { catalogue, now, signal }: SessionLookup): Optional {
  return (subject, work) => {
    const left = now + OPTIONAL_SHARE * timeoutMs - Date.now()
    return atMost(Math.max(1, left / 2), signal, work).catch((error: unknown) => {
      signal.throwIfAborted()
      return void catalogue.faults.note(subject, error)
    })
  }
}
