import { messageOf } from '../platform/errors.ts'
import type { Language } from '../text/language.ts'

/** A sentence in both languages. Each one stands in a catalogue of this folder. */
export type Phrase = Record<Language, string>

export const phrase = (en: string, zh: string): Phrase => ({ en, zh })

/** An error that is the answer: it names the cause, and nothing was changed. */
export class Refusal extends Error {
  readonly phrase: Phrase

  constructor(reason: Phrase) {
    super(reason.en)
    this.phrase = reason
  }
}

/** An error of the system or the host has no translation. */
export const causeOf = (error: unknown): Phrase =>
  error instanceof Refusal ? error.phrase : phrase(messageOf(error), messageOf(error))
