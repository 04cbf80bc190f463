/** Finds which of a session's commands failed, and which have no known outcome. */
import { errorLines, isVerdict } from '../text/error-lines.ts'
import { lastCdOf, programsOf } from '../text/shell.ts'
import { type Command, type Entry, hasRole } from './transcript.ts'

const OUR_PROGRAM = /\bdsh-continuity\b|session-continuity[\\/]lib[\\/]cli\.js/
/** Matches the line that names a session in this plugin's output. It finds our output when a script printed it. */
const OUR_OUTPUT =
  /(?:session|会话) [0-9a-f]{8} · |(?:Previous session|上次会话).*id [0-9a-f]{8}|"(?:id|session)": ?"session-[0-9a-f]{8}-/i
const LEFT_OUT = '[output left out: it may quote other chats]'

/**
 * Returns the error lines of a command's output, redacted, with the clearest first. This plugin's own output is never
 * returned, because it quotes chats that the user may hide later.
 */
export function errorsOf({ text, output, failure }: Command): string[] {
  if (typeof output !== 'string') return output
  if (output && (OUR_PROGRAM.test(text) || OUR_OUTPUT.test(output))) return failure ? [LEFT_OUT] : []
  return errorLines(output, failure !== undefined)
}

/** The commands that ran after a file tool last changed a file. An earlier result may be out of date. */
export const recentCommands = (entries: readonly Entry[]): Command[] =>
  entries.slice(entries.findLastIndex(hasRole('file')) + 1).filter(hasRole('command'))

function hasFailed(command: Command, isLast: boolean): boolean {
  const { text, failure, unfinished } = command
  // `npm test | tail` exits with 0 even if tests fail, so we look at the output. A passing run may print errors too. So
  // an ordinary error line means failure only in the last command.
  if (failure === undefined) return !unfinished && errorsOf(command).some((line) => isLast || isVerdict(line))
  // If a program is missing or code-mode code throws, the model tries another way and does not repeat the call. So we
  // report such a failure only if it is the last command.
  if (failure === 'exit code: 127' || failure === 'code run failed') return isLast
  // `which` and `test -f` answer "no" with an exit code of 1 and no output.
  return failure !== 'exit code: 1' || errorsOf(command).length > 0 || /[^2]> ?[^\s&]/.test(text)
}

const hasPassed = (command: Command): boolean => !command.failure && !command.unfinished && !hasFailed(command, false)

/** Removes what does not change which program runs, so that `npm run test > out.log` equals `npm test`. */
const normalized = (program: string): string =>
  program.replace(/ \d?>.*/, '').replace(/\b(p?npm|yarn|bun) run |\b(python|pip)3 /, '$1$2 ')

/**
 * True if the command `run` does all that the command `failed` did. For example, `pytest` covers `pytest a.py`, but
 * `make` does not cover `make test`. A wrapper such as `npx` makes no difference.
 */
function covers(run: string, failed: string): boolean {
  if (run === failed || run.endsWith(` ${failed}`) || failed.endsWith(` ${run}`)) return true
  if (failed.startsWith(`${run} `)) return /^-|[./]/.test(failed.slice(run.length + 1))
  return failed.includes(' ') && run.startsWith(failed) && /^(?: \w+)+$/.test(run.slice(failed.length))
}

/** True of `make -j1` after `make`, but not of `make clean` or `make --help`. */
const addsOptions = (run: string, failed: string): boolean =>
  run.startsWith(`${failed} -`) && !/\s(?:--help|--version|--dry-run|-WhatIf)\b/i.test(run)

/**
 * True if the `later` script runs the last program of the `earlier` script again. Added options may make a program do
 * less. So `make -j1` is a retry of `make` only if `withMoreOptions` is set.
 */
export function isRetry(earlier: string, later: string, { withMoreOptions = false } = {}): boolean {
  const last = programsOf(earlier).at(-1)
  if (last === undefined) return later === earlier
  const [cd, laterCd = cd] = [lastCdOf(earlier), lastCdOf(later)]
  const program = normalized(last)
  const runsIt = (run: string): boolean => covers(run, program) || (withMoreOptions && addsOptions(run, program))
  return (!cd || cd === laterCd) && programsOf(later).map(normalized).some(runsIt)
}

/** The last command that failed and has not passed since. Commands that only print, such as `grep`, are ignored. */
export const lastFailure = (commands: readonly Command[]): Command | undefined =>
  commands.findLast(
    (command, index) =>
      programsOf(command.text).length > 0 &&
      hasFailed(command, index === commands.length - 1) &&
      !commands.slice(index + 1).some((later) => hasPassed(later) && isRetry(command.text, later.text)),
  )

/**
 * The last command whose outcome the log does not show, unless the same command has a later entry. That includes a
 * code-mode program that threw before other programs ran, because one of them may have done its work.
 */
export const lastUnknown = (commands: readonly Command[]): Command | undefined =>
  commands.findLast(
    ({ text, unfinished, failure }, index) =>
      (unfinished === 'unknown' ||
        unfinished === 'running' ||
        (failure === 'code run failed' && index < commands.length - 1)) &&
      programsOf(text).length > 0 &&
      !commands.slice(index + 1).some((later) => later.text === text),
  )
