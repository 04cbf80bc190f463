/** Standard input and output. Stored text is cleaned, so that its control characters never reach the terminal. */
import { once } from 'node:events'
import type { Command } from 'commander'
import { decodeFile } from '../files/read.ts'
import { FILES } from '../messages/files.ts'
import { HELP } from '../messages/help.ts'
import { library } from '../platform/libraries.ts'
import { encodingOf, withLf } from '../text/decode.ts'
import type { Language } from '../text/language.ts'
import { printable } from '../text/quote.ts'

const coloured = (): boolean => process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb'

/** Writes to stdout. It waits if the reading program is slow, so that a long result does not pile up in memory. */
export async function write(text: string): Promise<void> {
  showStatus('')
  if (!process.stdout.write(text)) await once(process.stdout, 'drain')
}

export const say = (text: string, style?: 'bold'): Promise<void> =>
  write(style && coloured() ? `\x1b[1m${printable(text)}\x1b[22m\n` : `${printable(text)}\n`)

let status = ''

/** Replaces the progress line on stderr. It does nothing unless stderr is a terminal. */
export function showStatus(text: string): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb' || text === status) return
  status = text
  process.stderr.write(`\r\x1b[K${text}`)
}

export function warn(text: string): void {
  showStatus('')
  console.error(printable(text))
}

/** JSON that is safe to print. `JSON.stringify` alone does not escape DEL, C1 controls or text direction overrides. */
export const json = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )

/** Reads standard input as text. `check` is called with the size so far, and should throw if that is too large. */
export async function readInput(
  command: Command,
  what: string,
  language: Language,
  check: (size: number) => void,
): Promise<string> {
  if (process.stdin.isTTY) command.error(HELP.needsPipe(what))
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    check((size += chunk.length))
    chunks.push(chunk)
  }
  const data = Buffer.concat(chunks)
  const text = decodeFile(data, FILES.standardInput)
  if (encodingOf(data) === 'gb18030') warn(FILES.readAsGbk[language])
  return withLf(text)
}

export const wholeNumber =
  (max: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max) return Number(text)
    throw new (library('commander').InvalidArgumentError)(HELP.needsNumber(max))
  }
