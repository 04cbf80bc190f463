/** A fork starts with a copy of its parent's history. This file finds what it copied from a private session. */
import { type MarksReader, type PrivateMark, type StoredMark, wasMadeVisible } from '../files/private-marks.ts'
import type { Ancestry } from '../store/rows.ts'
import { isPartial } from '../work/digest.ts'
import { type Entry, hasRole, type Header, type Transcript } from '../work/transcript.ts'
import type { LogDirectories } from './log-source.ts'
import { writesForMark } from './writes.ts'

const inheritedPromptsOf = (transcript: Transcript): number[] | undefined =>
  isPartial(transcript) ? undefined : transcript.promptTimes.filter((at) => at < (transcript.header.createdAt ?? 0))

/** Follows `parentSession` from header to header. A fork's log is always in the same directory as its parent's. */
export async function ancestryOf(transcript: Transcript, directories: LogDirectories): Promise<Ancestry> {
  const { createdAt = 0, cwd } = transcript.header
  const ancestors: Ancestry['ancestors'] = []
  let header: Header | undefined = transcript.header
  while (header?.parentSession && !ancestors.some(({ id }) => id === header!.parentSession)) {
    const id: string = header.parentSession
    const log = directories.logOf({ id, cwd })
    header = log && (await directories.headerOf(log).catch(() => undefined))
    ancestors.push({ id, createdAt: header?.createdAt })
  }
  const knowsAllAncestors = ancestors.length > 0 && header !== undefined
  const inheritedPrompts = inheritedPromptsOf(transcript)
  return { createdAt, rootAt: transcript.promptTimes[0], inheritedPrompts, ancestors, knowsAllAncestors }
}

export function markFor(transcript: Transcript): PrivateMark {
  const { header, promptTimes } = transcript
  const inherited = inheritedPromptsOf(transcript)
  const ownPromptAt = inherited && (promptTimes[inherited.length] ?? null)
  return { createdAt: header.createdAt, rootAt: promptTimes[0], ownPromptAt, writes: writesForMark(transcript) }
}

export const isFork = ({ rootAt, createdAt, ancestors }: Ancestry): boolean =>
  rootAt !== undefined && (rootAt < createdAt || ancestors.length > 0)

/**
 * True if the fork copied a prompt that was first sent in the private session of `mark`. Only a descendant of that
 * session can have such a copy. Returns undefined if the prompts' times are unknown.
 */
function hasOwnPromptOf({ rootAt, inheritedPrompts }: Ancestry, mark: StoredMark): boolean | undefined {
  if (mark.rootAt !== rootAt || mark.ownPromptAt === null) return false
  // Both sessions have the same first prompt. If the private session is not a fork, that prompt was first sent in it.
  if (rootAt! >= (mark.createdAt ?? Infinity)) return true
  return mark.ownPromptAt === undefined ? undefined : inheritedPrompts?.includes(mark.ownPromptAt)
}

/** Uses the log headers if they name every ancestor. Otherwise compares prompt times, and returns true if unsure. */
const descendsFrom = (session: Ancestry, mark: StoredMark): boolean =>
  session.ancestors.some(({ id }) => id === mark.id) ||
  (!session.knowsAllAncestors && hasOwnPromptOf(session, mark) !== false)

const privateAncestors = (session: Ancestry, marks: MarksReader): StoredMark[] =>
  isFork(session) ? marks().filter((mark) => descendsFrom(session, mark)) : []

/** Returns the start time of the history that a fork copied from a private session, or null if it copied none. */
export function hiddenSince(session: Ancestry, marks: MarksReader): number | null {
  const since = Math.min(...privateAncestors(session, marks).map((mark) => mark.createdAt ?? 0))
  return since < session.createdAt ? since : null
}

/** True if the session was forked from a private one, or from a fork that itself had to start private. */
export function wasForkedFromPrivate(session: Ancestry, marks: MarksReader): boolean {
  const candidates = privateAncestors(session, marks)
  if (session.ancestors.length === 0)
    return candidates.some((mark) => mark.markedAt <= session.createdAt && hasOwnPromptOf(session, mark))
  let forkedAt = session.createdAt
  for (const { id, createdAt = -Infinity } of session.ancestors) {
    if (candidates.some((mark) => mark.id === id && mark.markedAt <= forkedAt)) return true
    if (wasMadeVisible(id)) return false
    forkedAt = createdAt
  }
  return false
}

/** Removes a fork's private history, and also the title, summaries, copied todos and goals, which could reveal it. */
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
