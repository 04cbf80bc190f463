/** Picks the documents that are worth ranking in full, with as little work for SQLite as will do. */
import type { Kind } from '../protocol.ts'
import type { IndexReader, MatchingPart, SoughtTerm } from '../store/index-reader.ts'
import type { Period } from '../text/time.ts'

/** The narrow queries look at about this many parts, and return this many of the best. */
const RARE_PARTS = 2000
const BEST_PARTS = 120
const PARTS_PER_DOCUMENT = 3

type CountedTerm = SoughtTerm & { parts: number }

/** The rarest terms that RARE_PARTS parts hold between them, and always at least one. */
function rarest(terms: readonly CountedTerm[]): CountedTerm[] {
  let held = 0
  return terms
    .toSorted((a, b) => a.parts - b.parts)
    .filter((term, index) => (held += term.parts) <= RARE_PARTS || index === 0)
}

function byDocument(parts: readonly MatchingPart[], only: Kind | null, count: number): Map<number, number[]> {
  const wanted = parts.filter(({ kind }) => only === null || kind === only)
  const documents = [...Map.groupBy(wanted, ({ document }) => document)].slice(0, count)
  return new Map(documents.map(([key, own]) => [key, own.slice(0, PARTS_PER_DOCUMENT).map((part) => part.key)]))
}

/** Up to `count` documents with any of the terms, each with the keys of its likeliest parts. */
export function candidates(
  index: IndexReader,
  terms: readonly CountedTerm[],
  period: Period | undefined,
  count: number,
): Map<number, number[]> {
  // Scoring every part that holds a common term is what takes the time, so parts with a rare one are tried first.
  const rare = rarest(terms)
  if (rare.length < terms.length) {
    const documents = byDocument(index.partsMatching([rare, terms], period, BEST_PARTS), index.only, count)
    if (documents.size === count) return documents
  }

  const best = index.partsMatching([terms], period, BEST_PARTS)
  const documents = byDocument(best, index.only, count)
  if (documents.size === count || best.length < BEST_PARTS) return documents
  // A few long documents, or ones of another kind, held all the best parts.
  return byDocument(index.partsMatching([terms], period), index.only, count)
}
