/** Picks the documents that are worth ranking in full, with as little work for SQLite as will do. */
import type { IndexReader, MatchingPart, PartsWanted, SoughtTerm } from '../store/index-reader.ts'

/** The narrow queries look at about this many parts, and return this many of the best. */
const RARE_PARTS = 2000
const BEST_PARTS = 120
const PARTS_PER_DOCUMENT = 3

export type Candidates = Map<number, MatchingPart[]>
type CountedTerm = SoughtTerm & { parts: number }

/** The rarest terms that RARE_PARTS parts hold between them, and always at least one. */
function rarest(terms: readonly CountedTerm[]): CountedTerm[] {
  let held = 0
  return terms
    .toSorted((a, b) => a.parts - b.parts)
    .filter((term, index) => (held += term.parts) <= RARE_PARTS || index === 0)
}

/** Up to `count` documents by their keys, each with its likeliest parts. */
export function documentsWith(index: IndexReader, parts: readonly MatchingPart[], count = Infinity): Candidates {
  const wanted = parts.filter(({ kind }) => index.only === null || kind === index.only)
  const documents = [...Map.groupBy(wanted, ({ document }) => document)].slice(0, count)
  return new Map(documents.map(([key, own]) => [key, own.slice(0, PARTS_PER_DOCUMENT)]))
}

/** Up to `count` documents with any of the terms. */
export function candidates(
  index: IndexReader,
  terms: readonly CountedTerm[],
  within: Omit<PartsWanted, 'groups'>,
  count: number,
): Candidates {
  const matching = (groups: PartsWanted['groups'], limit?: number): MatchingPart[] =>
    index.partsMatching({ ...within, groups }, limit)
  // Scoring every part that holds a common term is what takes the time, so parts with a rare one are tried first.
  const rare = rarest(terms)
  if (rare.length < terms.length) {
    const documents = documentsWith(index, matching([rare, terms], BEST_PARTS), count)
    // A command that lacks every rare term is a poor match.
    if (documents.size === count || (within.commands && documents.size > 0)) return documents
  }

  const best = matching([terms], BEST_PARTS)
  const documents = documentsWith(index, best, count)
  if (documents.size === count || best.length < BEST_PARTS) return documents
  // A few long documents, or ones of another kind, held all the best parts.
  return documentsWith(index, matching([terms]), count)
}

export function merged(...all: readonly Candidates[]): Candidates {
  const parts = new Map(all.flatMap((each) => [...each.values()].flat()).map((part) => [part.key, part]))
  return Map.groupBy(parts.values(), ({ document }) => document)
}
