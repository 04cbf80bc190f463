/**
 * Makes one account of a piece of work, which is a session or a chain of sessions. The account has the work's turns,
 * and the facts that are still true at its end.
 */
import { lastFailure, lastUnknown, recentCommands } from './commands.ts'
import type { Digest } from './digest.ts'
import { type Command, type Ending, type Entry, type EntryOf, hasRole } from './transcript.ts'
import { isEdit, isRequest, type Turn, turnsOf } from './turns.ts'

/** A summary is out of date after this many prompts, answers and edits. */
const SUMMARY_OUTDATED_AFTER = 3
/** A plan is dropped after more than this many requests that edited files. It is often built one step per request. */
const PLAN_MAX_REQUESTS = 3

/** The fields that come from `Digest` are those of the latest session. */
export interface Work extends Digest {
  /** The sessions of the chain, latest first. */
  sessions: readonly Digest[]
  /** The turns of all the sessions, in order. */
  turns: Turn[]
  firstRequest: Turn | undefined
  ending: Ending
  /**
   * `age` is `current` if nothing has happened since the summary, `passed` if a little has, and `outdated` if much has.
   */
  summary: { text: string; age: 'current' | 'passed' | 'outdated' } | undefined
  plan: { text: string; at: number; state: 'proposed' | 'approved' | 'begun' } | undefined
  /** A question that the model asked with its tool, and that the user has not answered. */
  question: string | undefined
  /** The last command that failed, among those that ran after a file tool's last edit. */
  failure: Command | undefined
  /** The last of those same commands whose outcome the log does not show. */
  unknownOutcome: Command | undefined
  todos: string[]
  /** True if files were changed in a turn after the list was written, so that some of the todos may be done. */
  todosLag: boolean
  goal: EntryOf<'goal'> | undefined
  /** The paths in these two lists are latest first. */
  files: string[]
  deliverables: string[]
}

/** Returns the last entry that has one of the roles, and all the entries after it. */
function lastOf<Role extends Entry['role']>(
  entries: readonly Entry[],
  ...roles: Role[]
): [EntryOf<Role> | undefined, after: Entry[]] {
  const index = entries.findLastIndex(hasRole(...roles))
  return [entries[index] as EntryOf<Role> | undefined, entries.slice(index + 1)]
}

const requestsWithEdits = (entries: readonly Entry[]): number =>
  turnsOf(entries).filter((turn) => turn.edit && isRequest(turn)).length

function summaryOf(entries: readonly Entry[], own: readonly Entry[]): Work['summary'] {
  const [summary, after] = lastOf(entries, 'summary')
  const since =
    summary && own.includes(summary)
      ? after.filter((entry) => isEdit(entry) || hasRole('user', 'assistant', 'gap')(entry))
      : undefined
  const isOutdated = !since || since.length >= SUMMARY_OUTDATED_AFTER || since.some(hasRole('gap'))
  return summary && { text: summary.text, age: isOutdated ? 'outdated' : since.length > 0 ? 'passed' : 'current' }
}

/**
 * `sinceLastPrompt` are the entries after the last prompt. Only a plan proposed there can still be waiting for review.
 */
function planOf(entries: readonly Entry[], sinceLastPrompt: readonly Entry[]): Work['plan'] {
  const [review] = lastOf(sinceLastPrompt, 'proposal', 'plan', 'feedback')
  if (review?.role === 'proposal') return { ...review, state: 'proposed' }
  const [plan, after] = lastOf(entries, 'plan', 'proposal')
  if (plan?.role !== 'plan' || requestsWithEdits(after) > PLAN_MAX_REQUESTS) return undefined
  return { ...plan, state: after.some(isEdit) ? 'begun' : 'approved' }
}

export function pathsOf(sessions: readonly Digest[], role: 'file' | 'deliverable'): string[] {
  const latestFirst = sessions.flatMap(({ entries }) => entries.filter(hasRole(role)).reverse())
  return [...new Set(latestFirst.map(({ text }) => text))]
}

/** `sessions` are latest first. */
export function workOf(sessions: readonly Digest[]): Work {
  const latest = sessions[0]!
  const entries = sessions.toReversed().flatMap((session) => session.entries)
  const turns = turnsOf(entries)
  const firstRequest = turns.find(isRequest)
  // We ignore facts from before a part of the log that was not read, because that part may have changed them.
  const [, known] = lastOf(entries, 'gap')
  const [, sinceLastPrompt] = lastOf(known, 'user')
  const [asked] = lastOf(sinceLastPrompt, 'question', 'reply')
  const [todos, afterTodos] = lastOf(known, 'todos')
  const [goal, afterGoal] = lastOf(known, 'goal')
  const commands = recentCommands(known)
  return {
    ...latest,
    sessions,
    // The title comes from the chat with the first request. A later chat's title is often just "Continue".
    title: (sessions.find((session) => session.entries.includes(firstRequest?.prompt as Entry)) ?? latest).title,
    entries,
    turns,
    firstRequest,
    ending: turns.at(-1)?.end?.ending ?? 'completed',
    summary: summaryOf(entries, latest.entries),
    plan: planOf(known, sinceLastPrompt),
    question: asked?.role === 'question' ? asked.text : undefined,
    failure: lastFailure(commands),
    unknownOutcome: lastUnknown(commands),
    todos: todos && requestsWithEdits(afterTodos) === 0 ? todos.open : [],
    todosLag: turnsOf(afterTodos).some(({ edit }) => edit),
    goal: goal?.text && requestsWithEdits(afterGoal) === 0 ? goal : undefined,
    files: pathsOf(sessions, 'file'),
    deliverables: pathsOf(sessions, 'deliverable'),
  }
}

/** True if the last turn has not ended only because a question or a plan is waiting for the user. */
export const isWaiting = ({ ending, question, plan, entries }: Work): boolean =>
  ending === 'open' &&
  (question !== undefined || plan?.state === 'proposed') &&
  hasRole('question', 'proposal')(entries.findLast(({ role }) => role !== 'end' && role !== 'call')!)

export type UnfinishedReason = 'todos' | 'failure' | 'question' | 'plan' | 'died'

/** Lists the reasons why the work is unfinished. A turn that the user stopped does not count as one that `died`. */
export function reasonsUnfinished({ todos, failure, question, plan, ending }: Work): UnfinishedReason[] {
  const isOpen: Record<UnfinishedReason, unknown> = {
    todos: todos.length > 0,
    failure,
    question,
    plan: plan && plan.state !== 'begun',
    died: ending !== 'completed' && ending !== 'stopped',
  }
  return (Object.keys(isOpen) as UnfinishedReason[]).filter((matter) => isOpen[matter])
}
