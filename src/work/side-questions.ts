/** Recognizes a "side question": a short chat that changed nothing. A pointer prefers a chat with a real task. */
import { bytes } from '../text/budget.ts'
import type { Work } from './account.ts'
import type { Digest } from './digest.ts'
import { gotNoAnswer } from './succession.ts'
import { turnsOf } from './turns.ts'
import { reasonsUnfinished } from './unfinished.ts'

const MAX_TURNS = 2
const MAX_PROMPT_BYTES = 240
const MAX_TOOL_CALLS = 5

function onlySetSchedule({ entries }: Digest): boolean {
  const turns = turnsOf(entries)
  const calls = turns.flatMap((turn) => turn.calls)
  const isSlight = turns.length <= MAX_TURNS && calls.length <= MAX_TOOL_CALLS && turns.every(({ edit }) => !edit)
  return isSlight && calls.some((call) => 'setsSchedule' in call)
}

/** True of a chat that never takes the place of earlier work, however old that work is. */
export const didNoWork = (chat: Digest): boolean => gotNoAnswer(chat) || onlySetSchedule(chat)

/** True if there are at most two turns, with short prompts, no edits, few tool calls and nothing left unfinished. */
export function isSideQuestion(work: Work): boolean {
  if (didNoWork(work.sessions[0]!)) return true
  const { turns, deliverables, summary, goal, plan } = work
  const isSlight =
    turns.length <= MAX_TURNS &&
    turns.every(({ prompt, edit }) => !edit && bytes(prompt.text) <= MAX_PROMPT_BYTES) &&
    turns.flatMap(({ calls }) => calls).length <= MAX_TOOL_CALLS
  // A model often calls a program wrongly, and then answers the question with another one.
  const wasWorkedAround = work.failure?.result === 'miscalled' && work.failure.ranSince.length > 0
  const isOpen = reasonsUnfinished(work).some((reason) => reason !== 'failure' || !wasWorkedAround)
  return isSlight && !deliverables[0] && !summary && !goal && !plan && !isOpen
}
