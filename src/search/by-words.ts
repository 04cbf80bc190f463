/** A query of words: the documents that match, best first. */
import type { IndexReader } from '../store/index-reader.ts'
import { hasConversation, type IndexedPart, type StoredDocument } from '../store/rows.ts'
import { isWithin } from '../text/time.ts'
import { BY_TEXT, byDocument, likeliest } from './candidates.ts'
import { type Match, matchOf, MAX_COUNTED } from './hits.ts'
import type { Query } from './query.ts'
import { rank, rankDocument, type Ranked, workFirst } from './rank.ts'
import { weigh } from './score.ts'
import { firstPlace, laterPlace, passageAt, snippetAt } from './snippet.ts'

/** What compaction has taken from the asker's own chat. */
export interface Compacted {
  document: StoredDocument
  parts: IndexedPart[]
}

/** `ids` are of all that match, up to a limit, which is quicker to learn than their order. */
export function byWords(
  index: IndexReader,
  query: Query,
  now: number,
  own: Compacted | undefined,
  isSlight: (id: string) => boolean,
): { matches: Iterable<Match>; ids: string[] } {
  const { terms, period } = query
  const weighed = weigh(index, query)
  const shown = ({ document, ...matched }: Ranked, score: number): Match =>
    matchOf(document, () => {
      const parts = document === own?.document ? own.parts : index.partsOf(document.key)
      // The title is shown anyway, so the snippet is better spent on how the document goes on.
      const best = (passageAt(matched).role === 'title' && firstPlace(parts, query)) || matched
      const time = isWithin(period, document.time) ? document.time : passageAt(best).at
      const later =
        document.kind === 'session' && hasConversation(best.part) ? laterPlace(parts, best, weighed) : undefined
      return { score, time, snippet: snippetAt(parts, best, terms), later: later && snippetAt(parts, later, terms) }
    })

  const anyTerm = { groups: [weighed.terms], period }
  const ids = index.idsMatching(anyTerm, MAX_COUNTED + 2)
  function* matches(): Generator<Match> {
    const first = likeliest(index, weighed)
    const ranked = [
      ...rank(index, first, weighed, now),
      ...(own ? rankDocument(own.document, own.parts, weighed, now) : []),
    ]
    let ceiling = Infinity
    for (const each of workFirst(ranked, isSlight)) yield shown(each, (ceiling = each.score))
    if (first.length === ids.length) return
    // All the others, a few at a time. Their order does not depend on how many are asked for, so pages never overlap.
    const seen = new Set(first.flat().map(({ document }) => document))
    const rest = byDocument(index.partsMatching(anyTerm, 'best').filter(({ document }) => !seen.has(document)))
    while (rest.length > 0) {
      for (const each of rank(index, rest.splice(0, BY_TEXT), weighed, now))
        yield shown(each, (ceiling = Math.min(ceiling, each.score)))
    }
  }
  return { matches: matches(), ids }
}
