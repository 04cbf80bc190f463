/**
 * Turns prompts and answers into lines to quote. Each sentence gets a score, its `worth`, and high scores are quoted
 * first. A sentence scores higher in a recent or matching turn, near an end of its message, and if it has words of the
 * new prompt.
 */
import type { PointerText } from '../messages/pointer.ts'
import { bytes, clipWords } from '../text/budget.ts'
import type { AnswerPart } from '../text/closing.ts'
import { plainText, type Sentence, sentencesOf } from '../text/prose.ts'
import type { QuotableSentence, QuotedLine } from '../text/quoted-lines.ts'
import { isRequest, type Turn } from './turns.ts'
import { WARNING } from './word-lists.ts'

const SENTENCE_BYTES = 180
/** The usual size of a correction. A shorter prompt, such as "/commit", says nothing that lasts. */
const CORRECTION_BYTES = { least: 16, most: 80 }
/** An answer of up to this size is quoted whole or not at all, because its end may contradict its start. */
const SHORT_ANSWER_BYTES = 300
/** Only this many sentences from each end of a text can be quoted, so that a long pasted list takes little time. */
const QUOTABLE_ENDS = 40
/** A sentence is worth at least this share of the one before it, so that runs of sentences are preferred to gaps. */
const RUN_SHARE = 0.6
/** These scores are above those of ordinary sentences. The last exchange is never left out, only cut. */
export const WORTH = { lastExchange: 10, closing: 9, itemStart: 8, pickedItem: 7, firstRequest: 2 }
/** A closing paragraph is kept whole up to about this size. */
const CLOSING_BYTES = 400
/** The starts of a closing list's items share `list` bytes. Each gets between `least` and `most`. */
const ITEM_BYTES = { list: 500, least: 48, most: 250 }

/** Matches a question, or a detail: a file, an identifier, a number, or a Latin word in Chinese text. */
const DETAIL = /[?？]|[a-z][._/(-][a-z]|[a-z][A-Z]|\d\d|^(?=.*\p{sc=Han}).*[a-z]{3}/u
/** A sentence with no detail says little if it is shorter than this. */
const THIN_BYTES = 90
/** Matches a sentence of one word, such as "Done." or 完美！ */
const FILLER = /^(?:[a-z]{1,10}|\p{sc=Han}{1,3})[^\p{L}\p{N}]*$/iu

/** What makes the sentences of one turn worth quoting. */
export interface TurnWeight {
  /** How many requests came after this turn. It is Infinity for a turn of another work. */
  back: number
  /** How well the turn matches the new prompt, from 0 to 1. */
  relevance: number
  /** People state their rules in the `first` request, and when they interrupt the model. */
  promptKind?: 'first' | 'interruption' | undefined
  /** A first request or a last answer of up to this many bytes is quoted whole. */
  wholeUpTo: number
  /** How much of the new prompt a sentence has, from 0 to 1. */
  shareOf(sentence: string): number
}

export const LAST_TURN: TurnWeight = { back: 0, relevance: 0, wholeUpTo: 0, shareOf: () => 0 }

/** Scores a sentence. `fromStart` is 0 for the first sentence of a message, and `fromEnd` is 0 for the last. */
type Worth = (fromStart: number, fromEnd: number, text: string) => number

function scored(sentences: readonly Sentence[], worth: Worth): QuotableSentence[] {
  const alone = sentences.map(({ text }, place) => (text ? worth(place, sentences.length - 1 - place, text) : 0))
  return sentences.map(({ text, under }, place) => ({
    text: clipWords(text, SENTENCE_BYTES),
    under,
    worth: alone[place]! && Math.max(alone[place]!, RUN_SHARE * (alone[place - 1] ?? 0)),
  }))
}

/** A text of up to `wholeUpTo` bytes becomes one piece. */
export function piecesOf(markdown: string, worth: Worth, wholeUpTo = 0): QuotableSentence[] {
  const sentences = sentencesOf(markdown, QUOTABLE_ENDS)
  const pieces = scored(sentences, worth)
  const isShort =
    sentences.length > 0 && sentences.reduce((sum, { text }) => sum + (bytes(text) || Infinity) + 1, 0) <= wholeUpTo
  return isShort ? [{ text: plainText(markdown), worth: Math.max(...pieces.map((each) => each.worth)) }] : pieces
}

export function promptPieces(prompt: string, weight: TurnWeight): QuotableSentence[] {
  const { back, relevance, promptKind, wholeUpTo, shareOf } = weight
  const isFirst = promptKind === 'first'
  // No words reliably mark a correction such as "no, not that package". But it is short, or it interrupts the model.
  const isShort = back < Infinity && bytes(prompt) <= CORRECTION_BYTES.most
  const mayCorrect = bytes(prompt) >= CORRECTION_BYTES.least && (isShort || promptKind === 'interruption')
  const ofTurn = 0.7 * (Math.max(1 / (1 + 0.55 * back), isFirst ? 0.6 : mayCorrect ? 0.8 : 0) + relevance)
  const worth: Worth = (i, j, text) =>
    ofTurn * (Math.max(1 / (1 + (isFirst ? 0.5 : 1) * i), 0.7 / (1 + j)) + 0.3 * shareOf(text))
  const pieces = piecesOf(prompt, worth, isFirst ? wholeUpTo : 0)
  // A prompt may be only an image, or lie in a stretch of the log that was not read.
  if (pieces.length === 0) return [{ text: '…', worth: 0 }]
  if (isFirst && pieces.length === 1) pieces[0]!.worth = WORTH.firstRequest
  return pieces
}

/** In the answer to a question, even one word such as "No." says something. */
function answerWorth({ back, relevance, shareOf }: TurnWeight, wasAsked = false): Worth {
  const ofTurn = relevance + 1 / (1 + 0.8 * back)
  const closing = back === 0 ? 0.9 : 0.3
  return (i, j, text) => {
    const warns = WARNING.test(text)
    const isFiller = FILLER.test(text) && !(wasAsked && i === 0 && !/[!！]/.test(text))
    const substance = warns || DETAIL.test(text) ? 1 : isFiller ? 0 : bytes(text) < THIN_BYTES ? 0.5 : 1
    const place = Math.max(1 / (1 + 0.35 * i), closing / (1 + 0.7 * j), warns ? 0.8 : 0)
    return ofTurn * substance * (place + shareOf(text))
  }
}

export function answerPieces(answer: string, weight: TurnWeight, wasAsked = false): QuotableSentence[] {
  const wholeUpTo = Math.min(SHORT_ANSWER_BYTES, weight.back === 0 ? weight.wholeUpTo : Infinity)
  return piecesOf(answer, answerWorth(weight, wasAsked), wholeUpTo)
}

/** The pieces of an answer that the new prompt replies to. Its closing question and list come before all the rest. */
function repliedToPieces(parts: readonly AnswerPart[], weight: TurnWeight): QuotableSentence[] {
  const share = Math.floor(ITEM_BYTES.list / parts.filter(({ role }) => role === 'item').length)
  const itemBytes = Math.max(ITEM_BYTES.least, Math.min(ITEM_BYTES.most, share))
  const sentences: (Sentence | QuotableSentence)[] = []
  let leadIn = ''
  for (const { markdown, role } of parts) {
    const own: typeof sentences = sentencesOf(markdown, QUOTABLE_ENDS, role === 'leadIn').map(({ text, under }) => ({
      text,
      under: under && { ...under, start: sentences.length + under.start },
    }))
    if (own.length === 0) continue
    if (role === 'item') own[0] = { text: leadIn + clipWords(own[0]!.text, itemBytes), worth: WORTH.itemStart }
    if (role === 'picked' || role === 'named')
      own.splice(0, Infinity, { text: leadIn + plainText(markdown), worth: WORTH.pickedItem, mayBeCut: true })
    // A line that ends in a colon says nothing without the first item, so it goes with that item.
    leadIn = role === 'leadIn' && /[:：] ?$/.test(own.at(-1)!.text) ? own.pop()!.text : ''
    // The question or the offer is at the end of its paragraph, so a long paragraph is kept from its end.
    let left = role === 'closing' || role === 'leadIn' ? CLOSING_BYTES : 0
    for (let place = own.length - 1; left > 0 && own[place]; left -= bytes(own[place--]!.text))
      own[place] = { ...own[place]!, text: clipWords(own[place]!.text, CLOSING_BYTES), worth: WORTH.closing }
    sentences.push(...own)
  }
  const ordinary = scored(sentences, answerWorth(weight))
  return sentences.map((sentence, place) => ('worth' in sentence ? sentence : ordinary[place]!))
}

/** `repliedTo` is the turn's last answer in parts. It is given if the new prompt may be a reply to that answer. */
export function linesOfTurn(
  turn: Turn,
  weight: TurnWeight,
  words: PointerText,
  repliedTo?: readonly AnswerPart[],
): QuotedLine[] {
  const { prompt, replies, answers, afterword, end } = turn
  const { back, relevance } = weight
  const ending = back > 0 && end ? words.endings[end.ending] : ''
  // A bare "continue" is quoted only to show that it got no full answer, or to start a turn of another work.
  const asked: QuotedLine | undefined =
    isRequest(turn) || (answers.length === 0 && back === 0) || ending || back === Infinity
      ? { label: words.user(ending), pieces: promptPieces(prompt.text, weight), leavesGap: true }
      : undefined
  const piecesOfAnswer = (text: string, later: number): QuotableSentence[] =>
    repliedTo && later === 0 && bytes(text) > SHORT_ANSWER_BYTES
      ? repliedToPieces(repliedTo, weight)
      : answerPieces(text, { ...weight, back: back + Math.max(0, later) }, /[?？吗嗎]/.test(prompt.text))
  const lines: QuotedLine[] = [
    ...(asked ? [asked] : []),
    ...replies.map(({ role, text }) => ({
      label: role === 'reply' ? words.reply : words.feedback,
      pieces: piecesOf(text, (i) => (1.5 / (1 + 0.15 * back) + relevance) / (1 + 0.3 * i), SENTENCE_BYTES),
      needs: asked,
    })),
    ...answers.concat(afterword ?? []).map(({ text }, index) => ({
      label: words.assistant,
      pieces: piecesOfAnswer(text, answers.length - 1 - index),
      needs: asked,
      leavesGap: true,
    })),
  ]
  return lines.filter(({ pieces }) => pieces.length > 0)
}

/**
 * Cuts the sentence with the highest `worth` to `maxBytes`, and raises its worth by `bonus`. If room is short, it is cut
 * further and not left out.
 */
export function withBestShortened(
  pieces: readonly QuotableSentence[],
  maxBytes = Infinity,
  bonus = Number.MIN_VALUE,
): QuotableSentence[] {
  const best = pieces.toSorted((a, b) => b.worth - a.worth)[0]
  return pieces.map((piece) =>
    piece === best
      ? { ...piece, text: clipWords(piece.text, maxBytes), mayBeCut: true, worth: piece.worth + bonus }
      : piece,
  )
}
