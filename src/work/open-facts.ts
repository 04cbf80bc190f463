/** Finds the failed command and the plan that a work leaves behind, each with what followed it. */
import { makesCommit, programsOf, writesFiles } from '../text/shell.ts'
import { type Command, type Entry, type EntryOf, hasRole } from './transcript.ts'
import { isEdit, isRequest, turnsOf } from './turns.ts'

/** We drop a plan once more than this many later requests have edited files. Each request may be just one step. */
const PLAN_MAX_REQUESTS = 3

/** What happened after a fact was recorded. */
export interface Age {
  /** The user's later requests, in order. A bare "continue" counts only if it led to an edit. */
  laterRequests: string[]
  /** How many of those requests edited files. */
  editingRequests: number
}

export interface Failure extends Command, Age {
  filesEditedSince: number
  /** Other commands that passed later: the one that is most like this one, and the last one. */
  passedSince: string[]
  /** True if the model went on to edit a file or run something else, and then made a commit. */
  wasWorkCommitted: boolean
}

export interface Plan extends Age {
  text: string
  at: number
  /** `proposed` means not approved. `begun` means that files were edited after the approval. */
  state: 'proposed' | 'approved' | 'begun'
  /** True if the user reviewed the plan and did not approve it. */
  wasSentBack: boolean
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

const isPass = (entry: Entry): entry is Command => entry.role === 'command' && entry.result === 'passed'

const wordsOf = (script: string): string[] => programsOf(script).join(' ').match(/\w\w+/g) ?? []

/** The last command that failed, unless `hasPassed`. A real failure comes before a command that was called wrongly. */
export function failureIn(entries: readonly Entry[], hasPassed: (failed: Command) => boolean): Failure | undefined {
  const last = (result: Command['result']): Command | undefined =>
    entries.filter(hasRole('command')).findLast((command) => command.result === result && !hasPassed(command))
  const failed = last('failed') ?? last('miscalled')
  if (!failed) return undefined
  const later = entries.slice(entries.indexOf(failed) + 1)
  const passed = later.filter(isPass).flatMap(({ text }) => (writesFiles(text) ? [] : text))
  const words = new Set(wordsOf(failed.text))
  const likeness = (script: string): number => new Set(wordsOf(script).filter((word) => words.has(word))).size
  const closest = passed.toSorted((a, b) => likeness(a) - likeness(b)).slice(-1)
  const steps = later.filter((entry) => isEdit(entry) || isPass(entry))
  return {
    ...failed,
    ...ageAfter(later),
    filesEditedSince: new Set(later.filter(hasRole('file')).map(({ text }) => text)).size,
    passedSince: [...new Set([...closest, ...passed.slice(-1)])],
    wasWorkCommitted: steps.slice(1).some((step) => isPass(step) && makesCommit(step.text)),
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
  return { ...age, text: plan.text, at: plan.at, state, wasSentBack: later.some(hasRole('feedback')) }
}
