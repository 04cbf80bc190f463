/** Finds the note that the agent wrote between two markers, when `--write` asked it for one. */
import { NOTE_END, NOTE_START } from '../messages/agent-note.ts'

/** The first marker must start a line, and the second must end one. A marker inside a sentence is only a mention. */
const MARKED = new RegExp(`^ *${NOTE_START}((?:(?!^ *${NOTE_START})[^])*?)${NOTE_END}[ \\t]*$`, 'gm')

/** Returns the last note in the answer, because a model may correct itself. */
export const markedNoteIn = (answer: string): string | undefined =>
  Array.from(answer.matchAll(MARKED), ([, note]) => note!.trim()).findLast(Boolean)
