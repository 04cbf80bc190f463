/** Picks the documents that are worth ranking in full. */
import type { IndexReader, PartsWanted, SearchTerm, StoredPart } from '../store/index-reader.ts'
import { termsOf } from '../text/terms.ts'
import type { Term, WeighedQuery } from './score.ts'

/** How many documents are ranked at a time: by their text, by their commands, and for each exact thing. */
export const BY_TEXT = 30
const BY_COMMANDS = 15
const BY_THING = 15
/** How many parts are asked for, in the same three cases. */
const BEST_PARTS = 120
const COMMAND_PARTS = 100
const THING_PARTS = 60
const PARTS_PER_DOCUMENT = 3
/** About as many parts as can be scored without a wait. */
const RARE_PARTS = 2000

/** Up to `count` documents, each as its likeliest parts. */
export const byDocument = (parts: readonly StoredPart[], count = Infinity): StoredPart[][] =>
  [...Map.groupBy(parts, ({ document }) => document).values()]
    .slice(0, count)
    .map((own) => own.slice(0, PARTS_PER_DOCUMENT))

/** The rarest terms that RARE_PARTS parts hold between them, and always at least one. */
function rarest(terms: readonly Term[]): Term[] {
  let held = 0
  return terms
    .toSorted((a, b) => a.parts - b.parts)
    .filter((term, index) => (held += term.parts) <= RARE_PARTS || index === 0)
}

/** Up to `count` documents with any of the terms. */
export function candidates(
  index: IndexReader,
  terms: readonly Term[],
  within: Omit<PartsWanted, 'groups'>,
  count: number,
): StoredPart[][] {
  const best = (groups: PartsWanted['groups'], limit?: number): StoredPart[][] =>
    byDocument(index.partsMatching({ ...within, groups }, 'best', limit), count)
  // Scoring every part that holds a common term would stall DSH, so parts with a rare one are tried first.
  const rare = rarest(terms)
  const withRare = rare.length < terms.length ? best([rare, terms], BEST_PARTS) : []
  // A command that lacks every rare term is a poor match.
  if (withRare.length === count || (within.commands && withRare.length > 0)) return withRare
  const withAny = best([terms], BEST_PARTS)
  // A few long documents, or ones of another kind, may hold all the best parts.
  return withAny.length === count ? withAny : best([terms])
}

/** Text and commands are looked through apart, so that neither can crowd out the other. */
export function likeliest(index: IndexReader, { words, terms, things, period, pasted }: WeighedQuery): StoredPart[][] {
  const found = terms.filter(({ parts }) => parts > 0)
  if (found.length === 0) return []
  const commandsWith = (all: readonly SearchTerm[]): StoredPart[] =>
    index.partsMatching({ groups: all.map((term) => [term]), period, commands: true }, 'lastIndexed', COMMAND_PARTS)
  const holding = (phrases: readonly string[]): StoredPart[] =>
    index.partsMatching({ groups: [phrases.map((text) => ({ text })), found], period }, 'best', THING_PARTS)
  // A command is a poor match for typed words unless it has them all.
  const commands = pasted
    ? candidates(index, found, { period, commands: true }, BY_COMMANDS)
    : byDocument(commandsWith(found), BY_COMMANDS)
  const phrase = termsOf(words).join(' ')
  // The command that was typed may be crowded out by others with its words.
  const mayLackTheVeryOne = pasted || (commands.length === BY_COMMANDS && phrase.includes(' '))
  const parts = [
    ...candidates(index, found, { period, commands: false }, BY_TEXT),
    ...commands,
    ...(mayLackTheVeryOne ? byDocument(commandsWith([{ text: phrase }])) : []),
    ...things.flatMap(({ phrases }) => byDocument(holding(phrases), BY_THING)),
  ].flat()
  const distinct = new Map(parts.map((part) => [part.key, part]))
  return [...Map.groupBy(distinct.values(), ({ document }) => document).values()]
}
