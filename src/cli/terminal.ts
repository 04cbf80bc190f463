/** Standard input and output. Nothing printed can carry a stored control character to the terminal. */
import { once } from 'node:events'
import type { Command } from 'commander'
import { textOf } from '../files/read.ts'
import { FILES } from '../messages/files.ts'
import { HELP } from '../messages/help.ts'
import { library } from '../platform/libraries.ts'
import { encodingOf, withLf } from '../text/decode.ts'
import type { Language } from '../text/language.ts'
import { printable } from '../text/quote.ts'

const coloured = (): boolean => process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb'

/** Waits while the reader is behind, so that a long result is not held in memory. */
export async function write(text: string): Promise<void> {
  showStatus('')
  if (!process.stdout.write(text)) await once(process.stdout, 'drain')
}

export const say = (text: string, style?: 'bold'): Promise<void> =>
  write(style && coloured() ? `\x1b[1m${printable(text)}\x1b[22m\n` : `${printable(text)}\n`)

let status = ''

/** Replaces the line of progress on stderr. Only a terminal gets one. */
export function showStatus(text: string): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb' || text === status) return
  status = text
  process.stderr.write(`\r\x1b[K${text}`)
}

export function warn(text: string): void {
  showStatus('')
  console.error(printable(text))
}

/** JSON.stringify leaves DEL, the C1 controls and the direction overrides as they are. */
export const json = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )

/** `check` is given the size so far, and throws once that is too much. */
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
  const text = textOf(data, FILES.standardInput)
  if (encodingOf(data) === 'gb18030') warn(FILES.readAsGbk[language])
  return withLf(text)
}

export const wholeNumber =
  (max: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max) return Number(text)
    throw new (library('commander').InvalidArgumentError)(HELP.needsNumber(max))
  }
