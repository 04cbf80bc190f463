/**
 * Turns prompts and answers into lines to quote. Each sentence gets a score, its `worth`, and high scores are quoted
 * first. A sentence scores higher in a recent or matching turn, near an end of its message, and if it has the new
 * prompt's words.
 */
import type { PointerText } from '../messages/pointer.ts'
import { bytes, clipWords } from '../text/budget.ts'
import type { AnswerPart } from '../text/closing.ts'
import { plainText, type Sentence, sentencesOf } from '../text/prose.ts'
import type { QuotableSentence, QuotedLine } from '../text/quoted-lines.ts'
import { isRequest, type Turn } from './turns.ts'
import { WARNING } from './word-lists.ts'
const P = (k: string, d: number): number => (globalThis as any).P?.[k] ?? d

const SENTENCE_BYTES = 180
/** An answer of up to this size is quoted whole or not at all, because its end may contradict its start. */
const SHORT_ANSWER_BYTES = 300

/** Scores a sentence. `fromStart` is 0 for the first sentence of a message, and `fromEnd` is 0 for the last. */
type Worth = (fromStart: number, fromEnd: number, text: string) => number

const scored = (sentences: readonly Sentence[], worth: Worth): QuotableSentence[] => {
  const pieces = sentences.map(({ text, under }, place) => ({
    text: clipWords(text, P('sent', SENTENCE_BYTES)),
    under,
    worth: worth(place, sentences.length - 1 - place, text),
  }))
  return pieces.map((piece, place) => ({...piece, worth: piece.worth && Math.max(piece.worth, P('next', 0) * (pieces[place - 1]?.worth ?? 0))}))
}

export function piecesOf(markdown: string, worth: Worth, wholeUpTo = 0): QuotableSentence[] {
  const sentences = sentencesOf(markdown, P('ends', 40))
  const pieces = scored(sentences, worth)
  const isShort =
    sentences.length > 0 && sentences.reduce((sum, { text }) => sum + (bytes(text) || Infinity) + 1, 0) <= wholeUpTo
  return isShort ? [{ text: plainText(markdown), worth: Math.max(...pieces.map((each) => each.worth)) }] : pieces
}

export interface TurnWeight {
  back: number
  relevance: number
  isFirst: boolean
  wholeUpTo: number
  shareOf(text: string): number
}

const LAST: TurnWeight = { back: 0, relevance: 0, isFirst: false, wholeUpTo: 0, shareOf: () => 0 }

export function promptPieces(prompt: string, weight: Partial<TurnWeight> = {}): QuotableSentence[] {
  const { back, relevance, isFirst, wholeUpTo, shareOf } = { ...LAST, ...weight }
  const byPosition = P('pp', 1) * Math.max(1 / (1 + P('pd', 0.55) * back), isFirst ? 0.6 : 0)
  const worth: Worth = (i, j, text) => (byPosition + P('pr', 0.5) * relevance) * (Math.max(1 / (1 + (isFirst ? 0.5 : 1) * i), 0.7 / (1 + j)) + P('pshare', 0.3) * shareOf(text))
  const pieces = piecesOf(prompt, worth, isFirst ? wholeUpTo : 0)
  // A prompt may be only an image, or lie in a stretch of the log that was not read.
  if (pieces.length === 0) return [{ text: '…', worth: 0 }]
  if (isFirst && pieces.length === 1) pieces[0]!.worth = P('first', 2)
  return pieces
}

function answerWorth({ back, relevance, shareOf }: TurnWeight): Worth {
  const weight = P('rel', 1) * relevance + 1 / (1 + P('ad', 1.1) * back)
  const closing = back === 0 ? 0.9 : P('close', 0.3)
  return (i, j, text) => {
    const place = Math.max(1 / (1 + P('id', 0.35) * i), closing / (1 + 0.7 * j), WARNING.test(text) ? 0.8 : 0)
    return weight * (place + P('share', 0.6) * shareOf(text)) * (bytes(text) < P('tiny', 30) ? P('tinyF', 0.4) : 1)
  }
}

export function answerPieces(answer: string, weight: Partial<TurnWeight>): QuotableSentence[] {
  const all = { ...LAST, ...weight }
  return piecesOf(answer, answerWorth(all), all.back === 0 ? Math.min(SHORT_ANSWER_BYTES, all.wholeUpTo) : SHORT_ANSWER_BYTES)
}

function answeredPieces(parts: readonly AnswerPart[], weight: TurnWeight): QuotableSentence[] {
  const itemBytes = Math.max(48, Math.min(P('itemMax', 120), Math.floor(P('list', 500) / parts.filter(({ role }) => role === 'item').length)))
  const sentences: (Sentence & { worth?: number; mayBeCut?: boolean })[] = []
  for (const { markdown, role } of parts) {
    const before = sentences.length
    const own = sentencesOf(markdown, P('ends', 40)).map(({ text, under }) => ({ text, under: under && { ...under, start: before + under.start } }))
    if (own.length === 0) continue
    if (role === 'body') sentences.push(...own)
    else if (role === 'item') sentences.push({ text: clipWords(own[0]!.text, itemBytes), worth: P('item', 2.2) }, ...own.slice(1))
    else sentences.push({ text: plainText(markdown), worth: role === 'picked' ? 2.1 : P('closing', 2.3), mayBeCut: true })
  }
  return scored(sentences, answerWorth(weight)).map((piece, place) => ({ ...piece, ...(sentences[place]!.worth && sentences[place]) }))
}

export function linesOfTurn(turn: Turn, weight: TurnWeight, words: PointerText, answered?: readonly AnswerPart[]): QuotedLine[] {
  const { prompt, replies, answers, afterword, end } = turn
  const { back } = weight
  const ending = back > 0 && end ? words.endings[end.ending] : ''
  const asked: QuotedLine = { label: words.user(ending), pieces: promptPieces(prompt.text, weight), leavesGap: true }
  const isAsked = isRequest(turn) || answers.length === 0 || ending !== ''
  const lines = [
    ...(isAsked ? [asked] : []),
    ...replies.map(({ role, text }) => ({
      label: role === 'reply' ? words.reply : words.feedback,
      pieces: piecesOf(text, (i) => (1.5 / (1 + 0.15 * back) + weight.relevance) / (1 + 0.3 * i), SENTENCE_BYTES),
      needs: isAsked ? asked : undefined,
    })),
    ...answers.concat(afterword ?? []).map(({ text }, index) => ({
      label: words.assistant,
      pieces: answered && index === answers.length - 1 && bytes(text) > SHORT_ANSWER_BYTES ? answeredPieces(answered, weight) : answerPieces(text, { ...weight, back: back + Math.max(0, answers.length - 1 - index) }),
      needs: isAsked ? asked : undefined,
      leavesGap: true,
    })),
  ]
  return lines.filter(({ pieces }) => pieces.length > 0)
}

/** Cuts the sentence with the highest `worth` to `maxBytes`. If room is short, it is cut further and not left out. */
export function withBestShortened(pieces: readonly QuotableSentence[], maxBytes = Infinity, worth = 0): QuotableSentence[] {
  const best = pieces.toSorted((a, b) => b.worth - a.worth)[0]
  return pieces.map((piece) =>
    piece === best ? { ...piece, text: clipWords(piece.text, maxBytes), mayBeCut: true, worth: worth + piece.worth } : piece,
  )
}
