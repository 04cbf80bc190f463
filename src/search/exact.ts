/** What in a query must be matched as it is written: names, flags, versions, numbers, and all of a pasted line. */
import { exactTerms, queryTerms, termsOf } from '../text/terms.ts'

/** A bare number is meant exactly only in a query of no more terms than this. In a sentence it is mostly a year or a count. */
const FEW_TERMS = 3
const MAX_THINGS = 4

const WORD = /[\w./\\#@:-]*\w/g
const NUMBER = /^#?\d{3,}$/
const VERSION = /^v?(\d+(?:\.\d+)+)$/i
const NUMBERED = /^([a-z]{1,8})-?(\d{3,})$/i
/** `PR 4821` and `PR #4821` are also `PR4821`. */
const NUMBERED_APART = /\b([a-z]{1,8}) #?(\d{3,})\b(?!\.\d)/gi
const NAME = /^--?[a-z]|\w_\w|\w[./\\]\w|^[a-z]{2,}[A-Z]|[a-z][A-Z][a-z]+[A-Z]|^[a-z]+\d+[a-z]\w+$/
/** Punctuation that prose seldom has. */
const MACHINE_TEXT = /[:|=&(`[/\\]|(?:^| )(?:--?[a-z]|')/i
/** What differs from one run to the next: addresses and hashes, the folders of an absolute path, and numbers. */
const VOLATILE = /\b(?:0x)?[0-9a-f]*\d[0-9a-f]*\b|(?:(?<![\w.@])\/|\b[a-z]:\\|~\/)\S*[/\\]/gi

export interface ExactThing {
  /** For text that has been through `folded`. */
  pattern: RegExp
  /** Wherever it stands, the terms of one of these stand side by side. */
  phrases: string[]
  terms: string[]
}

export const folded = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim()

export const escaped = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')

/** As an error or a command is. */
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

export function exactThings(words: string): ExactThing[] {
  const [pasted, isShort] = [isPasted(words), queryTerms(words).length <= FEW_TERMS]
  const all = (pasted ? words.replace(VOLATILE, ' ') : words).match(WORD) ?? []
  const isExact = (word: string): boolean =>
    NUMBER.test(word)
      ? isShort || word.startsWith('#')
      : [VERSION, NUMBERED, NAME].some((each) => each.test(word)) || (word === words && /.[-A-Z]/.test(word))
  const joined = isShort ? Array.from(words.matchAll(NUMBERED_APART), ([, letters, digits]) => letters! + digits) : []
  const things = [...new Set([...all.filter(isExact), ...joined])].map((word) => ({
    pattern: patternOf(word.toLowerCase()),
    phrases: phrasesOf(word).filter(Boolean),
    terms: [...queryTerms(word), ...exactTerms(word)],
  }))
  return things.filter(({ phrases }) => phrases.length > 0).slice(0, MAX_THINGS)
}
