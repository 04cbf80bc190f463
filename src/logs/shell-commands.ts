/** What a call of DSH's shell tools ran, and how it ended. Checked against the four shell tools and `job_output` of DSH 0.1.0-rc.8. */
import { type Fields, fieldsOf, parseJson } from '../platform/fields.ts'
import { errorLines } from '../text/error-lines.ts'
import { programsOf } from '../text/shell.ts'
import type { OpenCall, ShellCommand, Transcript } from '../work/transcript.ts'
import { textOf } from './prompts.ts'

const SHELLS = new Set<unknown>(['bash', 'pwsh'])
/** A failed command is no error to DSH: its result only ends in one of these. */
const MARKER =
  /(?:^|\n)\[(exit code: -?[1-9]\d*|timed out after \d+ms|(?:shell )?killed by signal: \w+|shell exited: code [1-9]\d*)\]\s*$/
const MARKER_CHARS = 80
const JOB_STARTED = /^started background job (\S+)$/
/** What a read of a job's output ends in. */
const JOB_STATUS = /(?:^\(no new output\))?\n\[status: (\w+)(?:, ([^\]\n]*))?\]\s*$/
/** In `npm test | tail`, the exit code is not the test's. */
const HIDES_EXIT_CODE = /[|;\n]/

type Run = Omit<ShellCommand, 'at'>
type Jobs = Transcript['jobs']

/** Undefined for a call of another tool, or about another kind of job. Its arguments are JSON text, or in code mode an object. */
export function shellCallOf({ name, arguments: raw }: Fields, jobs: Jobs): OpenCall | undefined {
  if (!SHELLS.has(name) && name !== 'job_output') return undefined
  const { command, job_id: job } = fieldsOf(typeof raw === 'string' ? parseJson(raw) : raw)
  if (typeof job === 'string' && name === 'job_output')
    return jobs.has(job) ? { command: jobs.get(job), job } : undefined
  return typeof command === 'string' && /\S/.test(command) ? { command } : undefined
}

const onlyPrintsFiles = (text: string): boolean => programsOf(text).length === 0

const withoutFailure = (text: string, output: string): Run => ({
  text,
  output: HIDES_EXIT_CODE.test(text) && !onlyPrintsFiles(text) ? output : '',
})

/** A job that is started goes into `jobs`. */
export function commandRun(text: string, { content, isError }: Fields, jobs: Jobs): Run {
  const result = textOf(content)
  const marker = MARKER.exec(result.slice(-MARKER_CHARS))
  if (marker) return { text, failure: marker[1], output: result.slice(0, -marker[0].length) }
  if (isError) return { text, failure: 'error', output: result }
  const job = JOB_STARTED.exec(result)?.[1]
  if (job === undefined) return withoutFailure(text, result)
  jobs.set(job, text)
  return { text, running: true, output: '' }
}

/** Undefined unless the read shows an exit code or an error. A job that was killed has not failed: that is how servers end. */
export function jobRun(job: string, { content }: Fields, jobs: Jobs): Run | undefined {
  const [text, result] = [jobs.get(job), textOf(content)]
  const [ending, status, detail = ''] = JOB_STATUS.exec(result.slice(-MARKER_CHARS)) ?? []
  if (text === undefined || ending === undefined) return undefined
  const output = result.slice(0, -ending.length)
  if (status !== 'running' && status !== 'stopping') jobs.delete(job)
  if (detail === 'exit code: 0') return withoutFailure(text, output)
  if (status === 'completed' || status === 'failed') return { text, failure: detail || 'error', output }
  const errors = onlyPrintsFiles(text) ? [] : errorLines(output, false)
  return errors.length > 0 ? { text, running: true, output: errors } : undefined
}
