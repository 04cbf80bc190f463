/** Text into search terms, the same way for what is stored and what is asked. */
import { library } from '../platform/libraries.ts'
import { allMatches } from './matches.ts'
import { CHINESE_STOPS, IRREGULAR, STOP_WORDS } from './vocabulary.ts'

/** Longer than this is data, not a word. */
const MAX_WORD_CHARS = 48
const MAX_CACHED_WORDS = 16_000
/** In V8 a longer substring keeps the whole text that it was cut from alive. */
const MAX_CACHED_CHARS = 12

/** Scripts without spaces that have a character for each syllable: Chinese, Japanese, Korean, Bopomofo and Yi. */
const SYLLABLES = String.raw`\u3041-\u30fa\u30fc\u3105-\u312f\u3400-\u9fff\ua000-\ua48c\uac00-\ud7af\u{20000}-\u{3134f}`
/** Those that have letters: Thai, Lao, Tibetan, Myanmar, Khmer, the Tai scripts, Buginese, Balinese and Javanese. */
const LETTERS = String.raw`\u0e00-\u109f\u1780-\u17ff\u1950-\u1aaf\u1b00-\u1b7f\ua980-\ua9ff\uaa60-\uaadf`
/** Ethiopic parts its words with a sign. */
const WORD = String.raw`[[0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u135f\u1369-\u1fff]--[${LETTERS}]]`
/** A run of a script written without spaces, or else a word. */
const TOKEN = new RegExp(String.raw`[${SYLLABLES}]+|[${LETTERS}]+|${WORD}+(?:['’](?:s|t|d|m|re|ve|ll)\b)?`, 'gv')
const STARTS_WITH_LETTER = new RegExp(`^[${LETTERS}]`)
const VERSIONED = /^([A-Za-z]{3,})\d{1,3}$/
const CAMEL_JOINT = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/

/** True of a run of Thai or its like, and of each term made from one. */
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

/** The word, and then its camelCase parts. */
function wordTerms(token: string): string[] {
  let terms = cache.get(token)
  if (!terms) {
    if (token.length > MAX_WORD_CHARS || /n['’]t$/i.test(token)) return []
    const word = token.replace(/['’].*/, '')
    const parts = word.split(CAMEL_JOINT)
    terms = (parts.length > 1 ? [word, ...parts] : parts).flatMap(stem)
    if (cache.size >= MAX_CACHED_WORDS) cache.clear()
    if (token.length <= MAX_CACHED_CHARS) cache.set(token, terms)
  }
  return terms
}

/** A run's characters, each with its marks, and how many of them make a term. Any two letters are in most sentences. */
const unitsOf = (run: string): [units: string[], size: number] =>
  isLetterRun(run) ? [run.match(/.\p{M}*/gu)!, 3] : [Array.from(run), 2]

/** Every stretch of `size` neighbours. */
function stretches(units: string[], size: number): string[] {
  return size <= 1 ? units : stretches(units.slice(1), size - 1).map((rest, index) => units[index] + rest)
}

/** Every term that a text can be found by. Chinese gives each character and each pair of neighbours, and Thai each three too. */
export function termsOf(text: string): string[] {
  const terms: string[] = []
  for (const token of tokensOf(text)) {
    if (isRun(token)) {
      const [units, longest] = unitsOf(token)
      for (let size = longest; size > 0; size--) terms.push(...stretches(units, size))
      continue
    }
    for (const term of wordTerms(token)) terms.push(term)
    // "vue" finds Vue3, though "vue3" finds no other Vue.
    const unversioned = VERSIONED.exec(token)?.[1]
    if (unversioned) terms.push(...wordTerms(unversioned))
  }
  return terms
}

/** A version, a long flag, a name with underscores, and the number in `PR4821`. */
const EXACT =
  /(?<![\d.])\d{1,6}(?:\.\d{1,6}){1,3}(?!\d)|(?<![\w-])--[a-z][a-z\d-]{1,40}|\b[a-z][a-z\d]{0,30}(?:_[a-z\d]{1,30}){1,8}\b|\b([a-z]{1,8})(\d{3,10})\b/gi

/** Terms for what `termsOf` would take apart, drop as stop words, or leave joined. */
export const exactTerms = (text: string): string[] =>
  allMatches(text, EXACT).flatMap(([whole, letters, digits]) =>
    letters ? [...wordTerms(letters), digits!] : whole.toLowerCase().replace(/[._-]/g, '·'),
  )

function pieceTerms(piece: string): string[] {
  const [units, size] = unitsOf(piece)
  return stretches(units, Math.min(size, units.length))
}

/** The distinct terms to look for. A Chinese character counts alone only where it stands alone. */
export function queryTerms(query: string): string[] {
  const terms = tokensOf(query).flatMap((token) => {
    if (!isRun(token)) return wordTerms(token)
    return token.length === 1 && token === query.trim() ? token : token.split(CHINESE_STOPS).flatMap(pieceTerms)
  })
  return [...new Set(terms)]
}

/** Where in `text` the terms stand. */
export function positionsOf(text: string, terms: readonly string[]): { term: string; index: number }[] {
  const positions: { term: string; index: number }[] = []
  for (const { 0: token, index } of allMatches(text, TOKEN)) {
    const own = isRun(token) ? undefined : wordTerms(token)
    for (const term of terms) {
      const isHeld = own?.some((each) => each === term || (term.length >= 4 && each.startsWith(term)))
      const offset = own ? (isHeld ? 0 : -1) : token.indexOf(term)
      if (offset >= 0) positions.push({ term, index: index + offset })
    }
  }
  return positions
}
