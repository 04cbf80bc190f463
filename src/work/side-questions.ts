/** Recognizes a "side question": a short chat that changed nothing. A pointer prefers a chat with a real task. */
import { bytes } from '../text/budget.ts'
import type { Work } from './account.ts'
import { didNoWork, isBrief } from './succession.ts'
import { reasonsUnfinished } from './unfinished.ts'

const MAX_PROMPT_BYTES = 240

/** True of a brief chat with short prompts, which left nothing unfinished. */
export function isSideQuestion(work: Work): boolean {
  if (didNoWork(work.sessions[0]!)) return true
  const { turns, deliverables, summary, goal, plan } = work
  const isShort = isBrief(turns) && turns.every(({ prompt }) => bytes(prompt.text) <= MAX_PROMPT_BYTES)
  const isOpen = reasonsUnfinished(work).some((reason) => reason !== 'failure' || !work.failure!.wasWorkedAround)
  return isShort && !deliverables[0] && !summary && !goal && !plan && !isOpen
}
