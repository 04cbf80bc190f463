/** Recognizes a side question, which should not replace real work in a pointer. It goes by what the chat did. */
import { bytes } from '../text/budget.ts'
import { reasonsUnfinished, type Work } from './account.ts'

const MAX_TURNS = 2
const MAX_PROMPT_BYTES = 240
const MAX_TOOL_CALLS = 5

/** True of one or two turns with short prompts that changed nothing, made few tool calls and left nothing open. */
export function isSideQuestion(work: Work): boolean {
  const { turns, deliverables, summary, goal, plan } = work
  const isSlight =
    turns.length <= MAX_TURNS &&
    turns.every(({ prompt, edit }) => !edit && bytes(prompt.text) <= MAX_PROMPT_BYTES) &&
    turns.flatMap(({ calls }) => calls).length <= MAX_TOOL_CALLS
  return isSlight && !deliverables[0] && !summary && !goal && !plan && reasonsUnfinished(work).length === 0
}
