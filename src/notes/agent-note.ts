/** Finds the note that the agent wrote between two markers, when `--write` asked it for one. */
import { NOTE_END, NOTE_START } from '../messages/agent-note.ts'
import type { Phrase } from '../messages/phrase.ts'

/** A marker is a line of its own, in either language and with any emphasis. Inside a sentence it is only a mention. */
const markerLine = ({ en, zh }: Phrase): string => `^[ #*_]*(?:${en}|${zh})[ \\t*_.:。：]*$`
const [START, END] = [NOTE_START, NOTE_END].map(markerLine)
const MARKED = new RegExp(`${START}((?:(?!${START})[^])*?)${END}`, 'gim')

/** Returns the last note in the answer, because a model may correct itself. */
export const markedNoteIn = (answer: string): string | undefined =>
  Array.from(answer.matchAll(MARKED), ([, note]) => note!.trim()).findLast(Boolean)
