/** Picks the documents that are worth ranking in full. */
import type { IndexReader, PartsWanted, SearchTerm, StoredPart } from '../store/index-reader.ts'
import { termsOf } from '../text/terms.ts'
import type { Term, WeighedQuery } from './score.ts'

/** Each `BY_` constant limits how many documents are ranked at a time. Its name says how they were found. */
export const BY_TEXT = 30
const BY_COMMANDS = 15
const BY_EXACT_TEXT = 15
/** The next three constants each limit how many parts one query fetches from the index. */
const BEST_PARTS = 120
const COMMAND_PARTS = 100
const EXACT_TEXT_PARTS = 60
const PARTS_PER_DOCUMENT = 3
/** About this many parts can be scored without a delay that the user would notice. */
const RARE_PARTS = 2000

/** Groups the parts by document. It keeps the first `count` documents, and the first few parts of each. */
export const byDocument = (parts: readonly StoredPart[], count = Infinity): StoredPart[][] =>
  [...Map.groupBy(parts, ({ document }) => document).values()]
    .slice(0, count)
    .map((own) => own.slice(0, PARTS_PER_DOCUMENT))

/** Returns the rarest term, and then the next rarest ones while their total number of parts is within `RARE_PARTS`. */
function rarest(terms: readonly Term[]): Term[] {
  let partCount = 0
  return terms
    .toSorted((a, b) => a.parts - b.parts)
    .filter((term, index) => (partCount += term.parts) <= RARE_PARTS || index === 0)
}

/** Returns the best parts of up to `count` documents that contain any of the terms. */
export function candidates(
  index: IndexReader,
  terms: readonly Term[],
  within: Omit<PartsWanted, 'groups'>,
  count: number,
): StoredPart[][] {
  const best = (groups: PartsWanted['groups'], limit?: number): StoredPart[][] =>
    byDocument(index.partsMatching({ ...within, groups }, 'best', limit), count)
  // Scoring every part that contains a common term would stall DSH, so parts with a rare term are tried first.
  const rare = rarest(terms)
  const withRare = rare.length < terms.length ? best([rare, terms], BEST_PARTS) : []
  // A command that lacks every rare term is a poor match.
  if (withRare.length === count || (within.commands && withRare.length > 0)) return withRare
  const withAny = best([terms], BEST_PARTS)
  // The best parts may all belong to a few long documents, or to documents of another kind. Then ask with no limit.
  return withAny.length === count ? withAny : best([terms])
}

/** Returns the documents to rank first. Text and commands are searched separately, so that both are included. */
export function likeliest(
  index: IndexReader,
  { words, terms, exactTexts, period, pasted }: WeighedQuery,
): StoredPart[][] {
  const found = terms.filter(({ parts }) => parts > 0)
  if (found.length === 0) return []
  const commandsWith = (all: readonly SearchTerm[]): StoredPart[] =>
    index.partsMatching({ groups: all.map((term) => [term]), period, commands: true }, 'lastIndexed', COMMAND_PARTS)
  const partsWithAny = (phrases: readonly string[]): StoredPart[] =>
    index.partsMatching({ groups: [phrases.map((text) => ({ text })), found], period }, 'best', EXACT_TEXT_PARTS)
  // If the query was typed and not pasted, a command must contain all of its terms.
  const commands = pasted
    ? candidates(index, found, { period, commands: true }, BY_COMMANDS)
    : byDocument(commandsWith(found), BY_COMMANDS)
  const phrase = termsOf(words).join(' ')
  // Many commands may have all of the query's words, so also look for those words in the order of the query.
  const mayMissTypedCommand = pasted || (commands.length === BY_COMMANDS && phrase.includes(' '))
  const parts = [
    ...candidates(index, found, { period, commands: false }, BY_TEXT),
    ...commands,
    ...(mayMissTypedCommand ? byDocument(commandsWith([{ text: phrase }])) : []),
    ...exactTexts.flatMap(({ phrases }) => byDocument(partsWithAny(phrases), BY_EXACT_TEXT)),
  ].flat()
  const distinct = new Map(parts.map((part) => [part.key, part]))
  return [...Map.groupBy(distinct.values(), ({ document }) => document).values()]
}
