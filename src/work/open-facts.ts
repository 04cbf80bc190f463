/** Finds the command that still fails and the plan that is still open in a chain of chats, and what followed each. */
import { onlyPrepares, makesCommit, programsOf } from '../text/shell.ts'
import { filesWrittenBy } from '../text/written-files.ts'
import { type Command, type Entry, type EntryOf, hasRole } from './transcript.ts'
import { isEdit, isRequest, turnsOf } from './turns.ts'

/** A plan is dropped once more than this many later requests have edited files. One request may do only one step. */
const PLAN_MAX_REQUESTS = 3

/** What happened after a fact was recorded. */
export interface Age {
  /** The user's later requests, in order. A prompt that only says "continue" counts only if it led to an edit. */
  laterRequests: string[]
  /** How many of those requests edited files. */
  editingRequests: number
}

export interface Failure extends Command, Age {
  filesEditedSince: number
  /** Up to two later commands that did not fail: the one most similar to the failed command, and the latest. */
  ranSince: Command[]
  /** True if the same tool passed later, with other arguments or in another folder, in a chat outside this work. */
  hasToolPassedElsewhere: boolean
  /** True if a similar command later ran without failing, and either a commit followed or `result` is `miscalled`. */
  wasWorkedAround: boolean
  /** Other commands that failed before this one and have not passed, latest first. */
  earlier: string[]
}

export interface Plan extends Age {
  text: string
  at: number
  /** `proposed` means not approved. `begun` means that files were edited after the approval. */
  state: 'proposed' | 'approved' | 'begun'
  /** True if the user reviewed the plan and did not approve it. */
  wasSentBack: boolean
  /** True if files were edited before the user's next prompt. A later edit may be for something else. */
  wasBegunAtOnce: boolean
}

/** Returns the last entry that has one of the roles, and all the entries after it. */
export function lastOf<Role extends Entry['role']>(
  entries: readonly Entry[],
  ...roles: Role[]
): [EntryOf<Role> | undefined, after: Entry[]] {
  const index = entries.findLastIndex(hasRole(...roles))
  return [entries[index] as EntryOf<Role> | undefined, entries.slice(index + 1)]
}

export function ageAfter(later: readonly Entry[]): Age {
  const requests = turnsOf(later).filter((turn) => turn.edit || isRequest(turn))
  return {
    laterRequests: requests.map(({ prompt }) => prompt.text),
    editingRequests: requests.filter(({ edit }) => edit).length,
  }
}

/** The words by which we compare two commands. Commit commands, with their messages, and `git` itself are left out. */
const wordsOf = (script: string): string[] =>
  programsOf(script)
    .filter((program) => !makesCommit(program))
    .join(' ')
    .match(/\b(?!git\b)\w\w+/g) ?? []

const filesEditedBy = (entry: Entry): string[] =>
  entry.role === 'file' ? [entry.text] : entry.role === 'command' && isEdit(entry) ? filesWrittenBy(entry.text) : []

/** Returns the last failed command for which `hasPassed` is false. A real failure is preferred to a `miscalled` one. */
export function failureIn(
  entries: readonly Entry[],
  hasPassed: (failed: Command) => boolean,
  hasToolPassedElsewhere: (failed: Command) => boolean,
): Failure | undefined {
  const open = entries.filter(hasRole('command')).filter((command) => command.awaits && !hasPassed(command))
  const real = open.filter(({ result }) => result === 'failed')
  const failed = real.at(-1) ?? open.at(-1)
  if (!failed) return undefined
  const later = entries.slice(entries.indexOf(failed) + 1)
  const ran = later
    .filter(hasRole('command'))
    .filter(({ result, text }) => (result === 'passed' || result === 'ran') && !programsOf(text).every(onlyPrepares))
  const words = new Set(wordsOf(failed.text))
  const sharedWords = ran.map(({ text }) => new Set(wordsOf(text).filter((word) => words.has(word))).size)
  const closest = ran[sharedWords.lastIndexOf(Math.max(...sharedWords))]
  const firstAlike = sharedWords.findIndex((count) => count > 0)
  const others = real.filter(({ awaits }) => !awaits!.every((key) => failed.awaits!.includes(key)))
  return {
    ...failed,
    ...ageAfter(later),
    filesEditedSince: new Set(later.flatMap(filesEditedBy)).size,
    ranSince: closest ? [...new Set([closest, ...ran.slice(-1)])] : [],
    hasToolPassedElsewhere: hasToolPassedElsewhere(failed),
    wasWorkedAround:
      firstAlike >= 0 && (failed.result !== 'failed' || ran.slice(firstAlike).some(({ text }) => makesCommit(text))),
    earlier: [...new Map(others.map(({ awaits, text }) => [awaits!.join(), text])).values()].reverse(),
  }
}

/** The last command whose outcome the log does not show, unless it ran again or a file was edited since. */
export function unknownOutcomeIn(entries: readonly Entry[]): Command | undefined {
  const commands = lastOf(entries, 'file')[1].filter(hasRole('command'))
  return commands.findLast(
    ({ text, unfinished }, index) =>
      (unfinished === 'unknown' || unfinished === 'running') &&
      programsOf(text).length > 0 &&
      !commands.slice(index + 1).some((later) => later.text === text),
  )
}

export function planIn(entries: readonly Entry[]): Plan | undefined {
  const [plan, later] = lastOf(entries, 'plan', 'proposal')
  const age = ageAfter(later)
  if (!plan || age.editingRequests > (plan.role === 'plan' ? PLAN_MAX_REQUESTS : 0)) return undefined
  const state = plan.role === 'proposal' ? 'proposed' : later.some(isEdit) ? 'begun' : 'approved'
  const wasBegunAtOnce =
    state === 'begun' && later.find((entry) => isEdit(entry) || entry.role === 'user')!.role !== 'user'
  return { ...age, text: plan.text, at: plan.at, state, wasBegunAtOnce, wasSentBack: later.some(hasRole('feedback')) }
}
