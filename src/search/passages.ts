/** Finds the passages that match a query, best first. A failed command comes with the next few commands. */
import type { Passage } from '../store/rows.ts'
import { programsOf } from '../text/shell.ts'
import { isWithin } from '../text/time.ts'
import type { DocumentWithParts } from './outline.ts'
import { scorePassages, type WeighedQuery } from './score.ts'
import { bestLines } from './snippet.ts'

const SHOWN_ERRORS = 4
const NEXT_COMMANDS = 3
/** A successful retry of a failed command is looked for among this many later commands. */
const RETRY_WITHIN = 40

interface ScoredPassage {
  passage: Passage
  chat: DocumentWithParts
  /** The passage's index among all the passages that were searched. */
  place: number
  score: number
}

const hasFailed = ({ failure, errors }: Passage): boolean => failure !== undefined || errors !== undefined

/** Keeps only `count` error lines and an ellipsis. More would push the commands that fixed the error off the page. */
export function withFewerErrors(passage: Passage, terms: readonly string[], count = SHOWN_ERRORS): Passage {
  const { errors = [] } = passage
  return errors.length > count ? { ...passage, errors: [...bestLines(errors, terms, count), '…'] } : passage
}

/** True if the `later` script runs the last program of the `earlier` one again, perhaps with a wrapper or options. */
function isRetry(earlier: string, later: string): boolean {
  const failed = programsOf(earlier).at(-1) ?? earlier
  return (
    !/ --(?:help|version|dry-run)\b/.test(later) &&
    programsOf(later).some((run) => ` ${run} -`.includes(` ${failed} -`) || failed.endsWith(` ${run}`))
  )
}

/** Returns the few commands after a failed command, plus any successful retry and the command before that retry. */
function whatFollowed({ passage: failed, chat, place }: ScoredPassage, all: readonly ScoredPassage[]): ScoredPassage[] {
  const later = all.slice(place + 1, place + 1 + RETRY_WITHIN).filter((each) => each.chat === chat)
  const retry = later.findIndex(
    ({ passage }) => !hasFailed(passage) && !passage.unfinished && isRetry(failed.text, passage.text),
  )
  return later.filter((_, index) => index < NEXT_COMMANDS || index === retry - 1 || index === retry)
}

export function* matchingPassages(chats: readonly DocumentWithParts[], query: WeighedQuery): Generator<ScoredPassage> {
  const terms = query.terms.map(({ text }) => text)
  let place = 0
  const all = chats.flatMap((chat) =>
    chat.parts.flatMap((part) =>
      scorePassages(part, query).map((score, at) => ({ passage: part.passages()[at]!, chat, place: place++, score })),
    ),
  )
  const matches = all.filter(
    ({ passage, score }) =>
      (score > 0 || terms.length === 0) && passage.role !== 'title' && isWithin(query.period, passage.at),
  )
  const shown = new Set<ScoredPassage>()
  for (const match of matches.sort((a, b) => b.score - a.score)) {
    for (const each of [match, ...(hasFailed(match.passage) ? whatFollowed(match, all) : [])]) {
      if (shown.has(each)) continue
      shown.add(each)
      yield { ...each, passage: withFewerErrors(each.passage, terms, each.score > 0 ? SHOWN_ERRORS : 1) }
    }
  }
}
