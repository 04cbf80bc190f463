/** Joins the passages in the index back into whole messages, and groups the messages into turns. */
import { hasConversation, type IndexedPart, type Passage } from '../store/rows.ts'
import type { SpokenEntry } from '../work/transcript.ts'
import { type Turn, turnsOf } from '../work/turns.ts'

/** `parts` must be neighbours, in order. A message that begins or ends outside them lacks its start or its end. */
export function storedMessages(parts: readonly IndexedPart[]): Passage[] {
  const messages: Passage[] = []
  for (const passage of parts.filter(hasConversation).flatMap((part) => part.passages())) {
    const last = messages.at(-1)
    if (last && passage.continues) last.text += passage.text
    else messages.push({ ...passage })
  }
  return messages
}

/**
 * The index has only messages, so these turns have no calls, edit or end, and only their last answer. Anything before
 * the first prompt in `parts` is left out.
 */
export const storedTurns = (parts: readonly IndexedPart[]): Turn[] => turnsOf(storedMessages(parts) as SpokenEntry[])

/** Returns the turn that was running at that time. Only the parts that hold it are joined. */
export function storedTurnAt(parts: readonly IndexedPart[], time: number): Turn | undefined {
  const promptsIn = (part: IndexedPart): Passage[] =>
    part.passages().filter(({ role, continues }) => role === 'user' && !continues)
  const text = parts.filter(hasConversation)
  const end = text.findIndex((part) => promptsIn(part).some(({ at }) => at > time)) + 1 || text.length
  const start = text.slice(0, end).findLastIndex((part) => promptsIn(part).some(({ at }) => at <= time))
  return storedTurns(text.slice(Math.max(0, start), end)).findLast(({ prompt }) => prompt.at <= time)
}
