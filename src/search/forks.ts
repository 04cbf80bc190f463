/** A fork starts with a copy of its parent's history. A match in that copy is listed once, and not once for each chat. */
import type { IndexReader } from '../store/index-reader.ts'
import type { Hit, Match } from './hits.ts'

/** Merges the copies of a match into one hit, at the first copy's position. Adds the other copies' ids to `merged`. */
export function* withForksMerged(index: IndexReader, matches: Iterable<Match>, merged: Set<string>): Generator<Match> {
  const createdAt = ({ document }: Match): number => index.digest(document)?.createdAt ?? 0
  // A copied message keeps its time, which is before the fork was made. Hits whose `later` differs are not merged.
  function areCopies(a: Match, b: Match): boolean {
    if (a.at !== b.at || a.document.id === b.document.id || a.at! >= Math.max(createdAt(a), createdAt(b))) return false
    const [first, second] = [a.hit(), b.hit()]
    return first.snippet === second.snippet && first.later === second.later
  }
  function hitOf(copies: readonly Match[]): Hit {
    const [oldest, ...others] = copies.toSorted((a, b) => createdAt(a) - createdAt(b))
    const alsoIn = others.map(({ document }) => document.id)
    return { ...oldest!.hit(), score: copies[0]!.hit().score, alsoIn }
  }

  const groups: Match[][] = []
  for (const match of matches) {
    const mayBeCopy = match.at !== undefined && match.document.kind === 'session'
    const group = mayBeCopy && groups.find(([first]) => areCopies(first!, match))
    if (group) {
      group.push(match)
      merged.add(match.document.id)
    } else if (mayBeCopy) {
      const copies = [match]
      groups.push(copies)
      yield { ...match, hit: () => (copies.length > 1 ? hitOf(copies) : match.hit()) }
    } else yield match
  }
}
