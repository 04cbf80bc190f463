/**
 * How a document is cut up for the index: into passages, which are ranked and quoted, grouped into parts of
 * similar size, so that a huge session has no more weight in any one row than a small one.
 */
import { publishable } from '../sessions/publishable.ts'
import type { Passage } from '../store/rows.ts'
import { boundary, bytes, charsIn } from '../text/budget.ts'
import { HOUR } from '../text/time.ts'

/** Of a longer message, the two ends are indexed. */
export const MAX_MESSAGE_CHARS = 200_000
const PASSAGE_BYTES = 1200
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

/** The parts of raw `messages`, redacted. The same messages always give the same parts. */
export function* partsOf(messages: readonly Passage[]): Generator<Part> {
  let part: Part | undefined
  for (let message = 0; message < messages.length; message++) {
    const { at, role, text } = messages[message]!
    let first = true
    for (const piece of pieces(publishable(text, MAX_MESSAGE_CHARS))) {
      if (!part || part.size + bytes(piece) > PART_BYTES || Math.abs(at - part.passages.at(-1)!.at) > MAX_GAP_MS) {
        if (part) yield part
        part = { message: first ? message : null, passages: [], size: 0 }
      }
      part.passages.push({ at, role, text: piece })
      part.size += bytes(piece)
      first = false
    }
  }
  if (part) yield part
}
