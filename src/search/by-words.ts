/** A query of words: the documents that match, best first. */
import type { IndexReader } from '../store/index-reader.ts'
import type { IndexedPart, StoredDocument } from '../store/rows.ts'
import { isWithin } from '../text/time.ts'
import { type Match, matchOf, MAX_COUNTED } from './hits.ts'
import type { Query } from './query.ts'
import { bestFirst, likeliest, rank, rankDocument, type Ranked, theRest } from './rank.ts'
import { weigh } from './score.ts'
import { firstPassage, snippetOf } from './snippet.ts'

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
): { matches: Iterable<Match>; ids: string[] } {
  const { terms, period } = query
  const sought = weigh(index, query)
  const shown = ({ document, part, passage }: Ranked, score: number): Match =>
    matchOf(document, () => {
      const matched = part.passages()[passage]!
      // The title is shown anyway, so the snippet is better spent on how the document goes on.
      const best = (matched.role === 'title' && firstPassage(index.partsOf(document.key), query)) || matched
      const time = isWithin(period, document.time) ? document.time : best.at
      return { score, time, snippet: snippetOf(best, terms) }
    })

  const ids = index.idsMatching({ groups: [sought.terms], period }, MAX_COUNTED + 2)
  function* matches(): Generator<Match> {
    const first = likeliest(index, sought, query.words)
    const ranked = [
      ...rank(index, first, sought, now),
      ...(own ? rankDocument(own.document, own.parts, sought, now) : []),
    ]
    let ceiling = Infinity
    for (const each of ranked.sort(bestFirst)) yield shown(each, (ceiling = each.score))
    if (first.size === ids.length) return
    for (const each of theRest(index, sought, first, now)) yield shown(each, (ceiling = Math.min(ceiling, each.score)))
  }
  return { matches: matches(), ids }
}
