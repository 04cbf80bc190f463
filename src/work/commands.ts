/** How a session's shell commands went. */
import { errorLines, isVerdict } from '../text/error-lines.ts'
import { folderOf, programsOf } from '../text/shell.ts'
import type { Command } from './transcript.ts'

/** Redacted, and the surest first. */
export const errorsOf = ({ output, failure }: Command): string[] =>
  typeof output === 'string' ? errorLines(output, failure !== undefined) : output

function hasFailed(command: Command, isLast: boolean): boolean {
  const { text, failure, unfinished } = command
  // In `npm test | tail` only the output shows it. A run that passes may log errors too, and the model then goes on.
  if (failure === undefined) return !unfinished && errorsOf(command).some((line) => isLast || isVerdict(line))
  // The model goes on in another way when a program is not installed.
  if (failure === 'exit code: 127') return isLast
  // `which` and `test -f` say no in this way.
  return failure !== 'exit code: 1' || errorsOf(command).length > 0 || /[^2]> ?[^\s&]/.test(text)
}

const hasPassed = (command: Command): boolean => !command.failure && !command.unfinished && !hasFailed(command, false)

const spelledAlike = (program: string): string =>
  program.replace(/ \d?>.*/, '').replace(/\b(p?npm|yarn|bun) run |\b(python|pip)3 /, '$1$2 ')

/** `pytest` runs all that `pytest a.py` does, but `make` is not `make test`. A wrapper such as `npx` changes nothing. */
function covers(run: string, failed: string): boolean {
  if (run === failed || run.endsWith(` ${failed}`) || failed.endsWith(` ${run}`)) return true
  if (failed.startsWith(`${run} `)) return /^-|[./]/.test(failed.slice(run.length + 1))
  return failed.includes(' ') && run.startsWith(failed) && /^(?: \w+)+$/.test(run.slice(failed.length))
}

function isRedoneBy(failed: Command, later: Command): boolean {
  const [folder, laterFolder = folder] = [folderOf(failed.text), folderOf(later.text)]
  const program = spelledAlike(programsOf(failed.text).at(-1)!)
  return (!folder || folder === laterFolder) && programsOf(later.text).some((run) => covers(spelledAlike(run), program))
}

/** The last that failed and has not passed since. One that only prints, as a `grep` with no match, does not count. */
export const lastFailure = (commands: readonly Command[]): Command | undefined =>
  commands.findLast(
    (command, index) =>
      programsOf(command.text).length > 0 &&
      hasFailed(command, index === commands.length - 1) &&
      !commands.slice(index + 1).some((later) => hasPassed(later) && isRedoneBy(command, later)),
  )
