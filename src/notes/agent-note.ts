/** The note in the agent's answer to `--write`. */
import { NOTE_END, NOTE_START } from '../messages/agent-note.ts'

/** One marker starts a line and the other ends one. Inside a sentence they are only being talked about. */
const MARKED = new RegExp(`^ *${NOTE_START}((?:(?!^ *${NOTE_START})[^])*?)${NOTE_END}[ \\t]*$`, 'gm')

/** The last, since a model may correct itself. */
export const noteIn = (answer: string): string | undefined =>
  Array.from(answer.matchAll(MARKED), ([, note]) => note!.trim()).findLast(Boolean)
