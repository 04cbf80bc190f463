/** What a digest quotes of how a session ended. */
import type { Digest } from '../store/rows.ts'
import { bytes } from '../text/budget.ts'
import { type Excerpt, NO_EXCERPT } from '../text/excerpt.ts'
import { answerExcerpt, awaitsReply, type KeptOffers } from './answer-excerpt.ts'
import { type KeyMessages, leansOnEarlier } from './key-messages.ts'
import { kindOf } from './prompt-kinds.ts'
import { label, LABEL_BYTES, messageText } from './publishable.ts'
import { requestExcerpt } from './request-excerpt.ts'
import type { Said, Transcript } from './transcript.ts'

/** As much as the largest budget that a user may set can show. */
export const LINE_BYTES = 8192
/** For a prompt and its answer together. */
const REMARK_BYTES = 140

type LastExchange = Pick<
  Digest,
  `request${'' | 'At' | 'Before'}` | `answer${'' | 'ed' | 'Before'}` | 'orderedAt' | 'firstTask' | 'unansweredChore'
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

export function lastExchangeOf(keys: KeyMessages, transcript: Transcript): LastExchange {
  const { said, unread, toolCalls } = transcript
  const { firstTask, requestBefore, lastChore, lastOrder, workAnswer, routineAnswer, lastAnswer } = keys
  const position = (message: Said | undefined): number => (message ? said.lastIndexOf(message) : -1)
  const real = unread === 'last request' ? undefined : keys.lastRequest
  const request = real ?? (unread ? undefined : lastChore)
  // In a log that was read in part, the request before may not be the one just before.
  const hasEarlier = real && requestBefore && !unread
  const endsInRemark = hasEarlier && isRemark(real, keys, transcript)
  const needsAnswerBefore = endsInRemark && position(keys.workAnswerBefore) > position(requestBefore)
  const isChorePending = real && position(lastChore) > Math.max(position(real), position(lastAnswer))
  // An offer that was taken up, and then never answered, is the work to do.
  const isOfferTaken =
    lastAnswer &&
    position(lastOrder) > Math.max(position(real), position(lastAnswer)) &&
    kindOf(lastOrder!.text) === 'assent'
  const onlyLooked = real && toolCalls > 0 && !changedFileSince(transcript, real)
  const offers: KeptOffers = isOfferTaken ? 'all' : onlyLooked ? 'to act' : 'none'
  const unanswered = isChorePending ? lastChore : isOfferTaken ? lastOrder : undefined
  return {
    orderedAt: lastOrder?.at,
    request: request ? requestIn(request, LINE_BYTES) : NO_EXCERPT,
    requestAt: real?.at,
    requestBefore: hasEarlier && (endsInRemark || leansOnEarlier(real)) ? requestIn(requestBefore) : undefined,
    answerBefore: needsAnswerBefore
      ? answerExcerpt(messageText(keys.workAnswerBefore), messageText(keys.routineAnswerBefore), LABEL_BYTES)
      : undefined,
    firstTask: firstTask && firstTask !== real ? requestIn(firstTask) : undefined,
    unansweredChore: unanswered && label(unanswered.text),
    answer: answerExcerpt(messageText(workAnswer), messageText(routineAnswer), LINE_BYTES, offers),
    answered: position(routineAnswer ?? workAnswer) > position(request),
  }
}
