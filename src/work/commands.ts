/** How a session's shell commands went. */
import { errorLines } from '../text/error-lines.ts'
import { programsOf } from '../text/shell.ts'
import type { Command } from './transcript.ts'

/** Redacted, and the surest first. */
export const errorsOf = ({ output, failure }: Command): string[] =>
  typeof output === 'string' ? errorLines(output, failure !== undefined) : output

/** In `npm test | tail`, only the errors show that it failed. */
const hasFailed = (command: Command): boolean =>
  command.failure !== undefined || (!command.unfinished && errorsOf(command).length > 0)

/** `pytest` runs all that `pytest a.py` does, but `make` is not `make test`. */
const covers = (run: string, failed: string): boolean =>
  failed === run || (failed.startsWith(`${run} `) && /^-|[./]/.test(failed.slice(run.length + 1)))

/** The last that failed and has not passed since. One that only prints, as a `grep` with no match, does not count. */
export function lastFailure(commands: readonly Command[]): Command | undefined {
  const passed: string[] = []
  for (const command of commands.toReversed()) {
    const programs = programsOf(command.text)
    if (!hasFailed(command)) passed.push(...(command.unfinished ? [] : programs))
    else if (programs.length > 0 && !passed.some((run) => covers(run, programs.at(-1)!))) return command
  }
  return undefined
}
