/** Builds a `Work`: the turns of one chat or of a chain of chats, and the facts that are still true at the end. */
import { lastFailure, lastUnknown, recentCommands } from './commands.ts'
import type { Digest } from './digest.ts'
import { type Command, type Ending, type Entry, type EntryOf, hasRole } from './transcript.ts'
import { isEdit, isRequest, type Turn, turnsOf } from './turns.ts'

/** A summary is out of date after this many prompts, answers and edits. */
const SUMMARY_OUTDATED_AFTER = 3
/** We drop a plan once more than this many later requests have edited files. Each request may be just one step. */
const PLAN_MAX_REQUESTS = 3

/** The fields that come from `Digest` are those of the latest session. */
export interface Work extends Digest {
  /** The sessions of the chain, latest first. */
  sessions: readonly Digest[]
  /** The turns of all the sessions, in order. */
  turns: Turn[]
  firstRequest: Turn | undefined
  ending: Ending
  /** `age` says how much has happened since the summary: nothing (`current`), a little (`passed`) or much. */
  summary: { text: string; age: 'current' | 'passed' | 'outdated' } | undefined
  plan: { text: string; at: number; state: 'proposed' | 'approved' | 'begun' } | undefined
  /** A question that the model asked with its tool, and that the user has not answered. */
  question: string | undefined
  /** The last command that failed and has not passed since. Commands before a file tool's last edit are ignored. */
  failure: Command | undefined
  /** The last command whose outcome the log does not show. Commands before a file tool's last edit are ignored. */
  unknownOutcome: Command | undefined
  todos: string[]
  /** True if a turn after the last todo list changed files. Some of the todos may then be done already. */
  todosLag: boolean
  goal: EntryOf<'goal'> | undefined
  /** The paths of the edited files, latest first. */
  files: string[]
  /** The paths of the files that the model presented to the user, latest first. */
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

/** A plan can be waiting for the user's review only if the model proposed it after the last prompt. */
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
  // A `gap` is a part of the log that we did not read. Facts from before it may have changed, so we ignore them.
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

/** Lists the reasons why a `Work` is unfinished. `died` means that its last turn neither completed nor was stopped. */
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
