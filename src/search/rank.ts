/** A document scores as its best part plus its title, with a mild lean to the recent. */
import type { IndexReader, StoredPart } from '../store/index-reader.ts'
import type { IndexedPart, StoredDocument } from '../store/rows.ts'
import { termsOf } from '../text/terms.ts'
import { DAY } from '../text/time.ts'
import { scorePart, type WeighedQuery, weightOf } from './score.ts'

/** Something from today scores this much more than something very old. */
const RECENCY = 0.06
const RECENCY_HALF_LIFE_MS = 30 * DAY
const SUPERSEDED = 0.7
/** Work overtakes a slighter chat only if it has this share of that one's score. */
const OVERTAKES_FROM = 0.3

export interface Ranked {
  document: StoredDocument
  score: number
  /** The best passage. */
  part: IndexedPart
  passage: number
  /** The terms in the title or in the best exchange. */
  matched: Set<string>
}

/** Empty if none of the parts matches. */
export function rankDocument(
  document: StoredDocument,
  parts: readonly IndexedPart[],
  query: WeighedQuery,
  now: number,
): Ranked[] {
  const [best] = parts.map((part) => ({ part, ...scorePart(part, query) })).sort((a, b) => b.score - a.score)
  if (!best?.score) return []
  const { terms } = query
  const title = new Set(termsOf(document.title))
  const age = document.time > now + DAY ? Infinity : Math.max(0, now - document.time)
  const lean = (1 + RECENCY * 0.5 ** (age / RECENCY_HALF_LIFE_MS)) * (document.supersededBy ? SUPERSEDED : 1)
  const score = (best.score + weightOf(terms.filter(({ text }) => title.has(text)))) * lean
  const matched = terms.filter(({ text, prefix }, term) => !prefix && (best.counts[term] || title.has(text)))
  return [{ ...best, document, score, matched: new Set(matched.map(({ text }) => text)) }]
}

const bestFirst = (a: Ranked, b: Ranked): number => b.score - a.score || b.document.time - a.document.time

/** A chat that only asked about some work, or a job that reports on it, has its words more densely than the work has. */
export function workFirst(ranked: Ranked[], isSlight: (id: string) => boolean): Ranked[] {
  const sessions = ranked.sort(bestFirst).filter(({ document }) => document.kind === 'session')
  const real = sessions.filter(({ document }) => !isSlight(document.id))
  for (const slight of sessions.filter((each) => !real.includes(each))) {
    const work = real.find(({ matched }) => [...slight.matched].every((term) => matched.has(term)))
    if (work && work.score >= OVERTAKES_FROM * slight.score) work.score = Math.max(work.score, 1.001 * slight.score)
  }
  return ranked.sort(bestFirst)
}

/** `chosen` has some parts of each document. */
export const rank = (index: IndexReader, chosen: readonly StoredPart[][], query: WeighedQuery, now: number): Ranked[] =>
  chosen.flatMap((parts) => rankDocument(index.document(parts[0]!.document), parts, query, now)).sort(bestFirst)
