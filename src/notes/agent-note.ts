/** Finds the note that the agent wrote between two markers, when `--write` asked it for one. */
import { MARKERS } from '../messages/agent-note.ts'

const { startLine, endLine, endAfterText, flags } = MARKERS
/**
 * A second start marker may be a heading, so it is part of the note. An end marker after other text may be a mention,
 * so it counts only if none follows on a line of its own.
 */
const MARKED = new RegExp(`${startLine}(?:([^]*?)${endLine}|([^]*?)${endAfterText})`, flags)

/** Returns the last note in the answer, because a model may correct itself. */
export const markedNoteIn = (answer: string): string | undefined =>
  Array.from(answer.matchAll(MARKED), ([, note, other]) => (note ?? other!).trim()).findLast(Boolean)
