/** One account of a piece of work, which is a session or a chain of them: its turns, and the facts that still hold. */
import { lastFailure, lastUnknown, recentCommands } from './commands.ts'
import type { Digest } from './digest.ts'
import { type Command, type Ending, type Entry, type EntryOf, hasRole } from './transcript.ts'
import { isEdit, isRequest, type Turn, turnsOf } from './turns.ts'

/** After this many prompts, answers and file changes, what a summary calls current is no longer so. */
const SUMMARY_OUTRUN_BY = 3
/** A plan is often built a step at a time, so it outlasts more requests than a todo list does. */
const PLAN_OUTLASTS = 3

/** The digest's own fields are those of the latest session. */
export interface Work extends Digest {
  /** Latest first. */
  sessions: readonly Digest[]
  /** Of the whole chain, in order. */
  turns: Turn[]
  firstRequest: Turn | undefined
  ending: Ending
  /** By its age, the work has done nothing since, has gone on a little, or has gone well past it. */
  summary: { text: string; age: 'current' | 'passed' | 'outrun' } | undefined
  plan: { text: string; at: number; state: 'proposed' | 'approved' | 'begun' } | undefined
  /** On a card, and not answered. */
  question: string | undefined
  /** The last command that failed, among those that ran after a file tool's last edit. */
  failure: Command | undefined
  /** The last of those same commands whose outcome the log does not show. */
  unknownOutcome: Command | undefined
  todos: string[]
  /** Files were changed in a later turn, so some of the todos may be done. */
  todosLag: boolean
  goal: EntryOf<'goal'> | undefined
  /** Each is latest first. */
  files: string[]
  deliverables: string[]
}

/** The last entry with one of the roles, and those that follow it. */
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
  const isOutrun = !since || since.length >= SUMMARY_OUTRUN_BY || since.some(hasRole('gap'))
  return summary && { text: summary.text, age: isOutrun ? 'outrun' : since.length > 0 ? 'passed' : 'current' }
}

/** `waiting` is what the last request put before the user. */
function planOf(entries: readonly Entry[], waiting: readonly Entry[]): Work['plan'] {
  const [card] = lastOf(waiting, 'proposal', 'plan', 'feedback')
  if (card?.role === 'proposal') return { ...card, state: 'proposed' }
  const [plan, after] = lastOf(entries, 'plan', 'proposal')
  if (plan?.role !== 'plan' || requestsWithEdits(after) > PLAN_OUTLASTS) return undefined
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
  // A fact from before an unread stretch may have been overtaken in it.
  const [, known] = lastOf(entries, 'gap')
  const [, waiting] = lastOf(known, 'user')
  const [card] = lastOf(waiting, 'question', 'reply')
  const [todos, afterTodos] = lastOf(known, 'todos')
  const [goal, afterGoal] = lastOf(known, 'goal')
  const commands = recentCommands(known)
  return {
    ...latest,
    sessions,
    // A later chat's title tells only of how that chat opened.
    title: (sessions.find((session) => session.entries.includes(firstRequest?.prompt as Entry)) ?? latest).title,
    entries,
    turns,
    firstRequest,
    ending: turns.at(-1)?.end?.ending ?? 'completed',
    summary: summaryOf(entries, latest.entries),
    plan: planOf(known, waiting),
    question: card?.role === 'question' ? card.text : undefined,
    failure: lastFailure(commands),
    unknownOutcome: lastUnknown(commands),
    todos: todos && requestsWithEdits(afterTodos) === 0 ? todos.open : [],
    todosLag: turnsOf(afterTodos).some(({ edit }) => edit),
    goal: goal?.text && requestsWithEdits(afterGoal) === 0 ? goal : undefined,
    files: pathsOf(sessions, 'file'),
    deliverables: pathsOf(sessions, 'deliverable'),
  }
}

/** Its turn is open only because a card waits for the user. */
export const isWaiting = ({ ending, question, plan, entries }: Work): boolean =>
  ending === 'open' &&
  (question !== undefined || plan?.state === 'proposed') &&
  hasRole('question', 'proposal')(entries.findLast(({ role }) => role !== 'end' && role !== 'call')!)

export type OpenMatter = 'todos' | 'failure' | 'question' | 'plan' | 'died'

/** What keeps the work from being finished. A turn that the user stopped did not die. */
export function openMatters({ todos, failure, question, plan, ending }: Work): OpenMatter[] {
  const isOpen: Record<OpenMatter, unknown> = {
    todos: todos.length > 0,
    failure,
    question,
    plan: plan && plan.state !== 'begun',
    died: ending !== 'completed' && ending !== 'stopped',
  }
  return (Object.keys(isOpen) as OpenMatter[]).filter((matter) => isOpen[matter])
}
