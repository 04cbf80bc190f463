/** Decides which chat of a chain holds the most recent state of the task. */
import type { Digest } from './digest.ts'
import { type Entry, hasRole } from './transcript.ts'
import { isEdit, type Turn, turnsOf } from './turns.ts'

const BRIEF_CHAT = { turns: 2, calls: 5 }

const changesState = (entry: Entry): boolean => isEdit(entry) || hasRole('todos', 'plan', 'proposal', 'question')(entry)

/**
 * Returns the time of a session's last edit, todo list, plan or question to the user. With none, it returns the time of
 * the first prompt. Later prompts are ignored, so that a quick question does not make an old chat the latest.
 */
export const workedAt = ({ entries }: Digest): number =>
  (entries.findLast(changesState) ?? entries.find(hasRole('user')))!.at

/** True if the chat ended before the model said or did anything, as after an API error. */
const gotNoAnswer = ({ entries }: Digest): boolean =>
  !entries.some(hasRole('assistant', 'call', 'summary', 'gap')) && entries.findLast(hasRole('end'))?.ending !== 'open'

/** True if the turns are few, change no file, and make few tool calls. */
export const isBrief = (turns: readonly Turn[]): boolean =>
  turns.length <= BRIEF_CHAT.turns &&
  turns.every(({ edit }) => !edit) &&
  turns.flatMap(({ calls }) => calls).length <= BRIEF_CHAT.calls

/** True if the chat got no answer, or only set up a schedule. Such a chat never replaces an earlier one. */
export const didNoWork = (chat: Digest): boolean =>
  gotNoAnswer(chat) || (chat.entries.some((entry) => 'setsSchedule' in entry) && isBrief(turnsOf(chat.entries)))

/** True of a fork with no prompt of its own, and of a chat that did no work. */
export const addsNothing = (chat: Digest): boolean =>
  (chat.forkedFrom?.[0] !== undefined && chat.promptAt < chat.createdAt) || didNoWork(chat)

export const isForkOf = ({ forkedFrom = [] }: Digest, { id }: Digest): boolean => forkedFrom.includes(id)

/** True if `later` is a fork of `earlier`, and `earlier` has done work of which the fork has no copy. */
export const hasSplitFrom = (later: Digest, earlier: Digest): boolean =>
  isForkOf(later, earlier) && (later.entries.findLast(({ at }) => at < later.createdAt)?.at ?? 0) < workedAt(earlier)

/** True if the `later` chat of a chain replaces the `earlier` one as the chat to continue from. */
export const takesOver = (later: Digest, earlier: Digest): boolean =>
  !addsNothing(later) && (isForkOf(later, earlier) || workedAt(later) > workedAt(earlier))

/** Leaves out a parent that did more work after the fork. It is listed separately: closing it leaves the fork open. */
export const withoutSplitParents = (sessions: readonly Digest[]): Digest[] =>
  sessions.filter((parent) => !sessions.some((each) => hasSplitFrom(each, parent)))
