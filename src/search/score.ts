/** How well one part fits a query. Text scores by BM25 at three sizes: the part, its best exchange, and a passage of that. */
import type { IndexReader } from '../store/index-reader.ts'
import { hasCommands, type IndexedPart, searchedText } from '../store/rows.ts'
import { isWithin, type Period } from '../text/time.ts'
import { type ExactThing, exactThings, folded, isPasted, stableTerms } from './exact.ts'
import type { Query } from './query.ts'

const K1 = 1.2
/** How much length counts against a match, and the length in characters of terms at which it is neutral. */
const PART = { b: 0.65, length: 2500 }
const EXCHANGE = { b: 0.6, length: 250 }
const PASSAGE = { b: 0.6, length: 125 }
const COMMAND = { b: 0.2, length: 125 }
/** What two of the query's terms earn for standing side by side, as a share of their weight. */
const ADJACENT = 0.5
/** A command with all of the terms scores somewhat below text with all of them, unless the query was pasted. */
const COMMAND_FACTOR = { typed: 2.5, pasted: 4 }
/** Times the weight of its terms, for a thing that stands as it was written. The terms alone cannot earn that much. */
const EXACT = 8
/** What is left of the weight of a pasted line's numbers and folders. */
const VOLATILE = 0.15
/** A word found nowhere is tried as the start of one, as "postgres" is of "PostgreSQL". */
const MAY_BE_PREFIX = /^[a-z]{4,}$/

export interface Term {
  text: string
  prefix: boolean
  /** How many parts in scope hold it. */
  parts: number
  weight: number
}

/** A query, weighed against the index. */
export interface WeighedQuery {
  words: string
  terms: Term[]
  things: (ExactThing & { weight: number })[]
  /** The whole query, folded. */
  verbatim: string
  pasted: boolean
  period?: Period | undefined
}

export const weightOf = (terms: readonly Term[]): number => terms.reduce((sum, { weight }) => sum + weight, 0)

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
  const things = exactThings(words).map((thing) => ({
    ...thing,
    weight: weightOf(terms.filter(({ text }) => thing.terms.includes(text))),
  }))
  return { words, terms, things, verbatim: folded(words), pasted, period }
}

/** The space before a term is checked afterwards: looking for one would stop at every word. */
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

/** Commands are many and repeat themselves. One counts only as far as it has the whole query, and a repeated word counts once. */
function commandScore(line: string, tally: Tally, { terms, pasted }: WeighedQuery): number {
  const counts = tally.counts.map(Math.sign)
  const held = weightOf(terms.filter((_, index) => counts[index]))
  const coverage = held && held / weightOf(terms.filter(({ parts }, index) => parts > 0 || counts[index]))
  const factor = COMMAND_FACTOR[pasted ? 'pasted' : 'typed']
  return coverage ** 2 * (factor * bm25({ ...tally, counts }, terms, COMMAND) + adjacency(line, terms, tally))
}

/** For the exact things that a passage has, for having the whole query word for word, and for being just that command or error. */
function exactScore(part: IndexedPart, place: number, line: string, { counts }: Tally, query: WeighedQuery): number {
  const { terms, things, verbatim, pasted } = query
  const likely = things.filter(({ phrases }) => phrases.some((phrase) => line.includes(` ${phrase} `)))
  const hasAll = verbatim !== '' && terms.length > 1 && counts.every(Boolean)
  if (likely.length === 0 && !hasAll) return 0
  const passage = part.passages()[place]!
  const text = folded(searchedText(passage))
  const held = likely.reduce((total, { pattern, weight }) => total + (pattern.test(text) ? weight : 0), 0)
  const whole = hasAll && text.includes(verbatim) ? weightOf(terms) : 0
  const isSame =
    whole && passage.role === 'command' && [passage.text, ...(passage.errors ?? [])].map(folded).includes(verbatim)
  // A pasted line's names are in many other lines too.
  return (pasted ? held + EXACT * whole : EXACT * held + whole) + (isSame ? EXACT * whole : 0)
}

interface ScoredPassages {
  lines: string[]
  tallies: Tally[]
  alone: number[]
  exact: number[]
}

/** What was said outside the period counts as blank. */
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

/** The score of each passage on its own. */
export function scorePassages(part: IndexedPart, query: WeighedQuery): number[] {
  const { alone, exact } = scoreLines(part, query)
  // Text is scored at one size here and not at three, so commands are brought down to match.
  const scale = hasCommands(part) ? 1 / 3 : 1
  return alone.map((score, place) => scale * score + exact[place]!)
}

interface ScoredPart {
  score: number
  /** The place of the best passage, and how often each term stands in its exchange. */
  passage: number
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
