/** Relevance is BM25 at three sizes (a part, its best exchange, a passage of that) plus the title. Then a mild lean to the recent. */
import type { IndexReader } from '../store/index-reader.ts'
import type { StoredDocument } from '../store/rows.ts'
import { DAY, isWithin, type Period } from '../text/time.ts'
import { candidates } from './candidates.ts'
import { termsOf } from '../text/terms.ts'

const K1 = 1.2
/** How much length counts against a match, and the length in characters of terms at which it is neutral. */
const PART = { b: 0.65, length: 2500 }
const EXCHANGE = { b: 0.6, length: 250 }
const PASSAGE = { b: 0.6, length: 125 }
/** What two of the query's terms earn for standing side by side, as a share of their weight. */
const ADJACENT = 0.5
const TITLE = 1
/** Something from today scores this much more than something very old. */
const RECENCY = 0.06
const RECENCY_HALF_LIFE_MS = 30 * DAY
const SUPERSEDED = 0.7
/** A word found nowhere is tried as the start of one, as "postgres" is of "PostgreSQL". */
const MAY_BE_PREFIX = /^[a-z]{4,}$/

export interface Term {
  text: string
  prefix: boolean
  /** How many parts within reach hold it. */
  parts: number
  weight: number
}

export interface Ranked {
  document: StoredDocument
  score: number
  /** The best passage. */
  part: number
  passage: number
  /** The terms in the title or in the best exchange. */
  matched: Set<string>
}

export function weigh(index: IndexReader, terms: readonly string[]): Term[] {
  const total = index.partCount
  return terms.map((text) => {
    const exact = index.partsWith({ text, prefix: false })
    const prefix = exact === 0 && MAY_BE_PREFIX.test(text)
    const parts = prefix ? index.partsWith({ text, prefix }) : exact
    return { text, prefix, parts, weight: Math.log(1 + (total - parts + 0.5) / (parts + 0.5)) }
  })
}

function occurrences(line: string, needle: string): number {
  let count = 0
  for (let at = line.indexOf(needle); at >= 0; at = line.indexOf(needle, at + 1)) count++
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

const tally = (line: string, needles: readonly string[]): Tally => ({
  counts: needles.map((needle) => occurrences(line, needle)),
  length: line.length,
})

const needlesOf = (terms: readonly Term[]): string[] =>
  terms.map(({ text, prefix }) => (prefix ? ` ${text}` : ` ${text} `))

/** The score of each passage on its own. */
export function scorePassages(lines: readonly string[], terms: readonly Term[]): number[] {
  const needles = needlesOf(terms)
  return lines.map((line) => bm25(tally(line, needles), terms, PASSAGE))
}

function adjacency(lines: string, terms: readonly Term[], { counts }: Tally): number {
  return terms.reduce((bonus, term, index) => {
    const next = terms[index + 1]
    const adjacent = next && counts[index] && counts[index + 1] && lines.includes(` ${term.text} ${next.text} `)
    return adjacent ? bonus + ADJACENT * (term.weight + next.weight) : bonus
  }, 0)
}

function scorePart(
  lines: readonly string[],
  terms: readonly Term[],
): { score: number; passage: number; counts: number[] } {
  const needles = needlesOf(terms)
  const tallies = lines.map((line) => tally(line, needles))
  const alone = tallies.map((each) => bm25(each, terms, PASSAGE))
  let best = { score: 0, passage: 0, counts: [] as number[] }
  for (const [index, own] of tallies.entries()) {
    const exchange = sum(own, tallies[index + 1])
    const passage = (alone[index + 1] ?? 0) > alone[index]! ? index + 1 : index
    const bonus = adjacency(lines[index]! + (lines[index + 1] ?? ''), terms, exchange)
    const score = bm25(exchange, terms, EXCHANGE) + alone[passage]! + bonus
    if (score > best.score) best = { score, passage, counts: exchange.counts }
  }
  return { ...best, score: best.score + bm25(tallies.reduce(sum), terms, PART) }
}

/** A part's lines of terms, with those said outside the period left blank. */
function linesIn(index: IndexReader, part: number, period: Period | undefined): string[] {
  const lines = index.terms(part).split('\n')
  if (!period) return lines
  return index
    .passages(part)
    .map(({ at, role }, line) => (role === 'title' || isWithin(period, at) ? lines[line]! : ''))
}

/** Up to `count` documents, best first. */
export function rank(
  index: IndexReader,
  asked: readonly Term[],
  { period, count, now }: { period?: Period | undefined; count: number; now: number },
): Ranked[] {
  const terms = asked.filter(({ parts }) => parts > 0)
  if (terms.length === 0) return []
  const ranked: Ranked[] = []
  for (const [key, parts] of candidates(index, terms, period, count)) {
    const best = parts
      .map((part) => ({ part, ...scorePart(linesIn(index, part, period), terms) }))
      .reduce((a, b) => (b.score > a.score ? b : a))
    if (best.score === 0) continue
    const document = index.document(key)
    const title = new Set(termsOf(document.title))
    const titleScore = terms.reduce((score, { text, weight }) => score + (title.has(text) ? TITLE * weight : 0), 0)
    const age = document.time > now + DAY ? Infinity : Math.max(0, now - document.time)
    const lean = (1 + RECENCY * 0.5 ** (age / RECENCY_HALF_LIFE_MS)) * (document.supersededBy ? SUPERSEDED : 1)
    const matched = new Set(
      terms.flatMap(({ text, prefix }, term) => (!prefix && (best.counts[term] || title.has(text)) ? text : [])),
    )
    ranked.push({ document, score: (best.score + titleScore) * lean, part: best.part, passage: best.passage, matched })
  }
  return ranked.sort((a, b) => b.score - a.score || b.document.time - a.document.time)
}
