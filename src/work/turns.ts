/** Groups entries into turns, so that an answer is always shown with its own prompt. */
import { type Language, languageOf } from '../text/language.ts'
import { writesFiles } from '../text/shell.ts'
import { type Entry, type EntryOf, hasRole, type SpokenEntry } from './transcript.ts'
import { isAssent } from './word-lists.ts'

/** How many of the latest turns can be quoted. */
export const RECENT_TURNS = 12

export interface Turn {
  prompt: SpokenEntry
  /** The user's replies to the model's questions, and their feedback on plans. */
  replies: SpokenEntry[]
  /** The last answer. If a job, a goal or a subagent made the model answer again, the previous answer comes first. */
  answers: SpokenEntry[]
  /** The model's reply to DSH's message "a subagent has ended". It often says nothing new, so it is not an answer. */
  afterword?: SpokenEntry | undefined
  calls: Entry[]
  /** The turn's first change to a file, by a file tool or in the shell. */
  edit?: Entry
  /** How the turn ended. Undefined if the next prompt came while it was running. */
  end?: EntryOf<'end'> | undefined
}

/** True of a change to a file, whether a file tool or a shell command made it. */
export const isEdit = (entry: Entry): boolean =>
  entry.role === 'file' || (entry.role === 'command' && !entry.failure && writesFiles(entry.text))

export function turnsOf(entries: readonly Entry[]): Turn[] {
  const turns: Turn[] = []
  for (const entry of entries) {
    const turn = turns.at(-1)
    if (entry.role === 'user') turns.push({ prompt: entry, replies: [], answers: [], calls: [] })
    else if (!turn) continue
    else if (entry.role === 'reply' || (entry.role === 'feedback' && entry.text)) turn.replies.push(entry)
    else if (entry.role === 'call') turn.calls.push(entry)
    else if (isEdit(entry)) turn.edit ??= entry
    else if (entry.role === 'end') turn.end = entry
    else if (entry.role === 'afterword') turn.afterword = entry
    else if (entry.role === 'assistant') {
      // Text between tool calls is replaced by the model's next text. An answer that ended a turn is kept.
      turn.answers = [...(turn.end ? turn.answers.slice(-1) : turn.answers.slice(0, -1)), entry]
      turn.end = turn.afterword = undefined
    }
  }
  return turns
}

/**
 * Returns the text of a turn's last answer, or undefined if it has none. The model may have spoken once more, after DSH
 * told it that a subagent had ended. That text is appended.
 */
export const answerOf = ({ answers, afterword }: Turn): string | undefined =>
  [answers.at(-1), afterword].flatMap((message) => message?.text ?? []).join('\n\n') || undefined

/** True if two sources, such as a digest and the index, describe the same turn. Either may have cut a long prompt. */
export const isSameTurn = ({ prompt: a }: Turn, { prompt: b }: Turn): boolean =>
  a.at === b.at && a.text.trim().slice(0, 12) === b.text.trim().slice(0, 12)

export const isRequest = ({ prompt }: Turn): boolean => !isAssent(prompt.text)

/** The language of the last prompt whose language is clear. It is clear for 继续, but not for "ok" or a file name. */
export function languageOfChat(entries: readonly Entry[]): Language | undefined {
  const prompt = entries
    .filter(hasRole('user'))
    .findLast(({ text, onlyAttachments }) => !onlyAttachments && (!isAssent(text) || languageOf(text) === 'zh'))
  return prompt && languageOf(prompt.text)
}
