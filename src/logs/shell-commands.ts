/**
 * Reads how a shell command, a background job or a `run_code` program ended. DSH records this only as lines of text in
 * the result. Checked against the bash and pwsh tools of DSH 0.1.0-rc.8 and 0.2.1, and their persistent variants.
 */
import { errorLines } from '../text/error-lines.ts'
import { COMMIT_LINE, hidesExitCode, makesCommit, printsExitCode, programsOf } from '../text/shell.ts'
import type { Command, LogStamp, Transcript } from '../work/transcript.ts'

/** The status lines that DSH adds to a result are within this many characters of its end. */
const END_CHARS = 1000
/** DSH adds this line after the status line of a result that was too long. */
const OMISSION_NOTE = /\n+\(Omitted \d+ bytes\..*\)$/
/** DSH adds this line after the status line when a persistent shell ends. */
const RESET_NOTE = /\nThe persistent \w+ shell was reset;.*$/
/** DSH does not mark a failed command as an error. It adds one of these lines. For a success, most tools add none. */
const STATUS_LINE =
  /^\[(?:(?:exit code:|Command finished with exit code|shell exited: code) (-?\d+)|(timed out after \d+ms|(?:shell )?killed by signal: \w+)|shell exited)\](?:\n\[killed by signal: \w+\])?$/gm
const FINISHED = /\[Command finished with exit code -?\d+\]$/
const PERSISTENT_TIMEOUT = /^Your command (timed out after \d+ seconds).*\n([^]*?)(?:\[Command timed out or OOM\])?$/
/** Matches DSH's line for a stopped command. The next line may give exit code 1 (on Windows) or a signal (elsewhere). */
const STOPPED = /^\[stopped: .*\](?:\n\[.*\])?(?![^])/m
const IN_BACKGROUND = /^started background job (\S+)$|^\[still running after \d+ms; moved to background job (\S+)\]/m
/** Matches the last number in the last line. PowerShell prints `$?` as True or False. */
const PRINTED_CODE = /(?:-?\d+|True|False)(?=[^\d\n]*$)/

/** Matches the first commit in what `git log`, `git show` or `git rev-parse` prints. */
const SHOWN_COMMIT = /^(?:commit )?([0-9a-f]{7,12})[0-9a-f]*( .*|)$/m

const NEVER_RAN_CODES = ['ABORTED_BEFORE_DISPATCH', 'TOOL_NOT_STARTED', 'INVALID_ARGS', 'UNKNOWN_TOOL']
const REFUSED = /^(?:Error: )?(?:the user rejected|tool call aborted before|.{0,80}\bapproval\b)/i
/** DSH rc.8 gives `[object Object]`, and no code, when the user stops a command in a persistent shell. */
const ABORTED = /tool call aborted$|^Error: \[object Object\]$|^Error: code run failed \(abort/

const JOB_STATUS = /(?:^\(no new output\))?\n\[status: (\w+)(?:, (.*))?\]$/
const JOB_NOTICE =
  /^background job (\S+) \([^]*?\) finished \[status: (\w+)(?:, (.*))?\](?:\. Output:\n([^]*)|\. Read its output|$)/

/** How a command ended, and what it printed. */
export type CommandResult = Pick<Command, 'failure' | 'unfinished' | 'output'>

const withoutLastLine = (text: string, line: RegExp): string =>
  text.slice(0, -END_CHARS) + text.slice(-END_CHARS).replace(line, '')

const withoutNotes = (result: string): string =>
  withoutLastLine(withoutLastLine(result.trimEnd(), OMISSION_NOTE), RESET_NOTE)

const stdoutOf = (output: string): string => output.split('\n[stderr]\n')[0]!.trimEnd()

const onlyPrintsFiles = (script: string): boolean => programsOf(script).length === 0

/** The result of a call that DSH marks as an error. Undefined if the call never ran. */
export function resultOfError(code: string, message: string): CommandResult | undefined {
  if (code === 'TOOL_OUTCOME_UNKNOWN') return { unfinished: 'unknown', output: '' }
  if (code === 'ABORTED' || ABORTED.test(message)) return { unfinished: 'stopped', output: '' }
  if (code === 'CODE_RUN_FAILED') return { failure: 'code run failed', output: message }
  return NEVER_RAN_CODES.includes(code) || REFUSED.test(message) ? undefined : { failure: 'error', output: message }
}

/** Returns the job's id if the command is still running as a background job. */
export function jobStartedBy(result: string): string | undefined {
  const [, started, moved] = IN_BACKGROUND.exec(withoutNotes(result).slice(-END_CHARS)) ?? []
  return started ?? moved
}

/** True of a result from the persistent bash of DSH 0.2, which also reports exit code 0. */
export const reportsEveryExit = (result: string): boolean => FINISHED.test(withoutNotes(result).slice(-END_CHARS))

export function resultOfCommand(script: string, result: string, expectsStatusLine = false): CommandResult {
  if (jobStartedBy(result)) return { unfinished: 'running', output: errorLines(result, false) }
  const text = withoutNotes(result)
  const end = text.slice(-END_CHARS)
  const [, timeout, partialOutput = ''] = PERSISTENT_TIMEOUT.exec(text) ?? []
  if (timeout) return { failure: timeout, output: partialOutput }
  if (STOPPED.test(end)) return { unfinished: 'stopped', output: '' }

  const [statusLine = '', exitCode, cause] = [...end.matchAll(STATUS_LINE)].at(-1) ?? []
  // A status line with other text after it may be DSH's, or the command may have printed it.
  if (!text.endsWith(statusLine)) return { unfinished: 'unknown', output: text }
  // A persistent shell returns early, with no status line, if the command waits for input.
  if (!statusLine && expectsStatusLine) return { unfinished: 'unknown', output: text }
  const output = text.slice(0, text.length - statusLine.length)
  if (!statusLine || exitCode === '0') {
    const printed = printsExitCode(script) ? PRINTED_CODE.exec(stdoutOf(output).slice(-END_CHARS))?.[0] : '0'
    // `npm test | tail` exits with 0 even if tests fail, so its output is kept.
    if (printed === '0' || printed === 'True') return { output: hidesExitCode(script) ? output : '' }
    return printed ? { failure: `exit code: ${printed}`, output } : { unfinished: 'unknown', output }
  }
  if (cause ?? exitCode) return { failure: cause ?? `exit code: ${exitCode}`, output }
  return { unfinished: 'unknown', output }
}

/** Each commit's hash and subject. We find a quiet commit (`-q`) only if the script then shows it, as by `git log`. */
export function commitsMadeBy(script: string, result: string): string[] {
  if (!makesCommit(script)) return []
  const printed = [...result.matchAll(COMMIT_LINE)]
  const shown = /&&\s*git (?:--no-pager )?(?:log|show|rev-parse)/.test(script.slice(script.indexOf('commit')))
  const found = printed.length === 0 && shown ? [SHOWN_COMMIT.exec(result)] : printed
  return found.flatMap((match) => (match ? match[1]! + match[2]! : []))
}

/** What DSH says of a background job. `output` is undefined if the report does not include it. */
interface JobReport {
  id: string
  status: string
  /** For example `exit code: 1; [sandbox: file access denied under read-only mode]`. */
  detail: string
  output?: string | undefined
}

/** Reads a job's status and output from the result of the tool `job_output`. */
export function reportInRead(id: string, result: string): JobReport | undefined {
  const text = withoutNotes(result)
  const [statusLine, status = '', detail = ''] = JOB_STATUS.exec(text.slice(-END_CHARS)) ?? []
  return statusLine ? { id, status, detail, output: text.slice(0, -statusLine.length) } : undefined
}

/** Reads a job's status from DSH's message that the job has ended. Newer DSH versions include a short output. */
export function reportInNotice(notice: string): JobReport | undefined {
  const [, id, status = '', detail = '', output] = JOB_NOTICE.exec(notice) ?? []
  return id ? { id, status, detail, output } : undefined
}

/** Undefined if the job is still running and has printed no error. */
function resultOfJob(script: string, { status, detail, output }: JobReport): CommandResult | undefined {
  const [cause] = detail.split('; ')
  if (cause === 'exit code: 0') {
    if (!hidesExitCode(script) && !printsExitCode(script)) return { output: '' }
    return output === undefined ? { unfinished: 'unknown', output: '' } : resultOfCommand(script, output)
  }
  if (status === 'completed' || status === 'failed')
    return { failure: cause || 'error', output: output || `[status: ${status}, ${detail}]` }
  const errors = onlyPrintsFiles(script) ? [] : errorLines(output ?? '', false)
  // A killed job does not count as failed, because killing is the normal way to stop a server.
  if (status === 'killed') return { unfinished: 'stopped', output: errors }
  return errors.length > 0 ? { unfinished: 'running', output: errors } : undefined
}

/**
 * Adds a command entry for a job report. DSH reports a job's end up to three times, and the model may read the output
 * much later. A repeated report updates the first entry and keeps its time. Otherwise an old failure would seem to
 * follow a later success.
 */
export function recordJobReport({ jobs, entries }: Transcript, report: JobReport, stamp: LogStamp): void {
  const job = Object.hasOwn(jobs, report.id) ? jobs[report.id] : undefined
  if (!job || (job.end && report.output === undefined)) return
  const { text, folder, end } = job
  const result = resultOfJob(text, report)
  if (!result) return
  const command: Command = { ...(end ?? stamp), role: 'command', text, folder, ...result }
  if (end) {
    const first = entries.findLastIndex(
      (entry) => entry.role === 'command' && entry.text === text && entry.at === end.at && entry.seq === end.seq,
    )
    if (first >= 0) entries[first] = command
  } else entries.push(command)
  if (report.status === 'running' || report.status === 'stopping') return
  if (report.output === undefined) job.end = stamp
  else delete jobs[report.id]
}
