/** Finds the note in the agent's answer. The option `--write` asks the agent to write it between two marker lines. */
import { MARKERS } from '../messages/agent-note.ts'

const { startLine, endLine, endAfterText, flags } = MARKERS
/**
 * Matches one note. A second start marker may be the note's own heading, so it is kept as text. An end marker that
 * follows other text on its line may only be mentioned, so it counts only if no later end marker is alone on a line.
 */
const MARKED = new RegExp(`${startLine}(?:([^]*?)${endLine}|([^]*?)${endAfterText})`, flags)

/** Returns the last note in the answer, because a model may correct itself. */
export const markedNoteIn = (answer: string): string | undefined =>
  Array.from(answer.matchAll(MARKED), ([, note, other]) => (note ?? other!).trim()).findLast(Boolean)
