/** Some turns in a line or two, for a list of sessions. */
import { quoteLine } from '../text/quoted-lines.ts'
import { answerPieces, promptPieces, withBestCut } from './turn-lines.ts'
import { isRequest, type Turn } from './turns.ts'
import { isThanks } from './wording.ts'

const OUTCOME_BYTES = 240
const REQUEST_BYTES = 80

export interface Outcome {
  /** The last answer, or the last request if that has none. */
  text: string
  answered: boolean
  /** The start of each request, latest first, if there are several. */
  requests: string[]
}

const askedIn = ({ prompt }: Turn, maxBytes: number): string =>
  quoteLine({ label: '', pieces: withBestCut(promptPieces(prompt.text, 0)) }, maxBytes)

export function outcomeOf(turns: readonly Turn[]): Outcome {
  // The answer to "thanks" says nothing of the work.
  const last = turns.findLast((turn) => turn.calls.length > 0 || !isThanks(turn.prompt.text)) ?? turns.at(-1)!
  const answer = last.answers.at(-1)?.text
  const requests = turns.filter(isRequest)
  const text =
    answer && quoteLine({ label: '', pieces: withBestCut(answerPieces(answer, 0, OUTCOME_BYTES)) }, OUTCOME_BYTES)
  return {
    text: text || askedIn(last, OUTCOME_BYTES),
    answered: answer !== undefined,
    requests:
      requests.length > 1
        ? requests
            .slice(-20)
            .map((turn) => askedIn(turn, REQUEST_BYTES))
            .reverse()
        : [],
  }
}
