/**
 * Scores one part against a query. Text gets the sum of three BM25 scores. One is for the whole part, one for its best
 * pair of neighbouring passages (an exchange), and one for the better passage of that pair.
 */
import type { IndexReader } from '../store/index-reader.ts'
import { hasCommands, type IndexedPart, searchedText, startsTurn } from '../store/rows.ts'
import { isWithin, type Period } from '../text/time.ts'
import { type ExactText, exactTextsIn, folded, isPasted, stableTerms } from './exact.ts'
import type { Query } from './query.ts'

const K1 = 1.2
/** BM25 settings. `b` is the penalty for long text. `length` is the typical length, in characters of terms. */
const PART = { b: 0.65, length: 2500 }
const TURN = { b: 0.75, length: 2500 }
const EXCHANGE = { b: 0.6, length: 250 }
const PASSAGE = { b: 0.6, length: 125 }
const COMMAND = { b: 0.2, length: 125 }
/** If two query terms are next to each other in the text, the score rises by this share of their weight. */
const ADJACENT = 0.5
/** Multiplies a command's score. For a typed query, a command then ranks a little below text that matches as well. */
const COMMAND_FACTOR = { typed: 2.5, pasted: 4 }
/** An exact match earns this many times the weight of its terms. Matching the terms alone can never earn that much. */
const EXACT = 8
/** The numbers and folders in a pasted line keep only this share of their weight, as they change from run to run. */
const VOLATILE = 0.15
/** A word that is not in the index is tried as a prefix, so that "postgres" finds "PostgreSQL". */
const MAY_BE_PREFIX = /^[a-z]{4,}$/

export interface Term {
  text: string
  prefix: boolean
  /** How many parts of the searched workspaces contain the term. */
  parts: number
  weight: number
}

/** A query with a weight for each term. The rarer a term is in the index, the more it weighs. */
export interface WeighedQuery {
  words: string
  terms: Term[]
  exactTexts: (ExactText & { weight: number })[]
  /** The whole query, normalized by `folded`. */
  verbatim: string
  pasted: boolean
  period?: Period | undefined
}

export const weightOf = (terms: readonly Term[]): number => terms.reduce((sum, { weight }) => sum + weight, 0)

/** True if at most `maxParts` parts contain the term. The limit is never below four, to suit a small index. */
export const isRare = ({ text, parts }: Term, maxParts: number): boolean =>
  text.length > 1 && parts <= Math.max(4, maxParts)

export function weigh(index: IndexReader, { words, terms: texts, period }: Query): WeighedQuery {
  const total = index.partCount
  const pasted = isPasted(words)
  const stable = pasted ? stableTerms(words) : texts
  const terms = texts.map((text) => {
    const exact = index.partsWith({ text })
    const prefix = exact === 0 && MAY_BE_PREFIX.test(text)
    const parts = prefix ? index.partsWith({ text, prefix }) : exact
    const weight = Math.log(1 + (total - parts + 0.5) / (parts + 0.5))
    return { text, prefix, parts, weight: stable.includes(text) ? weight : VOLATILE * weight }
  })
  const exactTexts = exactTextsIn(words).map((exactText) => ({
    ...exactText,
    weight: weightOf(terms.filter(({ text }) => exactText.terms.includes(text))),
  }))
  return { words, terms, exactTexts, verbatim: folded(words), pasted, period }
}

/** Counts the words that start with `needle`. Searching for a space plus `needle` would be slow: spaces are common. */
function occurrences(line: string, needle: string): number {
  let count = 0
  for (let at = line.indexOf(needle); at >= 0; at = line.indexOf(needle, at + 1)) if (line[at - 1] === ' ') count++
  return count
}

interface Tally {
  counts: number[]
  length: number
}

const sum = (a: Tally, b: Tally | undefined): Tally =>
  b ? { counts: a.counts.map((count, index) => count + b.counts[index]!), length: a.length + b.length } : a

function bm25({ counts, length }: Tally, terms: readonly Term[], norm: typeof PART): number {
  const damping = K1 * (1 - norm.b + (norm.b * length) / norm.length)
  return counts.reduce((score, n, index) => score + (terms[index]!.weight * n * (K1 + 1)) / (n + damping), 0)
}

function adjacency(lines: string, terms: readonly Term[], { counts }: Tally): number {
  return terms.reduce((bonus, term, index) => {
    const next = terms[index + 1]
    const adjacent = next && counts[index] && counts[index + 1] && lines.includes(` ${term.text} ${next.text} `)
    return adjacent ? bonus + ADJACENT * (term.weight + next.weight) : bonus
  }, 0)
}

/** Many commands are alike, so a command must contain most of the query to score well. A repeated word counts once. */
function commandScore(line: string, tally: Tally, { terms, pasted }: WeighedQuery): number {
  const counts = tally.counts.map(Math.sign)
  const matchedWeight = weightOf(terms.filter((_, index) => counts[index]))
  const coverage =
    matchedWeight && matchedWeight / weightOf(terms.filter(({ parts }, index) => parts > 0 || counts[index]))
  const factor = COMMAND_FACTOR[pasted ? 'pasted' : 'typed']
  return coverage ** 2 * (factor * bm25({ ...tally, counts }, terms, COMMAND) + adjacency(line, terms, tally))
}

/** Adds bonuses if the passage has an `ExactText`, has the whole query, or is a command or error equal to the query. */
function exactScore(part: IndexedPart, place: number, line: string, { counts }: Tally, query: WeighedQuery): number {
  const { terms, exactTexts, verbatim, pasted } = query
  const likely = exactTexts.filter(({ phrases }) => phrases.some((phrase) => line.includes(` ${phrase} `)))
  const hasAll = verbatim !== '' && terms.length > 1 && counts.every(Boolean)
  if (likely.length === 0 && !hasAll) return 0
  const passage = part.passages()[place]!
  const text = folded(searchedText(passage))
  const matchedWeight = likely.reduce((total, { pattern, weight }) => total + (pattern.test(text) ? weight : 0), 0)
  const whole = hasAll && text.includes(verbatim) ? weightOf(terms) : 0
  const isSame =
    whole && passage.role === 'command' && [passage.text, ...(passage.errors ?? [])].map(folded).includes(verbatim)
  // The names in a pasted line occur in many other lines too, so for a pasted query the whole line matters most.
  return (pasted ? matchedWeight + EXACT * whole : EXACT * matchedWeight + whole) + (isSame ? EXACT * whole : 0)
}

interface ScoredPassages {
  lines: string[]
  tallies: Tally[]
  alone: number[]
  exact: number[]
}

/** Scores each passage of the part. A passage outside the period is treated as empty. */
function scoreLines(part: IndexedPart, query: WeighedQuery): ScoredPassages {
  const { terms, period } = query
  const isOutside = (place: number): boolean => {
    const passage = period && part.passages()[place]!
    return passage !== undefined && passage.role !== 'title' && !isWithin(period, passage.at)
  }
  const lines = part.lines().map((line, place) => (isOutside(place) ? '' : line))
  const needles = terms.map(({ text, prefix }) => (prefix ? text : `${text} `))
  const tallies = lines.map((line) => ({
    counts: needles.map((needle) => occurrences(line, needle)),
    length: line.length,
  }))
  const alone = tallies.map((tally, place) => {
    if (!tally.counts.some(Boolean)) return 0
    return hasCommands(part) ? commandScore(lines[place]!, tally, query) : bm25(tally, terms, PASSAGE)
  })
  const exact = tallies.map((tally, place) => (alone[place] ? exactScore(part, place, lines[place]!, tally, query) : 0))
  return { lines, tallies, alone, exact }
}

export function scorePassages(part: IndexedPart, query: WeighedQuery): number[] {
  const { alone, exact } = scoreLines(part, query)
  // Text gets one BM25 score here instead of three, so a command's score is divided by three to stay comparable.
  const scale = hasCommands(part) ? 1 / 3 : 1
  return alone.map((score, place) => scale * score + exact[place]!)
}

interface ScoredPart {
  score: number
  /** The index of the best passage. */
  passage: number
  /** How often each term occurs in the best pair of neighbouring passages, or in the best command. */
  counts: number[]
}

export function scorePart(part: IndexedPart, query: WeighedQuery): ScoredPart {
  const { terms } = query
  const { lines, tallies, alone, exact } = scoreLines(part, query)
  const own = (place: number): number => (alone[place] ?? 0) + (exact[place] ?? 0)
  const exchangeAt = (tally: Tally, place: number): ScoredPart => {
    const exchange = sum(tally, tallies[place + 1])
    const passage = own(place + 1) > own(place) ? place + 1 : place
    const bonus = adjacency(lines[place]! + (lines[place + 1] ?? ''), terms, exchange)
    return { score: bm25(exchange, terms, EXCHANGE) + own(passage) + bonus, passage, counts: exchange.counts }
  }
  const isCommands = hasCommands(part)
  let best: ScoredPart = { score: 0, passage: 0, counts: [] }
  for (const [place, tally] of tallies.entries()) {
    if (own(place) + own(place + 1) === 0) continue
    const scored = isCommands ? { score: own(place), passage: place, counts: tally.counts } : exchangeAt(tally, place)
    if (scored.score > best.score) best = scored
  }
  return isCommands ? best : { ...best, score: best.score + bm25(tallies.reduce(sum), terms, PART) }
}

/**
 * Scores each turn that lies in the part, wholly or partly. A word in the user's prompt counts twice, and a word in the
 * chat's title counts once. `place` is the index of the turn's first passage in the part.
 */
export function scoreTurns(
  part: IndexedPart,
  terms: readonly Term[],
  title: readonly string[],
): { place: number; score: number; matched: Term[] }[] {
  const inTitle: Tally = { counts: terms.map(({ text }) => Number(title.includes(text))), length: 0 }
  const turns: { place: number; tally: Tally }[] = []
  for (const [place, line] of part.lines().entries()) {
    const passage = part.passages()[place]!
    if (place === 0 || startsTurn(passage)) turns.push({ place, tally: inTitle })
    const counts = terms.map(({ text }) => (passage.role === 'user' ? 2 : 1) * occurrences(line, `${text} `))
    turns.at(-1)!.tally = sum(turns.at(-1)!.tally, { counts, length: line.length })
  }
  return turns
    .map(({ place, tally }) => ({
      place,
      score: bm25(tally, terms, TURN),
      matched: terms.filter((_, n) => tally.counts[n]),
    }))
    .filter(({ score }) => score > 0)
}
