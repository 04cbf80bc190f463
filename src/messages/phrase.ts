/** A sentence in both languages. Every one is in a catalogue of this folder. */
import type { Language } from '../text/language.ts'

export type Phrase = Record<Language, string>

export const phrase = (en: string, zh: string): Phrase => ({ en, zh })

export const speak =
  (language: Language) =>
  (en: string, zh: string): string =>
    phrase(en, zh)[language]

/** An error that is the answer: it names the cause, and nothing was changed. */
export class Refusal extends Error {
  readonly phrase: Phrase

  constructor(en: string, zh: string) {
    super(en)
    this.phrase = phrase(en, zh)
  }
}
