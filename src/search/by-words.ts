/** Searches for words, and returns the matching documents, best first. */
import type { IndexReader } from '../store/index-reader.ts'
import { hasConversation, type IndexedPart, type StoredDocument } from '../store/rows.ts'
import { isWithin } from '../text/time.ts'
import { BY_TEXT, byDocument, likeliest } from './candidates.ts'
import { type Match, matchOf, MAX_COUNTED } from './hits.ts'
import type { Query } from './query.ts'
import { rank, rankDocument, type Ranked, workFirst } from './rank.ts'
import { weigh } from './score.ts'
import { firstInPeriod, laterMatch, passageAt, snippetWithAnswer } from './snippet.ts'

/** The messages that DSH's compaction has removed from the current chat. A search from that chat still finds them. */
export interface Compacted {
  document: StoredDocument
  parts: IndexedPart[]
}

/** Returns the matches and, up to a limit, their `ids`. The ids let the caller count matches without ranking them. */
export function byWords(
  index: IndexReader,
  query: Query,
  now: number,
  own: Compacted | undefined,
  isMinorChat: (id: string) => boolean,
): { matches: Iterable<Match>; ids: string[] } {
  const { terms, period } = query
  const weighed = weigh(index, query)
  const toMatch = ({ document, ...matched }: Ranked, score: number): Match =>
    matchOf(
      document,
      () => {
        const parts = document === own?.document ? own.parts : index.partsOf(document.key)
        // A hit always shows its title. So if the title matched best, the snippet shows the start of the text instead.
        const best = (passageAt(matched).role === 'title' && firstInPeriod(parts, query)) || matched
        const time = isWithin(period, document.time) ? document.time : passageAt(best).at
        const later =
          document.kind === 'session' && hasConversation(best.part) ? laterMatch(parts, best, weighed) : undefined
        const [snippet, laterSnippet] = [best, later].map(
          (each) => each && snippetWithAnswer(parts, passageAt(each), terms),
        )
        return { score, time, snippet: snippet!, later: laterSnippet }
      },
      passageAt(matched).at,
    )

  const anyTerm = { groups: [weighed.terms], period }
  const ids = index.idsMatching(anyTerm, MAX_COUNTED + 2)
  function* matches(): Generator<Match> {
    const first = likeliest(index, weighed)
    const ranked = [
      ...rank(index, first, weighed, now),
      ...(own ? rankDocument(own.document, own.parts, weighed, now) : []),
    ]
    let ceiling = Infinity
    for (const each of workFirst(ranked, isMinorChat)) yield toMatch(each, (ceiling = each.score))
    if (first.length === ids.length) return
    // Rank the remaining documents in batches of a fixed size. Their order then does not depend on the page that is
    // asked for, so pages never overlap.
    const seen = new Set(first.flat().map(({ document }) => document))
    const rest = byDocument(index.partsMatching(anyTerm, 'best').filter(({ document }) => !seen.has(document)))
    while (rest.length > 0) {
      for (const each of rank(index, rest.splice(0, BY_TEXT), weighed, now))
        yield toMatch(each, (ceiling = Math.min(ceiling, each.score)))
    }
  }
  return { matches: matches(), ids }
}
