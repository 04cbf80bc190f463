/** What a digest quotes of how a session ended. */
import { bytes } from '../text/budget.ts'
import { type Excerpt, NO_EXCERPT } from '../text/excerpt.ts'
import { answerExcerpt, awaitsReply, type KeptOffers, leavesSomethingOpen } from './answer-excerpt.ts'
import type { Digest } from './digest-type.ts'
import { type KeyMessages, leansOnEarlier } from './key-messages.ts'
import { label, LABEL_BYTES, messageText } from './publishable.ts'
import { requestExcerpt } from './request-excerpt.ts'
import { CHORE_FAILED } from './sentence-kinds.ts'
import type { Said, Transcript } from './transcript.ts'

/** As much as the largest budget that a user may set can show. */
export const LINE_BYTES = 8192
/** For a prompt and its answer together. */
const REMARK_BYTES = 140

type LastExchange = Pick<
  Digest,
  | `request${'' | 'At' | 'Before'}`
  | `answer${'' | 'ed' | 'Before'}`
  | 'orderedAt'
  | 'firstTask'
  | 'laterPrompt'
  | 'abandoned'
>

export const requestIn = (message: Said, maxBytes = LABEL_BYTES): Excerpt =>
  requestExcerpt(messageText(message), maxBytes)

const changedFileSince = ({ files }: Transcript, { at }: Said): boolean => files.values().some((time) => time >= at)

/** Whatever its words, a short exchange says too little alone if it follows the last change to a file, or replies to a question. */
function isRemark(request: Said, keys: KeyMessages, transcript: Transcript): boolean {
  if (keys.workPrompt !== request || bytes(request.text + keys.workAnswer!.text) > REMARK_BYTES) return false
  const followsWork = transcript.files.size > 0 && !changedFileSince(transcript, request)
  return followsWork || (leansOnEarlier(request) && awaitsReply(messageText(keys.workAnswerBefore)))
}

/** Whether `message` came after all of the others that there are. */
type Follows = (message: Said | undefined, ...others: (Said | undefined)[]) => boolean

/** Set if the request's turn died, and what was answered since only checked or committed. That answer is not the request's. */
function abandonment(request: Said, keys: KeyMessages, follows: Follows): Digest['abandoned'] {
  const { ending = 'completed' } = request
  const answered = keys.routinePrompt ?? keys.workPrompt
  const wasResumed =
    follows(keys.lastAssent, request) ||
    (keys.workPrompt?.effect === 'changed files' && follows(keys.workPrompt, request))
  return ending !== 'completed' && follows(answered, request) && !wasResumed
    ? { ending, chore: label(answered!.text) }
    : undefined
}

/** The answer to quote, and the prompt after it if that tells how things stand. */
function outcomeOf(
  request: Said | undefined,
  workAnswer: Said | undefined,
  keys: KeyMessages,
  transcript: Transcript,
  follows: Follows,
): Pick<Digest, 'answer' | 'laterPrompt'> {
  const { lastAssent, lastChore, lastOrder, reply, routineAnswer, lastAnswer } = keys
  // An offer that was taken up, and then never answered, is the work to do.
  const isOfferTaken = lastAnswer && lastOrder === lastAssent && follows(lastOrder, request, lastAnswer)
  const onlyLooked = request && transcript.toolCalls > 0 && !changedFileSince(transcript, request)
  const offers: KeptOffers = isOfferTaken ? 'all' : onlyLooked ? 'to act' : 'none'
  const isChorePending = request && follows(lastChore, request, lastAnswer)
  // "Done" or 可以了 settles what the answer left open.
  const isReplied = follows(reply, request) && leavesSomethingOpen(messageText(routineAnswer ?? workAnswer), offers)
  const later = isChorePending ? lastChore : isOfferTaken ? lastOrder : isReplied ? reply : undefined
  return {
    answer: answerExcerpt(messageText(workAnswer), messageText(routineAnswer), LINE_BYTES, offers),
    laterPrompt: later && label(later.text),
  }
}

/** The last order. A routine chore counts only if it went wrong. */
function lastThatCounts({ lastOrder, routinePrompt, routineAnswer }: KeyMessages, follows: Follows): Said | undefined {
  return follows(routinePrompt, lastOrder) && CHORE_FAILED.test(routineAnswer!.text) ? routinePrompt : lastOrder
}

export function lastExchangeOf(keys: KeyMessages, transcript: Transcript): LastExchange {
  const { said, unread } = transcript
  const { firstTask, requestBefore } = keys
  const position = (message: Said | undefined): number => (message ? said.lastIndexOf(message) : -1)
  const follows: Follows = (message, ...others) => position(message) > Math.max(...others.map(position))

  const real = unread === 'last request' ? undefined : keys.lastRequest
  const request = real ?? (unread ? undefined : keys.lastChore)
  // In a log that was read in part, the request before may not be the one just before.
  const hasEarlier = real && requestBefore && !unread
  const endsInRemark = hasEarlier && isRemark(real, keys, transcript)
  const earlier = hasEarlier && (endsInRemark || leansOnEarlier(real)) ? requestBefore : undefined
  const abandoned = real && abandonment(real, keys, follows)
  // An answer from before the first prompt that is quoted would pass for the answer to it.
  const workAnswer = follows(keys.workAnswer, abandoned ? real : earlier) ? keys.workAnswer : undefined
  return {
    orderedAt: lastThatCounts(keys, follows)?.at,
    request: request ? requestIn(request, LINE_BYTES) : NO_EXCERPT,
    requestAt: real?.at,
    requestBefore: earlier && requestIn(earlier),
    answerBefore:
      endsInRemark && follows(keys.workAnswerBefore, requestBefore)
        ? answerExcerpt(messageText(keys.workAnswerBefore), messageText(keys.routineAnswerBefore), LABEL_BYTES)
        : undefined,
    firstTask: firstTask && firstTask !== real ? requestIn(firstTask) : undefined,
    abandoned,
    ...outcomeOf(real, workAnswer, keys, transcript, follows),
    answered: follows(keys.routineAnswer ?? workAnswer, request),
  }
}
