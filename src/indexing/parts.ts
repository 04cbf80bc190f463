/**
 * How a document is cut up for the index: into passages, which are ranked and quoted, grouped into parts of
 * similar size, so that a huge session has no more weight in any one row than a small one.
 */
import { type Passage, searchedText } from '../store/rows.ts'
import { boundary, bytes, charsIn, clip } from '../text/budget.ts'
import { errorLines } from '../text/error-lines.ts'
import { exactTerms, termsOf } from '../text/terms.ts'
import { HOUR } from '../text/time.ts'
import { publishable } from '../work/publishable.ts'
import type { ShellCommand } from '../work/transcript.ts'

/** Of a longer message, the two ends are indexed. */
export const MAX_MESSAGE_CHARS = 200_000
const PASSAGE_BYTES = 1200
const COMMAND_BYTES = 1000
const PART_BYTES = 8000
/** A part has no longer silence in it, so a part that spans a day has something said on that day. */
const MAX_GAP_MS = 6 * HOUR

export interface Part {
  /** The number of the message that it starts with; null if it starts inside one. */
  message: number | null
  passages: Passage[]
  /** In bytes. */
  size: number
}

/** Cuts at the end of a sentence or a word where it can. */
function* pieces(text: string): Generator<string> {
  for (let from = 0; from < text.length;) {
    const ahead = text.slice(from, from + 2 * PASSAGE_BYTES)
    let length = bytes(ahead) <= PASSAGE_BYTES ? ahead.length : charsIn(ahead, PASSAGE_BYTES)
    if (length < ahead.length) {
      const cutAfter = (...marks: string[]): number => {
        const cut = Math.max(...marks.map((mark) => ahead.lastIndexOf(mark, length - 1))) + 1
        return cut > length / 2 ? cut : 0
      }
      length = cutAfter('\n', '。', '. ') || cutAfter(' ', '，') || boundary(ahead, length) || length
    }
    yield ahead.slice(0, length).trim()
    from += length
  }
}

/** What was said or written, or a command. Both are raw. */
export type Message = Passage | ShellCommand

export const errorsOf = ({ output, failure }: ShellCommand): string[] =>
  typeof output === 'string' ? errorLines(output, failure !== undefined) : output

/** A command stays one passage with its errors. */
function commandPassage(command: ShellCommand): Passage {
  const { at, text, failure, running } = command
  const errors = errorsOf(command)
  const shown = clip(publishable(text, 2 * COMMAND_BYTES), COMMAND_BYTES)
  return { at, role: 'command', text: shown, failure, running, errors: errors.length > 0 ? errors : undefined }
}

function* passagesOf(message: Message): Generator<Passage> {
  if (!('role' in message)) return yield commandPassage(message)
  for (const text of pieces(publishable(message.text, MAX_MESSAGE_CHARS)))
    yield { at: message.at, role: message.role, text }
}

/** Redacted. The same messages always give the same parts. */
export function* partsOf(messages: readonly Message[]): Generator<Part> {
  let part: Part | undefined
  for (const [number, message] of messages.entries()) {
    let first = true
    for (const passage of passagesOf(message)) {
      const size = bytes(searchedText(passage))
      if (!part || part.size + size > PART_BYTES || Math.abs(passage.at - part.passages.at(-1)!.at) > MAX_GAP_MS) {
        if (part) yield part
        part = { message: first ? number : null, passages: [], size: 0 }
      }
      part.passages.push(passage)
      part.size += size
      first = false
    }
  }
  if (part) yield part
}

/** With a space on both sides of each term, so that ranking can count by `indexOf`. */
export const termLinesOf = ({ passages }: Part): string[] =>
  passages.map(searchedText).map((text) => ` ${[...termsOf(text), ...exactTerms(text)].join(' ')} `)
