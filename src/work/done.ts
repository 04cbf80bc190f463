/**
 * A failure ends when the same program passes in the same folder, and a todo ends when the same item is completed.
 * That may happen in any chat. So each program and each todo has a short key, and a digest lists the keys that it did.
 */
import { hash } from 'node:crypto'
import { programsWithFolders } from '../text/shell.ts'
import { resultOf } from './commands.ts'
import { pathRulesOf, publishableLine } from './publishable.ts'
import { type Command, type Entry, hasRole } from './transcript.ts'

/** Only this many of a session's latest commands are judged, which limits the time for a very long session. */
const MAX_COMMANDS = 400
const MAX_PROGRAMS = 20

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

/**
 * Removes what does not change the run, so that `time npm run test > out.log` equals `npm test`. A commit that
 * failed is tried again with other words or files, so those are removed too.
 */
const normalized = (program: string): string =>
  program
    .replace(/^(?:time|timeout \d+s?) | [\d&*]?>.*/g, '')
    .replace(/\b(p?npm|yarn) run /, '$1 ')
    .replace(/(?<=\bgit commit) .*/, '')

function programKeys(cwd: string, { text, folder }: Command): string[] {
  const paths = pathRulesOf(cwd)
  const programs = programsWithFolders(text).take(MAX_PROGRAMS).toArray()
  return (programs.length > 0 ? programs : [{ program: text, folders: [] }]).map(({ program, folders }) => {
    const path = paths.resolve(cwd, folder, ...folders)
    return keyOf(paths.sep === '/' ? path : path.toLowerCase(), normalized(program))
  })
}

/** An open chat gets a new digest after every turn, so we remember what we found for each command. */
const judged = new WeakMap<Command, ReturnType<typeof judge>>()

function judge(cwd: string, command: Command): Pick<Command, 'result'> & { keys: string[] } {
  const result = resultOf(command)
  return { result, keys: result ? programKeys(cwd, command) : [] }
}

/**
 * Returns what a session did, and its entries with a `result` for each command that passed or still fails. A failure
 * gets no `result` if all of its programs passed later. Otherwise it `awaits` those that did not.
 */
export function withResults(cwd: string, entries: readonly Entry[]): { entries: Entry[]; done: Done } {
  const done: Done = {}
  const results = new Map<Entry, Command>()
  for (const command of entries.filter(hasRole('command')).slice(-MAX_COMMANDS).reverse()) {
    if (!judged.has(command)) judged.set(command, judge(cwd, command))
    const { result, keys } = judged.get(command)!
    const awaits = keys.filter((key) => !(key in done))
    if (result === 'passed') for (const key of awaits) done[key] = command.at
    if (result === 'passed') results.set(command, { ...command, result })
    else if (result && awaits.length > 0) results.set(command, { ...command, result, awaits })
  }
  // A completed item stays in each later list. We want the time when it was completed, and not when it was repeated.
  let before: string[] = []
  for (const list of entries.filter(hasRole('todos'))) {
    for (const todo of list.done) if (!before.includes(todo)) done[todoKey(cwd, todo)] = list.at
    before = list.done
  }
  return { entries: entries.map((entry) => results.get(entry) ?? entry), done }
}
