/** Finds the text in a query that must match exactly: names, flags, versions, numbers and pasted lines. */
import { exactTerms, queryTerms, termsOf } from '../text/terms.ts'

/** A number must match exactly only if the query has at most this many terms. In a sentence it is often just a year. */
const FEW_TERMS = 3
const MAX_EXACT_TEXTS = 4

const WORD = /[\w./\\#@:-]*\w/g
const NUMBER = /^#?\d{3,}$/
const VERSION = /^v?(\d+(?:\.\d+)+)$/i
const NUMBERED = /^([a-z]{1,8})-?(\d{3,})$/i
/** Matches `PR 4821` and `PR #4821`, which are also searched for as `PR4821`. */
const NUMBERED_APART = /\b([a-z]{1,8}) #?(\d{3,})\b(?!\.\d)/gi
const NAME = /^--?[a-z]|\w_\w|\w[./\\]\w|^[a-z]{2,}[A-Z]|[a-z][A-Z][a-z]+[A-Z]|^[a-z]+\d+[a-z]\w+$/
/** Matches punctuation that is common in commands and error messages, and rare in ordinary sentences. */
const MACHINE_TEXT = /[:|=&(`[/\\]|(?:^| )(?:--?[a-z]|')/i
/** Matches what changes each time a program runs: addresses, hashes, numbers and the folders of an absolute path. */
const VOLATILE = /\b(?:0x)?[0-9a-f]*\d[0-9a-f]*\b|(?:(?<![\w.@])\/|\b[a-z]:\\|~\/)\S*[/\\]/gi

export interface ExactText {
  /** This pattern expects text that `folded` has normalized. */
  pattern: RegExp
  /** The index is searched for these sequences of terms. Any text that matches `pattern` contains one of them. */
  phrases: string[]
  terms: string[]
}

export const folded = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim()

export const escaped = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')

/** True if the words look like a pasted error or command. */
export const isPasted = (words: string): boolean => MACHINE_TEXT.test(words) && queryTerms(words).length > FEW_TERMS

export const stableTerms = (pasted: string): string[] => queryTerms(pasted.replace(VOLATILE, ' '))

function patternOf(word: string): RegExp {
  const [version, numbered] = [VERSION.exec(word), NUMBERED.exec(word)]
  if (version) return new RegExp(String.raw`(?<![\d.])${escaped(version[1]!)}(?!\.?\d)`)
  if (NUMBER.test(word)) return new RegExp(String.raw`(?<![\d.])${word.replace('#', '')}(?!\.?\d)`)
  const source = numbered ? `${numbered[1]} ?[#-]?${numbered[2]}` : escaped(word)
  return new RegExp(String.raw`(?<![\w-])${source}(?!\w|-\w)`)
}

function phrasesOf(word: string): string[] {
  const [, letters, digits] = NUMBERED.exec(word) ?? []
  const spellings = letters ? [letters + digits, `${letters} ${digits}`] : [word]
  const joined = exactTerms(word).filter((term) => term.includes('·'))
  return joined.length > 0 ? joined : spellings.map((each) => termsOf(each).join(' '))
}

export function exactTextsIn(words: string): ExactText[] {
  const [pasted, isShort] = [isPasted(words), queryTerms(words).length <= FEW_TERMS]
  const all = (pasted ? words.replace(VOLATILE, ' ') : words).match(WORD) ?? []
  const isExact = (word: string): boolean =>
    NUMBER.test(word)
      ? isShort || word.startsWith('#')
      : [VERSION, NUMBERED, NAME].some((each) => each.test(word)) || (word === words && /.[-A-Z]/.test(word))
  const joined = isShort ? Array.from(words.matchAll(NUMBERED_APART), ([, letters, digits]) => letters! + digits) : []
  const exactTexts = [...new Set([...all.filter(isExact), ...joined])].map((word) => ({
    pattern: patternOf(word.toLowerCase()),
    phrases: phrasesOf(word).filter(Boolean),
    terms: [...queryTerms(word), ...exactTerms(word)],
  }))
  return exactTexts.filter(({ phrases }) => phrases.length > 0).slice(0, MAX_EXACT_TEXTS)
}
