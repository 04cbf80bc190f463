/** How many of a text's words a piece of work has. */
import { isLetterRun, queryTerms, termsOf } from '../text/terms.ts'
import type { Digest } from './digest.ts'
import { shortId } from './ids.ts'
import type { Entry } from './transcript.ts'
import { isAssent, saysToGoOn, withoutGoOn } from './wording.ts'

/** Below this, a prompt has too few terms to tell. Above it, one is foreign to a work that has under this share of them. */
const FOREIGN_TERMS = 10
const FOREIGN_SHARE = 1 / 6
const PROMPT_CHARS = 2000

export type Holds = (term: string) => boolean

const isChinese = (term: string): boolean => /^[\u3400-\u9fff]/.test(term)

export const subjectOf = (prompt: string): string[] =>
  isAssent(prompt) ? [] : queryTerms(withoutGoOn(prompt.slice(0, PROMPT_CHARS)))

/** Two Chinese characters count as a word, however many pairs they stand in. So do four terms of Thai. */
export function countWords(terms: readonly string[]): number {
  const chinese = terms.filter(isChinese)
  return terms.length - chinese.length - 0.75 * terms.filter(isLetterRun).length + new Set(chinese.join('')).size / 2
}

/** The words of `terms` that are not held. A pair that only straddles two held words is none. */
export const countOwnWords = (terms: readonly string[], holds: Holds): number =>
  countWords(terms) - countWords(terms.filter(holds))

const textIn = (entry: Entry): string =>
  'text' in entry ? entry.text : entry.role === 'todos' ? entry.open.join('\n') : ''

const vocabularies = new WeakMap<readonly Entry[], Set<string>>()

function vocabularyOf({ id, title, entries }: Digest): Set<string> {
  if (!vocabularies.has(entries))
    vocabularies.set(entries, new Set([shortId(id), title, ...entries.map(textIn)].flatMap(termsOf)))
  return vocabularies.get(entries)!
}

export const heldBy =
  (sessions: readonly Digest[]): Holds =>
  (term) =>
    sessions.some((session) => vocabularyOf(session).has(term))

/** True of a prompt that is plainly about something else. */
export function isForeign(prompt: string, sessions: readonly Digest[]): boolean {
  const terms = saysToGoOn(prompt) ? [] : subjectOf(prompt)
  return terms.length >= FOREIGN_TERMS && terms.filter(heldBy(sessions)).length < FOREIGN_SHARE * terms.length
}

const isPair = (term: string): boolean => term.length === 2 && isChinese(term)

/** A Chinese pair that straddles two matched words is not a word that failed to match. */
export const straddles = (term: string, matched: readonly string[]): boolean =>
  isPair(term) && matched.some((other) => isPair(other) && [...term].some((char) => other.includes(char)))
