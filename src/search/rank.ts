/** Ranks documents. Each gets its best part's score plus its title's score, with a small bonus for being recent. */
import type { IndexReader, StoredPart } from '../store/index-reader.ts'
import type { IndexedPart, StoredDocument } from '../store/rows.ts'
import { termsOf } from '../text/terms.ts'
import { DAY } from '../text/time.ts'
import { scorePart, type WeighedQuery, weightOf } from './score.ts'

/** A document from today scores higher than a very old one by this share. */
const RECENCY = 0.06
const RECENCY_HALF_LIFE_MS = 30 * DAY
const SUPERSEDED = 0.7
/** `workFirst` moves a chat above a minor chat only if it has at least this share of the minor chat's score. */
const OVERTAKES_FROM = 0.3

export interface Ranked {
  document: StoredDocument
  score: number
  /** The best part, and the index of the best passage in it. */
  part: IndexedPart
  passage: number
  /** The query's terms that occur in the title, or in the best pair of neighbouring passages. */
  matched: Set<string>
}

/** Returns the document with its score, or an empty list if none of the parts matches. */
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
  const factor = (1 + RECENCY * 0.5 ** (age / RECENCY_HALF_LIFE_MS)) * (document.supersededBy ? SUPERSEDED : 1)
  const score = (best.score + weightOf(terms.filter(({ text }) => title.has(text)))) * factor
  const matched = terms.filter(({ text, prefix }, term) => !prefix && (best.counts[term] || title.has(text)))
  return [{ ...best, document, score, matched: new Set(matched.map(({ text }) => text)) }]
}

const bestFirst = (a: Ranked, b: Ranked): number => b.score - a.score || b.document.time - a.document.time

/**
 * Moves an ordinary chat above a minor chat that matches the same terms. A minor chat is a quick question or a
 * repeating task. It often scores higher only because it is shorter.
 */
export function workFirst(ranked: Ranked[], isMinorChat: (id: string) => boolean): Ranked[] {
  const sessions = ranked.sort(bestFirst).filter(({ document }) => document.kind === 'session')
  const real = sessions.filter(({ document }) => !isMinorChat(document.id))
  for (const minor of sessions.filter((each) => !real.includes(each))) {
    const work = real.find(({ matched }) => [...minor.matched].every((term) => matched.has(term)))
    if (work && work.score >= OVERTAKES_FROM * minor.score) work.score = Math.max(work.score, 1.001 * minor.score)
  }
  return ranked.sort(bestFirst)
}

/** `chosen` has one list of parts for each document. Only those parts are scored. */
export const rank = (index: IndexReader, chosen: readonly StoredPart[][], query: WeighedQuery, now: number): Ranked[] =>
  chosen.flatMap((parts) => rankDocument(index.document(parts[0]!.document), parts, query, now)).sort(bestFirst)
