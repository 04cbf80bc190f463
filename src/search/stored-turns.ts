/** Joins the passages in the index back into whole messages, and groups the messages into turns. */
import { hasConversation, type IndexedPart, type Passage, startsTurn } from '../store/rows.ts'
import type { SpokenEntry } from '../work/transcript.ts'
import { type Turn, turnsOf } from '../work/turns.ts'

/** Joins passages into messages. `parts` must be consecutive. A message that extends beyond them is incomplete. */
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
 * The index stores only messages. So these turns have no `calls`, `edit` or `end`, and `answers` holds only the last
 * answer. Anything before the first prompt in `parts` is left out.
 */
export const storedTurns = (parts: readonly IndexedPart[]): Turn[] => turnsOf(storedMessages(parts) as SpokenEntry[])

/** Returns the whole turn that has the passage at `place` in `part`. The turn may begin and end in other parts. */
export function storedTurnWith(parts: readonly IndexedPart[], part: IndexedPart, place: number): Turn | undefined {
  const text = parts.filter(hasConversation)
  const promptsIn = (each: IndexedPart | undefined, end?: number): number =>
    each?.passages().slice(0, end).filter(startsTurn).length ?? 0
  const own = text.findIndex(({ seq }) => seq === part.seq)
  const promptsUpToIt = promptsIn(part, place + 1)
  const start = promptsUpToIt > 0 ? own : text.findLastIndex((each, index) => index < own && promptsIn(each) > 0)
  const end = text.findIndex((each, index) => index > own && promptsIn(each) > 0) + 1 || text.length
  return storedTurns(text.slice(start, end))[(promptsUpToIt || promptsIn(text[start])) - 1]
}

/** Returns the turn that was running at that time. */
export function storedTurnAt(parts: readonly IndexedPart[], time: number): Turn | undefined {
  const isBefore = (passage: Passage): boolean => startsTurn(passage) && passage.at <= time
  const part = parts.findLast((each) => hasConversation(each) && each.passages().some(isBefore))
  return part && storedTurnWith(parts, part, part.passages().findLastIndex(isBefore))
}

/** Returns the turn that follows the given one, which may lie in a later part. */
export function storedTurnAfter(parts: readonly IndexedPart[], { prompt }: Turn): Turn | undefined {
  const passages = parts
    .values()
    .filter(hasConversation)
    .flatMap((part) => part.passages())
  const next = passages.find((passage) => startsTurn(passage) && passage.at > prompt.at)
  return next && storedTurnAt(parts, next.at)
}
