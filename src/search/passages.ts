/** Finds a document's passages that match a query, best first. A failed command comes with the next few commands. */
import { hasCommands, type IndexedPart, type Passage } from '../store/rows.ts'
import { isWithin } from '../text/time.ts'
import { isRetry } from '../work/commands.ts'
import { scorePassages, type WeighedQuery } from './score.ts'
import { bestLines } from './snippet.ts'

const SHOWN_ERRORS = 4
const NEXT_COMMANDS = 3
/** A successful retry of a failed command is looked for among this many later commands. */
const RETRY_WITHIN = 40

const hasFailed = ({ failure, errors }: Passage): boolean => failure !== undefined || errors !== undefined

/** Keeps only `count` error lines and an ellipsis. Showing all of them would push the fix off the page. */
function withFewerErrors(passage: Passage, terms: readonly string[], count: number): Passage {
  const { errors = [] } = passage
  return errors.length > count ? { ...passage, errors: [...bestLines(errors, terms, count), '…'] } : passage
}

/** Yields the next few commands and any successful retry. A yielded number says how many commands were skipped. */
function* whatFollowed(failed: Passage, later: readonly Passage[]): Generator<Passage | number> {
  const retry = later.findIndex((each) => !hasFailed(each) && !each.unfinished && isRetry(failed.text, each.text))
  const next = Math.max(NEXT_COMMANDS, retry <= NEXT_COMMANDS + 1 ? retry + 1 : 0)
  yield* later.slice(0, next).map((each) => withFewerErrors(each, [], 1))
  if (retry >= next) yield* [retry - 1 - next, withFewerErrors(later[retry - 1]!, [], 1), later[retry]!]
}

export function* matchingPassages(parts: readonly IndexedPart[], query: WeighedQuery): Generator<Passage | number> {
  const scored = parts.flatMap((part, index) =>
    scorePassages(part, query).flatMap((score, place) =>
      score > 0 || query.terms.length === 0 ? { part, index, place, score } : [],
    ),
  )
  const shown = new Set<Passage>()
  for (const { part, index, place } of scored.sort((a, b) => b.score - a.score)) {
    const passage = part.passages()[place]!
    if (passage.role === 'title' || shown.has(passage) || !isWithin(query.period, passage.at)) continue
    yield withFewerErrors(
      passage,
      query.terms.map(({ text }) => text),
      SHOWN_ERRORS,
    )
    if (!hasCommands(part) || !hasFailed(passage)) continue
    const later = parts
      .values()
      .drop(index)
      .flatMap((each) => each.passages())
      .drop(place + 1)
      .take(RETRY_WITHIN)
      .toArray()
    for (const each of whatFollowed(passage, later)) {
      if (typeof each !== 'number' && !hasFailed(each)) shown.add(each)
      yield each
    }
  }
}
