/** Decides whether a new chat's first prompt, such as "yes" or "the second", replies to an earlier chat's answer. */
import { bytes } from '../text/budget.ts'
import { type AnswerPart, partsAnsweredBy } from '../text/closing.ts'
import { countWords, subjectOf } from './subject.ts'
import { ticketsIn } from './tickets.ts'
import type { Turn } from './turns.ts'

/** A prompt this short may answer the model's last question, as "yes" or "2" does. */
const SHORT_PROMPT_BYTES = 100
/** With more words than this, a prompt has a subject of its own, and a number in it may mean anything. */
const REPLY_WORDS = 3

export interface ShortReply {
  /** The last answer, split into parts such as list items and a closing question. */
  parts: AnswerPart[]
  /** `list` if the prompt only picks an item of the answer's list. `question` if it only answers the last question. */
  answers: 'list' | 'question' | undefined
}

/** True if the prompt says what it is about, so that it can be understood without the answer before it. */
export const hasSubject = (prompt: string): boolean => countWords(subjectOf(prompt)) > REPLY_WORDS

/** Returns undefined if the prompt is too long to be a reply. */
export function replyTo(turns: readonly Turn[], prompt: string): ShortReply | undefined {
  if (bytes(prompt) > SHORT_PROMPT_BYTES) return undefined
  const parts = partsAnsweredBy(prompt, turns.at(-1)?.answers.at(-1)?.text ?? '')
  const has = (wanted: AnswerPart['role']): boolean => parts.some(({ role }) => role === wanted)
  // "PR 2" always names a ticket. But "#2" (the ticket `:2`) may mean item 2 of the answer's list.
  const isBare = prompt !== '' && !hasSubject(prompt) && ticketsIn(prompt).every((ticket) => ticket.startsWith(':'))
  const asks = parts.some(({ role, markdown }) => (role === 'closing' || role === 'leadIn') && /[?？]/.test(markdown))
  const picks = has('named') || (isBare && has('picked'))
  return { parts, answers: picks ? 'list' : isBare && asks ? 'question' : undefined }
}
