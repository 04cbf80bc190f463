/** Works out whether a first prompt, such as "yes" or "the second", replies to the end of an earlier chat. */
import { bytes } from '../text/budget.ts'
import { type AnswerPart, partsAnsweredBy } from '../text/closing.ts'
import { countWords, subjectOf } from './subject.ts'
import { ticketsIn } from './tickets.ts'
import type { Turn } from './turns.ts'

/** A prompt of up to this size may be a reply. */
const SHORT_PROMPT_BYTES = 100
/** With more words than this, a prompt has a subject of its own, and a number in it may mean anything. */
const REPLY_WORDS = 3

export interface ShortReply {
  /** The last answer, in parts. */
  parts: AnswerPart[]
  /** What the prompt answers, if it says little else: a list, by picking an item, or a closing question. */
  answers: 'list' | 'question' | undefined
}

/** True if the prompt says what it is about, so that it can be understood without the answer before it. */
export const hasSubject = (prompt: string): boolean => countWords(subjectOf(prompt)) > REPLY_WORDS

/** Returns undefined if the prompt is too long to be a reply. */
export function replyTo(turns: readonly Turn[], prompt: string): ShortReply | undefined {
  if (bytes(prompt) > SHORT_PROMPT_BYTES) return undefined
  const parts = partsAnsweredBy(prompt, turns.at(-1)?.answers.at(-1)?.text ?? '')
  const has = (wanted: AnswerPart['role']): boolean => parts.some(({ role }) => role === wanted)
  // "PR 2" is a ticket whatever came before it, but "#2" may be an item.
  const isBare = prompt !== '' && !hasSubject(prompt) && ticketsIn(prompt).every((ticket) => ticket.startsWith(':'))
  const asks = parts.some(({ role, markdown }) => (role === 'closing' || role === 'leadIn') && /[?？]/.test(markdown))
  const picks = has('named') || (isBare && has('picked'))
  return { parts, answers: picks ? 'list' : isBare && asks ? 'question' : undefined }
}
