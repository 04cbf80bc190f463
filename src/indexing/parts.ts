/**
 * Cuts a document up for the index. A passage is what search ranks and quotes. Passages are grouped into parts of
 * similar size, and each part is one row of the index. So a huge session has no advantage over a small one.
 */
import { FIRST_COMMAND_SEQ, type Passage, searchedText } from '../store/rows.ts'
import { bytes, clip } from '../text/budget.ts'
import { passagesIn } from '../text/passages.ts'
import { exactTerms, termsOf } from '../text/terms.ts'
import { HOUR } from '../text/time.ts'
import { errorsOf } from '../work/commands.ts'
import { publishable } from '../work/publishable.ts'
import type { Command } from '../work/transcript.ts'

/** If a message is longer than this, only its start and its end are indexed. */
export const MAX_MESSAGE_CHARS = 200_000
const COMMAND_BYTES = 1000
const PART_BYTES = 8000
/** A pause longer than this starts a new part. So a part's time range never includes a whole day with no message. */
const MAX_GAP_MS = 6 * HOUR

/** Gives a part its number in the document. `count` is how many parts of the same kind come before it. */
export const SEQ_OF = {
  text: (count: number): number => count,
  commands: (count: number): number => FIRST_COMMAND_SEQ + count,
  labels: (count: number): number => -1 - count,
}

interface Part {
  passages: Passage[]
  /** The size of the passages' text, in bytes. */
  size: number
}

/** A piece of text or a command, not yet redacted. */
export type Indexable = Passage | Command

/** A command and its error lines stay together in one passage. */
function commandPassage(command: Command): Passage {
  const { at, text, failure, unfinished } = command
  const errors = errorsOf(command)
  const shown = clip(publishable(text, 2 * COMMAND_BYTES), COMMAND_BYTES)
  return { at, role: 'command', text: shown, failure, unfinished, errors: errors.length > 0 ? errors : undefined }
}

/** Caches the redacted passages. An open chat is indexed again after every turn, and redacting is the slow part. */
const redacted = new WeakMap<Indexable, Passage[]>()

function passagesOf(item: Indexable): Passage[] {
  const { at, role } = item
  if (!redacted.has(item))
    redacted.set(
      item,
      'output' in item
        ? [commandPassage(item)]
        : Array.from(passagesIn(publishable(item.text, MAX_MESSAGE_CHARS)), (text, index) => ({
            at,
            role,
            text,
            continues: index > 0 || undefined,
          })),
    )
  return redacted.get(item)!
}

/** The parts are redacted. The same items always give the same parts, so an unchanged part need not be stored again. */
export function* partsOf(items: readonly Indexable[]): Generator<Part> {
  let part: Part | undefined
  for (const passage of items.values().flatMap(passagesOf)) {
    const size = bytes(searchedText(passage))
    if (!part || part.size + size > PART_BYTES || Math.abs(passage.at - part.passages.at(-1)!.at) > MAX_GAP_MS) {
      if (part) yield part
      part = { passages: [], size: 0 }
    }
    part.passages.push(passage)
    part.size += size
  }
  if (part) yield part
}

/** One line of terms for each passage. Each term has a space on both sides, so that ranking can find it with `indexOf`. */
export const termLinesOf = ({ passages }: Part): string[] =>
  passages.map(searchedText).map((text) => ` ${[...termsOf(text), ...exactTerms(text)].join(' ')} `)
