/** Recognizes a "side question": a short chat that changed nothing. A pointer prefers a chat with a real task. */
import { bytes } from '../text/budget.ts'
import type { Work } from './account.ts'
import { reasonsUnfinished } from './unfinished.ts'

const MAX_TURNS = 2
const MAX_PROMPT_BYTES = 240
const MAX_TOOL_CALLS = 5

/** True if there are at most two turns, with short prompts, no edits, few tool calls and nothing left unfinished. */
export function isSideQuestion(work: Work): boolean {
  const { turns, deliverables, summary, goal, plan } = work
  const isSlight =
    turns.length <= MAX_TURNS &&
    turns.every(({ prompt, edit }) => !edit && bytes(prompt.text) <= MAX_PROMPT_BYTES) &&
    turns.flatMap(({ calls }) => calls).length <= MAX_TOOL_CALLS
  return isSlight && !deliverables[0] && !summary && !goal && !plan && reasonsUnfinished(work).length === 0
}
