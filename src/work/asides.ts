/** Work too slight to take the place of real work, told by its effects. */
import { bytes } from '../text/budget.ts'
import { openMatters, type Work } from './account.ts'

const MAX_TURNS = 2
const MAX_PROMPT_BYTES = 240
const MAX_TOOL_CALLS = 5

/** A turn or two, with short prompts, that changed nothing, looked at little and left nothing open. */
export function isAside(work: Work): boolean {
  const { turns, deliverables, summary, goal, plan } = work
  const isSlight =
    turns.length <= MAX_TURNS &&
    turns.every(({ prompt, edit }) => !edit && bytes(prompt.text) <= MAX_PROMPT_BYTES) &&
    turns.flatMap(({ calls }) => calls).length <= MAX_TOOL_CALLS
  return isSlight && !deliverables[0] && !summary && !goal && !plan && openMatters(work).length === 0
}
