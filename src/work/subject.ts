/** Compares a text's words with the words of earlier chats, to see whether the subject is the same. */
import { isLetterRun, queryTerms, termsOf } from '../text/terms.ts'
import type { Digest } from './digest.ts'
import { shortId } from './ids.ts'
import type { Entry } from './transcript.ts'
import { isAssent, withoutGoOn } from './word-lists.ts'

/** A prompt needs at least this many words before we can say that it is about a different subject. */
const FOREIGN_WORDS = 3
/** A prompt is about a different subject if less than this share of its terms occur in the earlier chats. */
const FOREIGN_SHARE = 1 / 6
const PROMPT_CHARS = 2000

type IsKnownTerm = (term: string) => boolean

const isChinese = (term: string): boolean => /^[\u3400-\u9fff]/.test(term)

/** Returns the terms that say what a prompt is about. "Go on with task 2" has none: it replies to the last answer. */
export const subjectOf = (prompt: string): string[] =>
  isAssent(prompt.replace(/\b\d\b|[一二三四五六七八九]/, ''))
    ? []
    : queryTerms(withoutGoOn(prompt.slice(0, PROMPT_CHARS)))

/**
 * Estimates the number of words. Chinese terms are overlapping pairs, so we count the different characters and divide
 * by two. For a language such as Thai, we divide the number of terms by four.
 */
export function countWords(terms: readonly string[]): number {
  const chinese = terms.filter(isChinese)
  return terms.length - chinese.length - 0.75 * terms.filter(isLetterRun).length + new Set(chinese.join('')).size / 2
}

/** Estimates how many words are new. If 退款 and 功能 are known, the pair 款功 in 退款功能 adds nothing. */
export const countNewWords = (terms: readonly string[], isKnownTerm: IsKnownTerm): number =>
  countWords(terms) - countWords(terms.filter(isKnownTerm))

const textIn = (entry: Entry): string =>
  'text' in entry ? entry.text : entry.role === 'todos' ? entry.open.join('\n') : ''

const vocabularies = new WeakMap<readonly Entry[], Set<string>>()

function vocabularyOf({ id, title, entries }: Digest): Set<string> {
  if (!vocabularies.has(entries))
    vocabularies.set(entries, new Set([shortId(id), title, ...entries.map(textIn)].flatMap(termsOf)))
  return vocabularies.get(entries)!
}

export const knownTermsOf =
  (sessions: readonly Digest[]): IsKnownTerm =>
  (term) =>
    sessions.some((session) => vocabularyOf(session).has(term))

/** True if the prompt is clearly about a different subject than the given sessions. */
export function isOtherSubject(prompt: string, sessions: readonly Digest[]): boolean {
  const terms = subjectOf(prompt)
  return (
    countWords(terms) >= FOREIGN_WORDS && terms.filter(knownTermsOf(sessions)).length < FOREIGN_SHARE * terms.length
  )
}

const isPair = (term: string): boolean => term.length === 2 && isChinese(term)

/** True if `term` is a Chinese pair that overlaps a matched pair, as 款功 overlaps 退款. It is probably not a word. */
export const straddles = (term: string, matched: readonly string[]): boolean =>
  isPair(term) && matched.some((other) => isPair(other) && [...term].some((char) => other.includes(char)))
