/** Builds a `Work`: the turns of one chat or of a chain of chats, and the facts that are still true at the end. */
import type { Digest } from './digest.ts'
import { todoKey, tookUp, toolKey } from './done.ts'
import {
  type Age,
  ageAfter,
  type Failure,
  failureIn,
  lastOf,
  type Plan,
  planIn,
  unknownOutcomeIn,
} from './open-facts.ts'
import { isForkOf, withoutSplitParents } from './succession.ts'
import { type Command, type Ending, type Entry, type EntryOf, hasRole } from './transcript.ts'
import { isEdit, isRequest, type Turn, turnsOf } from './turns.ts'
import { isThanks } from './word-lists.ts'

/** A summary is out of date once this many prompts, answers and edits have followed it. */
const SUMMARY_OUTDATED_AFTER = 3

/** Asks whether, after the time `after`, a program passed or a todo was completed. `done.ts` explains the keys. */
export interface DoneQuery {
  key: string
  after: number
  counts?: ((chat: Digest) => boolean) | undefined
}

/** What we know about a chain of chats from other sources: other chats, and the user's command to close it. */
interface OutsideFacts {
  isDone(query: DoneQuery): boolean
  /** When the user closed this chat's work, or 0. */
  closedAt(id: string): number
}

const NOTHING_OUTSIDE: OutsideFacts = { isDone: () => false, closedAt: () => 0 }

/** The fields that come from `Digest` are those of the latest session. */
export interface Work extends Digest {
  /** The sessions of the chain, latest first. */
  sessions: readonly Digest[]
  /** The id of the chat from which `title` was taken. */
  namedBy: string
  /** The turns of all the sessions, in order. */
  turns: Turn[]
  firstRequest: Turn | undefined
  ending: Ending
  /** `age` says how much has happened since the summary: nothing (`current`), a little (`passed`) or much. */
  summary: { text: string; age: 'current' | 'passed' | 'outdated' } | undefined
  plan: Plan | undefined
  /** A question that the model asked with its tool, and that the user has not answered. */
  question: string | undefined
  failure: Failure | undefined
  unknownOutcome: Command | undefined
  todos: string[]
  todosAge: Age
  /** The goal, if it is active or blocked. */
  goal: (EntryOf<'goal'> & Age) | undefined
  /** True if the user closed the work, and has asked for nothing in it since. */
  isClosed: boolean
  /** The paths of the edited files, latest first. */
  files: string[]
  /** The paths of the files that the model presented to the user, latest first. */
  deliverables: string[]
}

function summaryOf(entries: readonly Entry[], own: readonly Entry[]): Work['summary'] {
  const [summary, after] = lastOf(entries, 'summary')
  const since =
    summary && own.includes(summary)
      ? after.filter((entry) => isEdit(entry) || hasRole('user', 'assistant', 'gap')(entry))
      : undefined
  const isOutdated = !since || since.length >= SUMMARY_OUTDATED_AFTER || since.some(hasRole('gap'))
  return summary && { text: summary.text, age: isOutdated ? 'outdated' : since.length > 0 ? 'passed' : 'current' }
}

export function pathsOf(sessions: readonly Digest[], role: 'file' | 'deliverable'): string[] {
  const latestFirst = sessions.flatMap(({ entries }) => entries.filter(hasRole(role)).reverse())
  return [...new Set(latestFirst.map(({ text }) => text))]
}

/** Leaves out the parents of forks, because a fork already has a copy of its parent's entries up to the fork. */
export const withoutForkParents = (sessions: readonly Digest[]): Digest[] =>
  sessions.filter((parent) => !sessions.some((each) => isForkOf(each, parent)))

/** `sessions` are latest first. */
export function workOf(sessions: readonly Digest[], outside = NOTHING_OUTSIDE): Work {
  const latest = sessions[0]!
  const sources = withoutForkParents(sessions)
  const entries = sources.toReversed().flatMap((session) => session.entries)
  const turns = turnsOf(entries)
  const firstRequest = turns.find(isRequest)
  const closedAt = Math.max(...withoutSplitParents(sessions).map(({ id }) => outside.closedAt(id)))
  // Ignore facts from before the user closed the work. Also ignore those before a `gap`, an unread part of the log in
  // which they may have changed.
  const known = lastOf(entries, 'gap')[1].filter(({ at }) => !closedAt || at > closedAt)
  const [, sinceLastPrompt] = lastOf(known, 'user')
  const [asked] = lastOf(sinceLastPrompt, 'question', 'reply')
  const [goal, afterGoal] = lastOf(known, 'goal')
  const sessionOf = (entry: Entry | undefined): Digest =>
    sessions.find((each) => each.entries.includes(entry!)) ?? latest
  const isDoneSince = (entry: Entry, key: string, counts?: (chat: Digest) => boolean): boolean =>
    outside.isDone({ key, after: entry.at, counts }) ||
    sessions.some((each) => each.done[key]! >= entry.at && each !== sessionOf(entry))
  const hasPassed = (failed: Command): boolean =>
    failed.awaits!.every((key) => isDoneSince(failed, key)) ||
    (!!failed.scriptKey && isDoneSince(failed, failed.scriptKey))
  const hasToolPassedElsewhere = (failed: Command): boolean => {
    const key = toolKey(sessionOf(failed).cwd, failed.text)
    return outside.isDone({ key, after: Math.max(failed.at, ...sessions.map(({ done }) => done[key] ?? 0)) })
  }
  // Each chat has its own todo list. So a later chat's list replaces only those earlier items that it also contains.
  const todos = known
    .filter(hasRole('todos'))
    .reverse()
    .flatMap((list) => {
      const chat = sessionOf(list)
      const repeated = sources.slice(0, Math.max(0, sources.indexOf(chat))).flatMap(({ lists }) => lists.flat())
      const isOpen = (key: string): boolean =>
        !repeated.includes(key) && !isDoneSince(list, key, (other) => tookUp(key, other.lists, chat.lists))
      return list.open.filter((text) => isOpen(todoKey(chat.cwd, text))).map((text) => ({ text, list }))
    })
  // A later chat's title is often just "Continue", so we use it only if the user typed it.
  const named = sessions.find(({ isRenamed }) => isRenamed) ?? sessionOf(firstRequest?.prompt)
  return {
    ...latest,
    sessions,
    title: named.title,
    namedBy: named.id,
    entries,
    turns,
    firstRequest,
    ending: turns.at(-1)?.end?.ending ?? 'completed',
    summary: summaryOf(entries, latest.entries),
    plan: planIn(known),
    question: asked?.role === 'question' ? asked.text : undefined,
    failure: failureIn(known, hasPassed, hasToolPassedElsewhere),
    unknownOutcome: unknownOutcomeIn(known),
    todos: todos.map(({ text }) => text),
    todosAge: ageAfter(todos[0] ? known.slice(known.indexOf(todos[0].list) + 1) : []),
    goal: goal?.text ? { ...goal, ...ageAfter(afterGoal) } : undefined,
    isClosed: closedAt > 0 && known.filter(hasRole('user')).every(({ text }) => isThanks(text)),
    files: pathsOf(sources, 'file'),
    deliverables: pathsOf(sources, 'deliverable'),
  }
}

/** True if the last turn has not ended only because a question or a plan is waiting for the user. */
export const isWaiting = ({ ending, question, plan, entries }: Work): boolean =>
  ending === 'open' &&
  (question !== undefined || plan?.state === 'proposed') &&
  hasRole('question', 'proposal')(entries.findLast(({ role }) => role !== 'end' && role !== 'call')!)
