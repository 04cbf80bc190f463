/** Says how one command ended: whether it passed or failed, and what its errors were. */
import { errorLines, hintsAtError, isVerdict } from '../text/error-lines.ts'
import {
  endsWithProbe,
  hidesExitCode,
  hidesOutput,
  isProbe,
  makesCommit,
  programsOf,
  stepsOf,
  withoutTailPipes,
} from '../text/shell.ts'
import type { Command } from './transcript.ts'

const OUR_PROGRAM = /\bdsh-continuity\b|session-continuity[\\/]lib[\\/]cli\.js/
const PRINTS_HANDOFF =
  /^(?:cat|type|gc|Get-Content|head|tail|sed -n|rg|grep(?! -q)) [^<>]*(?:hand[-_]?o(?:ff|ver)|交接)\S{0,100}(?:\.md|\*)/i
/** Matches the fixed parts of our search results, pointers and handoffs, whichever script printed them. */
const OUR_TEXT =
  /(?:session|会话) [0-9a-f]{8} · |"(?:id|session)": ?"session-[0-9a-f]{8}-|Previous session: "|上次会话「|continuity_recall \{|<!-- \/?session-continuity |\bhandoff\.md:/i
const LEFT_OUT = '[output left out: it may quote other chats]'
/** Matches what a program prints for wrong arguments, and what Windows prints for a program that is missing. */
const WRONG_CALL = /^usage: |CommandNotFoundException|is not recognized as|不是内部或外部命令|无法将.{1,80}识别为/im
const NOTHING_TO_COMMIT = /^(?:nothing (?:added )?to commit|no changes added to commit|无文件要提交|修改尚未加入提交)/m
const SHORT_OUTPUT_CHARS = 2000
/** Matches a tool's own report of success: "12 passed", or the success line of Maven, Gradle, Go or unittest. */
const SAYS_PASSED =
  /\b[1-9]\d* pass(?:ed|ing)?\b|\bBUILD SUCCESS|^ok\s+\S+\s+(?:[\d.]+s|\(cached\))|^Ran [1-9].*\s+OK$/m
const TESTS_FAILED = /\b[1-9]\d* (?:fail|error)/

/**
 * Returns the error lines of a command's output, redacted, with the clearest first. Our own output and handoffs are
 * never returned, because they quote chats that the user may hide later.
 */
export function errorsOf({ text, output, failure }: Command): string[] {
  if (typeof output !== 'string') return output
  const printsHandoff = (): boolean => stepsOf(text).some((step) => PRINTS_HANDOFF.test(step.text))
  if (output && (OUR_PROGRAM.test(text) || OUR_TEXT.test(output) || printsHandoff())) return failure ? [LEFT_OUT] : []
  return errorLines(output, failure !== undefined)
}

/** Judges a script that hides its exit code by its output. `npm test | tail` exits with 0 even if tests fail. */
function resultInOutput(command: Command, output: string): Command['result'] {
  const script = withoutTailPipes(command.text)
  if (errorsOf(command).some(isVerdict)) return 'failed'
  if (hidesOutput(script)) return 'ran'
  // A run that passes may print errors too, but not as its last line.
  if (errorLines(output.slice(output.lastIndexOf('\n') + 1), false).length > 0) return 'failed'
  // With a second pipe, we cannot tell which program reported its success.
  if (hidesExitCode(script) || command.text.split('|').length > 2) return 'ran'
  // Finding no known error in the output does not prove a pass. We need the tool's own report, such as "12 passed".
  const report = output.search(SAYS_PASSED)
  return report >= 0 && !TESTS_FAILED.test(output) && !hintsAtError(output.slice(report)) ? 'passed' : 'ran'
}

/** Returns undefined for a command that only looks for something, never ran, or is not known to have finished. */
export function resultOf(command: Command): Command['result'] {
  const { text, failure, unfinished } = command
  const output = String(command.output).trim()
  // `error` means that DSH's tool could not start the command.
  if (unfinished || failure === 'error' || isProbe(text)) return undefined
  if (failure === undefined) return hidesExitCode(text) ? resultInOutput(command, output) : 'passed'
  if (failure === 'exit code: 1' && endsWithProbe(text) && errorLines(output, false).length === 0) return 'ran'
  // A command that only checks something, such as `grep -q`, answers "no" with an exit code and no output.
  const isSilent = output === '(no output)' ? failure.startsWith('exit') : !output && failure === 'exit code: 1'
  if (isSilent && !hidesOutput(withoutTailPipes(text))) return undefined
  if (makesCommit(programsOf(text).at(-1) ?? '') && NOTHING_TO_COMMIT.test(output)) return undefined
  const isWrongCall = output.length < SHORT_OUTPUT_CHARS && WRONG_CALL.test(output)
  return isWrongCall || failure === 'exit code: 127' || failure === 'code run failed' ? 'miscalled' : 'failed'
}
