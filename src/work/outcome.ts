/** Sums up some turns in a line or two, for a list of sessions. */
import { bytes } from '../text/budget.ts'
import { quoteLine } from '../text/quoted-lines.ts'
import { answerPieces, LAST_TURN, promptPieces, withBestShortened } from './sentence-scores.ts'
import { answerOf, isRequest, type Turn } from './turns.ts'
import { isThanks } from './word-lists.ts'

const OUTCOME_BYTES = 240
const REQUEST_BYTES = 80
/** An answer with fewer bytes than this may say little, such as "Committed." We then look for a longer one. */
const SHORT_BYTES = 80
const CLOSING_TURNS = 4

export interface Outcome {
  /** The answer that says what was done, followed by the last answer. An unanswered last request is shown instead. */
  text: string
  answered: boolean
  /** The start of each request, latest first. Empty if there is only one request. */
  requests: string[]
}

const askedIn = ({ prompt }: Turn, maxBytes: number): string =>
  quoteLine({ label: '', pieces: withBestShortened(promptPieces(prompt.text, LAST_TURN)) }, maxBytes)

export const answerLine = (answer: string, maxBytes: number): string =>
  quoteLine(
    { label: '', pieces: withBestShortened(answerPieces(answer, { ...LAST_TURN, wholeUpTo: maxBytes })) },
    maxBytes,
  )

export function outcomeOf(turns: readonly Turn[], answerTo = answerOf): Outcome {
  // The answer to "thanks" does not say what was done.
  const last = turns.findLast((turn) => turn.calls.length > 0 || !isThanks(turn.prompt.text)) ?? turns.at(-1)!
  const answer = answerTo(last)
  const sizeOf = (turn: Turn): number => Math.min(SHORT_BYTES, bytes(answerTo(turn) ?? ''))
  const closing = turns.slice(0, turns.indexOf(last) + 1).slice(-CLOSING_TURNS)
  const main = turns.findLast(({ edit }) => edit) ?? closing.reduce((a, b) => (sizeOf(a) > sizeOf(b) ? a : b))
  const done = main !== last && answerTo(main)
  const end = answer && answerLine(answer, done ? OUTCOME_BYTES / 2 : OUTCOME_BYTES)
  const requests = turns.filter(isRequest)
  return {
    text:
      end && done ? `${answerLine(done, OUTCOME_BYTES - bytes(end))} … ${end}` : end || askedIn(last, OUTCOME_BYTES),
    answered: answer !== undefined,
    requests: requests.length > 1 ? requests.map((turn) => askedIn(turn, REQUEST_BYTES)).reverse() : [],
  }
}
