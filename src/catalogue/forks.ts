/** A fork starts with a copy of its parent's history. This file finds what it copied from a private session. */
import type { MarksReader, PrivateMark, StoredMark } from '../files/private-marks.ts'
import type { Ancestry } from '../store/rows.ts'
import { isPartial } from '../work/digest.ts'
import { type Entry, hasRole, type Transcript } from '../work/transcript.ts'

export function ancestryOf(transcript: Transcript): Ancestry {
  const { createdAt = 0, parentSession } = transcript.header
  const inherited = transcript.promptTimes.filter((at) => at < createdAt)
  const inheritedPrompts = isPartial(transcript) ? undefined : inherited
  return { createdAt, parentSession, rootAt: transcript.promptTimes[0], inheritedPrompts }
}

export function markFor(transcript: Transcript): PrivateMark {
  const { createdAt, rootAt, inheritedPrompts } = ancestryOf(transcript)
  const ownPromptAt = inheritedPrompts && (transcript.promptTimes[inheritedPrompts.length] ?? null)
  return { createdAt, rootAt, ownPromptAt }
}

export const isFork = ({ rootAt, createdAt, parentSession }: Ancestry): boolean =>
  rootAt !== undefined && (rootAt < createdAt || parentSession !== undefined)

/** True if the fork may descend from the marked private session. Only a descendant has that session's own prompts. */
function descendsFrom({ rootAt, parentSession, inheritedPrompts }: Ancestry, mark: StoredMark): boolean {
  if (mark.id === parentSession) return true
  if (mark.rootAt !== rootAt || mark.ownPromptAt === null) return false
  return mark.ownPromptAt === undefined || !inheritedPrompts || inheritedPrompts.includes(mark.ownPromptAt)
}

const privateAncestors = (session: Ancestry, marks: MarksReader): StoredMark[] =>
  isFork(session) ? marks().filter((mark) => descendsFrom(session, mark)) : []

/** Returns the time at which the history that a fork copied from a private session starts. Null if it copied none. */
export function hiddenSince(session: Ancestry, marks: MarksReader): number | null {
  const since = Math.min(...privateAncestors(session, marks).map((mark) => mark.createdAt ?? 0))
  return since < session.createdAt ? since : null
}

/** True if the parent was already private when the fork was made. If DSH names no parent, all ancestors are checked. */
export const wasForkedFromPrivate = (session: Ancestry, marks: MarksReader): boolean =>
  privateAncestors(session, marks).some(
    ({ id, markedAt }) => markedAt <= session.createdAt && id === (session.parentSession ?? id),
  )

/** Removes a fork's private history. Its title, summaries and copied todos or goals go too, as they could reveal it. */
export function withoutInherited(transcript: Transcript, since: number): Transcript {
  const isHidden = ({ at }: Entry): boolean => at >= since && at < (transcript.header.createdAt ?? 0)
  const hidden = transcript.entries.filter(isHidden)
  const todos = new Set(hidden.filter(hasRole('todos')).flatMap(({ open, done }) => [...open, ...done]))
  const goals = new Set(hidden.filter(hasRole('goal')).map(({ text }) => text))
  const own = (items: string[]): string[] => items.filter((todo) => !todos.has(todo))
  const entries = transcript.entries.flatMap((entry): Entry[] => {
    if (isHidden(entry) || (entry.role === 'summary' && entry.at >= since)) return []
    if (entry.role === 'goal' && goals.has(entry.text)) return []
    return [entry.role === 'todos' ? { ...entry, open: own(entry.open), done: own(entry.done) } : entry]
  })
  return { ...transcript, entries, title: undefined }
}
