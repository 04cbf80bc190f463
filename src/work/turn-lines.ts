/**
 * Turns prompts and answers into lines to quote. Each sentence gets a score, its `worth`, and high scores are quoted
 * first. A sentence scores higher in a recent turn, and near the start or the end of its message.
 */
import type { PointerText } from '../messages/pointer.ts'
import { bytes, clipWords } from '../text/budget.ts'
import { plainText, sentencesOf } from '../text/prose.ts'
import type { QuotableSentence, QuotedLine } from '../text/quoted-lines.ts'
import type { Work } from './account.ts'
import { RECENT_TURNS, type Turn } from './turns.ts'
import { WARNING } from './word-lists.ts'

const SENTENCE_BYTES = 180
/** An answer of up to this size is quoted whole or not at all, because its end may contradict its start. */
const SHORT_ANSWER_BYTES = 300
/** Only this many sentences from each end of a text can be quoted, so that a long pasted list takes little time. */
const QUOTABLE_ENDS = 40
/** The score of a first request that fits whole. It is the highest, because people state their rules there. */
const FIRST_REQUEST_WORTH = 2

/** Scores a sentence. `fromStart` is 0 for the first sentence of a message, and `fromEnd` is 0 for the last. */
type Worth = (fromStart: number, fromEnd: number, text: string) => number

function piecesOf(markdown: string, worth: Worth, wholeUpTo = 0): QuotableSentence[] {
  const sentences = sentencesOf(markdown, QUOTABLE_ENDS)
  const pieces: QuotableSentence[] = sentences.map(({ text, under }, place) => ({
    text: clipWords(text, SENTENCE_BYTES),
    under,
    worth: worth(place, sentences.length - 1 - place, text),
  }))
  const isShort =
    sentences.length > 0 && sentences.reduce((sum, { text }) => sum + (bytes(text) || Infinity) + 1, 0) <= wholeUpTo
  return isShort ? [{ text: plainText(markdown), worth: Math.max(...pieces.map((each) => each.worth)) }] : pieces
}

export function promptPieces(prompt: string, back: number, isFirst = false, room = 0): QuotableSentence[] {
  const weight = Math.max(1 / (1 + 0.55 * back), isFirst ? 0.6 : 0)
  const worth: Worth = (i, j) => weight * Math.max(1 / (1 + (isFirst ? 0.5 : 1) * i), 0.7 / (1 + j))
  const pieces = piecesOf(prompt, worth, isFirst ? room : 0)
  // A prompt may be only an image, or lie in a stretch of the log that was not read.
  if (pieces.length === 0) return [{ text: '…', worth: 0 }]
  if (isFirst && pieces.length === 1) pieces[0]!.worth = FIRST_REQUEST_WORTH
  return pieces
}

export function answerPieces(answer: string, back: number, room: number): QuotableSentence[] {
  const closing = back === 0 ? 0.9 : 0.3
  const worth: Worth = (i, j, text) =>
    Math.max(1 / (1 + 0.35 * i), closing / (1 + 0.7 * j), WARNING.test(text) ? 0.8 : 0) / (1 + 1.1 * back)
  return piecesOf(answer, worth, back === 0 ? Math.min(SHORT_ANSWER_BYTES, room) : SHORT_ANSWER_BYTES)
}

/** `back` counts turns from the end, and is 0 for the last. A text of up to `room` bytes may be quoted whole. */
function linesOfTurn(turn: Turn, work: Work, back: number, words: PointerText, room: number): QuotedLine[] {
  const { prompt, replies, answers, afterword, end } = turn
  const ending = back > 0 && end ? words.endings[end.ending] : ''
  const asked: QuotedLine = {
    label: words.user(ending),
    pieces: promptPieces(prompt.text, back, turn === work.firstRequest, room),
    leavesGap: true,
  }
  const lines = [
    asked,
    ...replies.map(({ role, text }) => ({
      label: role === 'reply' ? words.reply : words.feedback,
      pieces: piecesOf(text, (i) => 1.5 / (1 + 0.15 * back) / (1 + 0.3 * i), SENTENCE_BYTES),
      needs: asked,
    })),
    ...answers.concat(afterword ?? []).map(({ text }, index) => ({
      label: words.assistant,
      pieces: answerPieces(text, back + Math.max(0, answers.length - 1 - index), room),
      needs: asked,
      leavesGap: true,
    })),
  ]
  return lines.filter(({ pieces }) => pieces.length > 0)
}

/**
 * Returns the lines of the first request and of the recent turns, but not of the last turn. With `onlyFirst`, it
 * returns just the first request. That is used when a summary describes the other turns.
 */
export function earlierLines(work: Work, words: PointerText, room: number, onlyFirst: boolean): QuotedLine[] {
  const gap: QuotedLine = { label: '', pieces: [], leavesGap: true }
  const start = work.firstRequest ? work.turns.indexOf(work.firstRequest) : 0
  const turns = work.turns.slice(start, -1)
  return turns.flatMap((turn, index) => {
    const back = turns.length - index
    if (onlyFirst) return index === 0 ? [linesOfTurn(turn, work, back, words, room)[0]!, gap] : []
    if (index > 0 && back >= RECENT_TURNS) return back === RECENT_TURNS ? gap : []
    return linesOfTurn(turn, work, back, words, room)
  })
}

/** Cuts the sentence with the highest `worth` to `maxBytes`. If room is short, it is cut further and not left out. */
export function withBestShortened(pieces: readonly QuotableSentence[], maxBytes = Infinity): QuotableSentence[] {
  const best = pieces.toSorted((a, b) => b.worth - a.worth)[0]
  return pieces.map((piece) =>
    piece === best ? { ...piece, text: clipWords(piece.text, maxBytes), mayBeCut: true } : piece,
  )
}

/** The lines of the last turn. The prompt is cut so that there is always room for the answer. */
export function lastLines(work: Work, words: PointerText, room: number): QuotedLine[] {
  const lines = linesOfTurn(work.turns.at(-1)!, work, 0, words, room)
  for (const [index, line] of lines.entries())
    line.pieces = withBestShortened(line.pieces, index === 0 && lines.length > 1 ? Math.floor(room) : Infinity)
  return lines
}
