/** What a call of DSH's shell tools ran, and how it ended. Checked against the four shell tools of DSH 0.1.0-rc.8. */
import { type Fields, fieldsOf, parseJson } from '../platform/fields.ts'
import type { OpenCall, ShellCommand } from '../sessions/transcript.ts'
import { statementsOf } from '../text/shell.ts'
import { textOf } from './prompts.ts'

const SHELLS = new Set<unknown>(['bash', 'pwsh'])
/** A failed command is no error to DSH: its result only ends in one of these. */
const MARKER =
  /(?:^|\n)\[(exit code: -?[1-9]\d*|timed out after \d+ms|(?:shell )?killed by signal: \w+|shell exited: code [1-9]\d*)\]\s*$/
const MARKER_CHARS = 80
/** In `npm test | tail`, the exit code is not the test's. */
const HIDES_EXIT_CODE = /[|;\n]/
/** What these print is the text of files, whatever errors it speaks of. */
const PRINTS_FILES =
  /^\s*(?:$|(?:cd|echo|ls|cat(?! ?>)|head|tail|sed(?! -i)|awk|[er]?grep|rg|git (?:diff|log|show|grep|status)|Get-Content|Select-String|type)\b)/i

/** Undefined for a call of another tool. Its arguments are JSON text, or in code mode an object. */
export function shellCallOf({ name, arguments: raw }: Fields): OpenCall | undefined {
  if (!SHELLS.has(name)) return undefined
  const { command } = fieldsOf(typeof raw === 'string' ? parseJson(raw) : raw)
  return typeof command === 'string' && /\S/.test(command) ? { command } : undefined
}

export function commandRun(text: string, { content, isError }: Fields): Omit<ShellCommand, 'at'> {
  const result = textOf(content)
  const marker = MARKER.exec(result.slice(-MARKER_CHARS))
  if (marker) return { text, failure: marker[1], output: result.slice(0, -marker[0].length) }
  if (isError) return { text, failure: 'error', output: result }
  const mayHaveFailed = HIDES_EXIT_CODE.test(text) && !statementsOf(text).every((each) => PRINTS_FILES.test(each))
  return { text, output: mayHaveFailed ? result : '' }
}
