/** A query of words: the documents that match, best first. */
import type { IndexReader } from '../store/index-reader.ts'
import { holdsText, type IndexedPart, type StoredDocument } from '../store/rows.ts'
import { isWithin } from '../text/time.ts'
import { type Match, matchOf, MAX_COUNTED } from './hits.ts'
import type { Query } from './query.ts'
import { likeliest, rank, rankDocument, type Ranked, theRest, workFirst } from './rank.ts'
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
  const sought = weigh(index, query)
  const shown = ({ document, ...matched }: Ranked, score: number): Match =>
    matchOf(document, () => {
      const parts = document === own?.document ? own.parts : index.partsOf(document.key)
      // The title is shown anyway, so the snippet is better spent on how the document goes on.
      const best = (passageAt(matched).role === 'title' && firstPlace(parts, query)) || matched
      const time = isWithin(period, document.time) ? document.time : passageAt(best).at
      const later = document.kind === 'session' && holdsText(best.part) ? laterPlace(parts, best, sought) : undefined
      return { score, time, snippet: snippetAt(parts, best, terms), later: later && snippetAt(parts, later, terms) }
    })

  const ids = index.idsMatching({ groups: [sought.terms], period }, MAX_COUNTED + 2)
  function* matches(): Generator<Match> {
    const first = likeliest(index, sought, query.words)
    const ranked = [
      ...rank(index, first, sought, now),
      ...(own ? rankDocument(own.document, own.parts, sought, now) : []),
    ]
    let ceiling = Infinity
    for (const each of workFirst(ranked, isSlight)) yield shown(each, (ceiling = each.score))
    if (first.size === ids.length) return
    for (const each of theRest(index, sought, first, now)) yield shown(each, (ceiling = Math.min(ceiling, each.score)))
  }
  return { matches: matches(), ids }
}
