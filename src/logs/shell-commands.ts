/** How a shell command or a background job ended. Checked against DSH 0.1.0-rc.8, and upstream's source up to 0.2.3. */
import { errorLines } from '../text/error-lines.ts'
import { hidesExitCode, programsOf } from '../text/shell.ts'
import type { Command, Transcript } from '../work/transcript.ts'

/** A failed command is no error to DSH: its result only ends in one of these. */
const FAILED =
  /(?:^|\n)\[(exit code: -?[1-9]\d*|timed out after \d+ms|(?:shell )?killed by signal: \w+|shell exited: code [1-9]\d*)\]\s*$/
const STOPPED = /^\[stopped: .*\]\n\[killed by signal/m
const NEVER_RAN = /^(?:Error: )?(?:the user rejected|tool call aborted before|.{0,80}\bapproval\b)/i
const IN_BACKGROUND = /^started background job (\S+)$|^\[still running after \d+ms; moved to background job (\S+)\]/m
/** DSH's own lines stand this near the end of a result. */
const MARKER_CHARS = 600
/** What a read of a job's output ends in. */
const JOB_STATUS = /(?:^\(no new output\))?\n\[status: (\w+)(?:, ([^\]\n]*))?\]\s*$/
const JOB_NOTICE = /^background job (\S+) \([^]*?\) finished \[status: (\w+)(?:, ([^\]\n]*))?\](?:\. Output:\n([^]*))?/

export type Run = Omit<Command, 'at' | 'role'>
type Jobs = Transcript['jobs']

const onlyPrintsFiles = (text: string): boolean => programsOf(text).length === 0

const withoutFailure = (text: string, output: string): Run => ({
  text,
  output: hidesExitCode(text) && !onlyPrintsFiles(text) ? output : '',
})

/** Undefined if it was refused, or never started. One that goes into the background is put in `jobs`. */
export function commandRun(text: string, result: string, errorCode: string | undefined, jobs: Jobs): Run | undefined {
  const end = result.slice(-MARKER_CHARS)
  if (errorCode === 'ABORTED_BEFORE_DISPATCH' || (errorCode && NEVER_RAN.test(result))) return undefined
  if (errorCode === 'ABORTED' || STOPPED.test(end) || (errorCode && result.endsWith('tool call aborted')))
    return { text, unfinished: 'stopped', output: '' }
  const failed = FAILED.exec(end)
  if (failed) return { text, failure: failed[1], output: result.slice(0, -failed[0].length) }
  if (errorCode) return { text, failure: 'error', output: result }
  const [, started, moved = started] = IN_BACKGROUND.exec(end) ?? []
  if (moved === undefined) return withoutFailure(text, result)
  jobs[moved] = text
  return { text, unfinished: 'running', output: errorLines(result, false) }
}

/** Undefined unless there is an exit code or an error. A job that was killed has not failed: that is how servers end. */
function jobRun(text: string, status: string, detail: string, output: string): Run | undefined {
  if (detail === 'exit code: 0') return withoutFailure(text, output)
  if (status === 'completed' || status === 'failed') return { text, failure: detail || 'error', output }
  const errors = onlyPrintsFiles(text) ? [] : errorLines(output, false)
  return errors.length > 0 ? { text, unfinished: 'running', output: errors } : undefined
}

/** From the result of `job_output`. */
export function jobRead(job: string, result: string, jobs: Jobs): Run | undefined {
  const text = jobs[job]
  const [ending, status = '', detail = ''] = JOB_STATUS.exec(result.slice(-MARKER_CHARS)) ?? []
  if (typeof text !== 'string' || ending === undefined) return undefined
  if (status !== 'running' && status !== 'stopping') delete jobs[job]
  return jobRun(text, status, detail, result.slice(0, -ending.length))
}

/** From the notice of a job's end. Newer hosts put a short output in it, and the model then never reads that. */
export function jobNotice(notice: string, jobs: Jobs): Run | undefined {
  const [, job = '', status = '', detail = '', output] = JOB_NOTICE.exec(notice) ?? []
  const text = jobs[job]
  if (typeof text !== 'string') return undefined
  if (output !== undefined) delete jobs[job]
  return jobRun(text, status, detail, output ?? '')
}
