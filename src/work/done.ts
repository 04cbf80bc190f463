/**
 * A failure is resolved when the same program passes in the same folder, and a todo when the same item is completed.
 * That may happen in any chat. So each program and each todo has a key, a short hash. A digest lists the keys of the
 * programs that passed in its chat, and of the todos that were completed there.
 */
import { hash } from 'node:crypto'
import { hintsAtError } from '../text/error-lines.ts'
import { COMMIT_LINE, onlyPrepares, makesCommit, programsOf, programStepsOf } from '../text/shell.ts'
import { resultOf } from './commands.ts'
import { pathRulesOf, publishableLine } from './publishable.ts'
import { type Command, type Entry, hasRole } from './transcript.ts'

/** Only this many of a session's latest commands are judged, which limits the time for a very long session. */
const MAX_COMMANDS = 400
const MAX_PROGRAMS = 20
const MAX_LISTS = 10
const MAX_LIST_ITEMS = 30

const STASH = /\bgit stash(?! (?:pop|apply|list|show|drop|clear))/
const END_OF_STASH = /\bgit stash (?:pop|apply|drop|clear)/

/** Maps the key of a program or todo to the time when it last passed or was completed. */
export type Done = Record<string, number>

/** Text is redacted before it is hashed. Otherwise the hash could confirm a guess of a password. */
const keyOf = (folder: string, text: string): string =>
  hash('sha1', `${folder}\n${publishableLine(text)}`, 'base64').slice(0, 12)

export const todoKey = (cwd: string, todo: string): string =>
  keyOf(
    cwd,
    `- ${publishableLine(todo)
      .toLowerCase()
      .replace(/[.。]$/, '')}`,
  )

/** The keys of the items in each of a session's latest todo lists. */
export function listsIn(cwd: string, entries: readonly Entry[]): string[][] {
  const lists = entries.filter(hasRole('todos')).map(({ open, done }) => [...done, ...open].slice(0, MAX_LIST_ITEMS))
  const distinct = [...new Map(lists.map((list) => [list.toSorted().join('\n'), list])).values()]
  return distinct.slice(-MAX_LISTS).map((list) => list.map((todo) => todoKey(cwd, todo)))
}

/**
 * True if one of the `later` lists has the todo with this key, and either starts with it or mostly comes from the
 * `earlier` lists. One shared item further down is not enough, because any list may end with "Run tests".
 */
export function tookUp(key: string, later: readonly string[][], earlier: readonly string[][]): boolean {
  const known = new Set(earlier.flat())
  const isShared = (list: string[]): boolean => list.filter((each) => known.has(each)).length > list.length / 2
  return later.some((list) => list[0] === key || (list.includes(key) && isShared(list)))
}

/**
 * Removes the parts of a command that do not change what it runs, so `time npm run test > out.log` equals `npm test`.
 * It also removes the arguments of `git commit`, because a failed commit is retried with another message or files.
 */
const normalized = (program: string): string =>
  program
    .replace(/^(?:time|timeout \d+s?) | [\d&*]?>.*/g, '')
    .replace(/\b(p?npm|yarn) run /, '$1 ')
    .replace(/(?<=\bgit commit)(?!.* --(?:dry-run|help)\b) .*/, '')

/** The script's last program and its subcommand, without arguments, such as `cargo test` or `pytest`. */
export const toolOf = (script: string): string =>
  /^(?:\w+=\S* )*(?:\S*[\\/])?(\S*(?: [a-z][\w:-]*(?!\S))?)/.exec(
    normalized(publishableLine(programsOf(script).at(-1) ?? '')),
  )![1]!

export const toolKey = (cwd: string, script: string): string => keyOf(cwd, `* ${toolOf(script)}`)

/** Caches the result of `judge` for each command, because an open chat gets a new digest after every turn. */
const judged = new WeakMap<Command, ReturnType<typeof judge>>()

/** `keys` identify the programs that passed. If the command failed, they identify those that must still pass. */
function judge(cwd: string, command: Command): Pick<Command, 'result' | 'scriptKey'> & { keys: string[] } {
  const { text, folder, failure } = command
  const result = resultOf(command)
  if (!result || (result === 'ran' && failure)) return { result, keys: [] }
  const paths = pathRulesOf(cwd)
  const keyIn = (program: string, folders: string[] = []): string => {
    const path = paths.resolve(cwd, folder, ...folders)
    return keyOf(paths.sep === '/' ? path : path.toLowerCase(), program)
  }
  const steps = programStepsOf(text).slice(-MAX_PROGRAMS)
  const keysOf = (some: typeof steps): string[] => some.map((step) => keyIn(normalized(step.text), step.folders))
  const deciding = steps.filter(({ decidesExitCode }) => decidesExitCode)
  const scriptKey = deciding.length < steps.length ? keyIn(`$ ${text}`) : undefined
  const wholeScript =
    scriptKey && (result === 'passed' || (result === 'ran' && !hintsAtError(String(command.output)))) ? [scriptKey] : []
  if (result === 'ran') return { result, keys: [...keysOf(deciding), ...wholeScript] }
  const keys = steps.length > 0 ? keysOf(steps) : [keyIn(text)]
  if (result === 'passed') return { result, keys: [...keys, toolKey(cwd, text), ...wholeScript] }
  // To resolve the failure, the first steps need not run again if they only prepare (`mkdir`) or made a commit.
  const hasCommitted = String(command.output).search(COMMIT_LINE) >= 0
  const first = steps.findIndex((step) => !onlyPrepares(step.text) && !(hasCommitted && makesCommit(step.text)))
  return { result, keys: keys.slice(Math.max(0, first)), scriptKey }
}

/** Finds the commands that ran while changes were in `git stash`. A pass there tested the code without the changes. */
function runsWhileStashed(commands: readonly Command[]): Command[] {
  let since: number | undefined
  return commands.flatMap(({ text }, place) => {
    if (STASH.test(text)) since = place
    if (since === undefined || !END_OF_STASH.test(text)) return []
    const stashed = commands.slice(since, END_OF_STASH.test(programsOf(text)[0] ?? '') ? place : place + 1)
    since = undefined
    return /\bgit stash (?:drop|clear)/.test(text) ? [] : stashed
  })
}

/**
 * Returns `done`, and the entries with a `result` added to each command that ran, passed or still fails. A failed
 * command gets no `result` if all its programs passed later. Otherwise its `awaits` lists the programs that did not.
 */
export function withResults(cwd: string, entries: readonly Entry[]): { entries: Entry[]; done: Done } {
  const done: Done = {}
  const results = new Map<Entry, Command>()
  const commands = entries.filter(hasRole('command')).slice(-MAX_COMMANDS)
  const stashed = runsWhileStashed(commands)
  for (const command of commands.toReversed()) {
    if (!judged.has(command)) judged.set(command, judge(cwd, command))
    const { result, keys, scriptKey } = judged.get(command)!
    const awaits = keys.filter((key) => !(key in done))
    if (result === 'passed' || result === 'ran') {
      if (stashed.includes(command)) continue
      for (const key of awaits) done[key] = command.at
      results.set(command, { ...command, result })
    } else if (awaits.length > 0 && !(scriptKey && scriptKey in done))
      results.set(command, { ...command, result, awaits, scriptKey })
  }
  // A completed item stays in each later list. We want the time when it was completed, and not when it was repeated.
  let before: string[] = []
  for (const list of entries.filter(hasRole('todos'))) {
    for (const todo of list.done) if (!before.includes(todo)) done[todoKey(cwd, todo)] = list.at
    before = list.done
  }
  return { entries: entries.map((entry) => results.get(entry) ?? entry), done }
}
