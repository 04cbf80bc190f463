/** Turns text into search terms. Stored text and queries go through the same steps, so that their terms match. */
import { library } from '../platform/libraries.ts'
import { allMatches } from './matches.ts'
import { CHINESE_STOPS, IRREGULAR, STOP_WORDS } from './vocabulary.ts'

/** A longer run of letters is data, such as a hash, and gives no term. */
const MAX_WORD_CHARS = 48
const MAX_CACHED_WORDS = 16_000
/** Longer words are not cached. In V8, a longer substring keeps the whole text that it came from in memory. */
const MAX_CACHED_CHARS = 12

/** Scripts without spaces that have a character for each syllable: Chinese, Japanese, Korean, Bopomofo and Yi. */
const SYLLABLES = String.raw`\u3041-\u30fa\u30fc\u3105-\u312f\u3400-\u9fff\ua000-\ua48c\uac00-\ud7af\u{20000}-\u{3134f}`
/** Scripts without spaces that are written in letters, such as Thai, Lao, Tibetan, Myanmar and Khmer. */
const LETTERS = String.raw`\u0e00-\u109f\u1780-\u17ff\u1950-\u1aaf\u1b00-\u1b7f\ua980-\ua9ff\uaa60-\uaadf`
/** One character of a word. Ethiopic punctuation (U+1360 to U+1368) is left out, because it separates words. */
const WORD = String.raw`[[0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u135f\u1369-\u1fff]--[${LETTERS}]]`
/** Matches a word, or a run of characters in a language that is written without spaces. */
const TOKEN = new RegExp(String.raw`[${SYLLABLES}]+|[${LETTERS}]+|${WORD}+(?:['’](?:s|t|d|m|re|ve|ll)\b)?`, 'gv')
const STARTS_WITH_LETTER = new RegExp(`^[${LETTERS}]`)
const VERSIONED = /^([A-Za-z]{3,})\d{1,3}$/
const CAMEL_CASE_BREAK = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/

/** True if the text or term is in one of the `LETTERS` scripts, such as Thai. */
export const isLetterRun = (token: string): boolean => token.charCodeAt(0) >= 0xe00 && STARTS_WITH_LETTER.test(token)

const isRun = (token: string): boolean => token.charCodeAt(0) >= 0x3041 || isLetterRun(token)

const tokensOf = (text: string): string[] =>
  text
    .normalize('NFKC')
    .replace(/\bc\+\+/gi, 'cpp')
    .replace(/\b([cf])#/gi, '$1sharp')
    .match(TOKEN) ?? []

const cache = new Map<string, string[]>()

function stem(word: string): string[] {
  const plain = word
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
  return !plain || STOP_WORDS.has(plain) ? [] : [library('porter2').stem(IRREGULAR.get(plain) ?? plain)]
}

/** Returns the term for the whole word, and then a term for each of its camelCase parts. */
function wordTerms(token: string): string[] {
  let terms = cache.get(token)
  if (!terms) {
    if (token.length > MAX_WORD_CHARS || /n['’]t$/i.test(token)) return []
    const word = token.replace(/['’].*/, '')
    const parts = word.split(CAMEL_CASE_BREAK)
    terms = (parts.length > 1 ? [word, ...parts] : parts).flatMap(stem)
    if (cache.size >= MAX_CACHED_WORDS) cache.clear()
    if (token.length <= MAX_CACHED_CHARS) cache.set(token, terms)
  }
  return terms
}

/** Splits text with no spaces into characters, and says how many make one term: two for Chinese, three for Thai. */
const unitsOf = (run: string): [units: string[], size: number] =>
  isLetterRun(run) ? [run.match(/.\p{M}*/gu)!, 3] : [Array.from(run), 2]

/** Returns every sequence of `size` neighbouring characters. */
function nGrams(units: string[], size: number): string[] {
  return size <= 1 ? units : nGrams(units.slice(1), size - 1).map((rest, index) => units[index] + rest)
}

/** Returns every term that can find this text. Chinese gives single characters and pairs. Thai also gives triples. */
export function termsOf(text: string): string[] {
  const terms: string[] = []
  for (const token of tokensOf(text)) {
    if (isRun(token)) {
      const [units, longest] = unitsOf(token)
      for (let size = longest; size > 0; size--) terms.push(...nGrams(units, size))
      continue
    }
    for (const term of wordTerms(token)) terms.push(term)
    // Vue3 is also stored as "vue". A search for "vue" then finds it, while a search for "vue3" does not find Vue2.
    const unversioned = VERSIONED.exec(token)?.[1]
    if (unversioned) terms.push(...wordTerms(unversioned))
  }
  return terms
}

/** Matches a version, a long flag, a name with underscores, or a numbered name such as `PR4821`. */
const EXACT =
  /(?<![\d.])\d{1,6}(?:\.\d{1,6}){1,3}(?!\d)|(?<![\w-])--[a-z][a-z\d-]{1,40}|\b[a-z][a-z\d]{0,30}(?:_[a-z\d]{1,30}){1,8}\b|\b([a-z]{1,8})(\d{3,10})\b/gi

/** Returns extra terms for exact searches. `termsOf` alone would split `1.2.3`, drop `--all` and not split `PR4821`. */
export const exactTerms = (text: string): string[] =>
  allMatches(text, EXACT).flatMap(([whole, letters, digits]) =>
    letters ? [...wordTerms(letters), digits!] : whole.toLowerCase().replace(/[._-]/g, '·'),
  )

function pieceTerms(piece: string): string[] {
  const [units, size] = unitsOf(piece)
  return nGrams(units, Math.min(size, units.length))
}

/** Returns the distinct terms to look for. Chinese gives pairs of characters, or a single one if it stands alone. */
export function queryTerms(query: string): string[] {
  const terms = tokensOf(query).flatMap((token) => {
    if (!isRun(token)) return wordTerms(token)
    return token.length === 1 && token === query.trim() ? token : token.split(CHINESE_STOPS).flatMap(pieceTerms)
  })
  return [...new Set(terms)]
}

/** Returns the positions in `text` at which the terms occur. */
export function positionsOf(text: string, terms: readonly string[]): { term: string; index: number }[] {
  const positions: { term: string; index: number }[] = []
  for (const { 0: token, index } of allMatches(text, TOKEN)) {
    const own = isRun(token) ? undefined : wordTerms(token)
    for (const term of terms) {
      const isFound = own?.some((each) => each === term || (term.length >= 4 && each.startsWith(term)))
      const offset = own ? (isFound ? 0 : -1) : token.indexOf(term)
      if (offset >= 0) positions.push({ term, index: index + offset })
    }
  }
  return positions
}
