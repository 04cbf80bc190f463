/** Numbers the turns of a chain of chats, and lists them so that a reader can ask for one. */
import { POINTER_TEXT } from '../messages/pointer.ts'
import { SEARCH } from '../messages/search.ts'
import type { IndexedPart, Passage, StoredDocument } from '../store/rows.ts'
import { bytes, clip, clipWords } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { oneLine } from '../text/quote.ts'
import { shortId } from '../work/ids.ts'
import { answerLine } from '../work/outcome.ts'
import type { SpokenEntry } from '../work/transcript.ts'
import { answerOf, type Turn, turnsOf } from '../work/turns.ts'
import { storedMessages } from './stored-turns.ts'

const TITLE_BYTES = 100
export const OUTLINE_TURNS = 16
/** A long outline still lists this many of the first turns, because they say what the work is for. */
const FIRST_TURNS = 2
const LINE_BYTES = 80

export interface DocumentWithParts {
  document: StoredDocument
  parts: readonly IndexedPart[]
}

export interface NumberedTurn extends Turn {
  number: number
  chat: DocumentWithParts
  /** All messages up to the next prompt. A chat's first turn also includes any messages before the first prompt. */
  messages: Passage[]
}

/** `chats` are oldest first. The first turn of the first chat is number 1. */
export function numberedTurns(chats: readonly DocumentWithParts[]): NumberedTurn[] {
  let number = 0
  return chats.flatMap((chat) => {
    const messages = storedMessages(chat.parts) as SpokenEntry[]
    let end = 0
    return turnsOf(messages).map((turn, index, turns) => {
      const [start, next] = [end, turns[index + 1]]
      end = next ? messages.indexOf(next.prompt, start) : messages.length
      return { ...turn, number: ++number, chat, messages: messages.slice(start, end) }
    })
  })
}

export const chatName = ({ id, title }: { id: string; title: string }, language: Language): string =>
  `${shortId(id)} ${POINTER_TEXT[language].title(clip(oneLine(title), TITLE_BYTES))}`

/** A short prompt, such as "yes", says little. So the rest of its line shows the answer. */
function turnLine(turn: NumberedTurn): string {
  const asked = clipWords(oneLine(turn.prompt.text), LINE_BYTES)
  const answer = bytes(asked) < LINE_BYTES / 3 && answerLine(answerOf(turn) ?? '', LINE_BYTES - bytes(asked))
  return `> ${turn.number}. ${asked}${answer ? ` → ${answer}` : ''}`
}

/** Lists the turns. If there are many, it lists the first ones and those nearest to the turn `around`. */
export function outlineOf(turns: readonly NumberedTurn[], around: number, language: Language): string[] {
  const distance = ({ number }: NumberedTurn): number => (number <= FIRST_TURNS ? 0 : Math.abs(number - around))
  const nearest = turns.toSorted((a, b) => distance(a) - distance(b)).slice(0, OUTLINE_TURNS)
  const lines = nearest
    .sort((a, b) => a.number - b.number)
    .flatMap((turn, index) => {
      const before = nearest[index - 1]
      const startsChat = turn.chat !== before?.chat && turns[0]!.chat !== turns.at(-1)!.chat
      return [
        before && before.number + 1 < turn.number && '…',
        startsChat && `${SEARCH.kinds.session[language]} ${shortId(turn.chat.document.id)}`,
        turnLine(turn),
      ].flatMap((line) => line || [])
    })
  return [SEARCH.outline(turns.length)[language], ...lines, ...(nearest.at(-1) === turns.at(-1) ? [] : ['…'])]
}
