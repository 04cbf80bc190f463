/**
 * Splits prompts and answers into sentences. Each sentence gets a score, its `worth`, and high scores are quoted first.
 * A sentence scores higher if its turn is recent or matches the new prompt, if it is near the start or the end of its
 * message, and if it contains words of the new prompt.
 */
import { bytes, clipWords } from '../text/budget.ts'
import { plainText, type Sentence, sentencesOf } from '../text/prose.ts'
import type { QuotableSentence } from '../text/quoted-lines.ts'
import { WARNING } from './word-lists.ts'

export const SENTENCE_BYTES = 180
/** The usual size of a prompt that corrects the model. A shorter prompt, such as "/commit", does not matter later. */
const CORRECTION_BYTES = { least: 10, most: 200 }
/** In any prompt but the first, a sentence shorter than this is often only a heading or a line of pasted code. */
const STUB_BYTES = 40
/** A prompt or an answer of up to this size is quoted whole or not at all, because its end may contradict its start. */
export const SHORT_MESSAGE_BYTES = 300
/** Only this many sentences from each end of a text can be quoted, so that a long pasted list takes little time. */
export const QUOTABLE_ENDS = 40
/** A sentence scores at least this share of the previous one's score, so that quoted sentences tend to be adjacent. */
const RUN_SHARE = 0.6
/** These scores are above those of ordinary sentences. The last prompt and answer may be cut, but are never omitted. */
export const WORTH = { lastExchange: 10, closing: 9, itemStart: 8, pickedItem: 7, firstRequest: 2 }
/** Matches a question, or a detail: a file, an identifier, a number, or a Latin word in Chinese text. */
const DETAIL = /[?？]|[a-z][._/(-][a-z]|[a-z][A-Z]|\d\d|^(?=.*\p{sc=Han}).*[a-z]{3}/u
/** A sentence with no detail says little if it is shorter than this. */
const THIN_BYTES = 90
/** Matches a sentence of one word, such as "Done." or 完美！ */
const FILLER = /^(?:[a-z]{1,10}|\p{sc=Han}{1,3})[^\p{L}\p{N}]*$/iu

/** What makes the sentences of one turn worth quoting. */
export interface TurnWeight {
  /** How many requests came after this turn. It is Infinity for a turn from a chat outside the quoted chain. */
  back: number
  /** How well the turn matches the new prompt, from 0 to 1. */
  relevance: number
  /** People state their rules in the `first` request, and when they interrupt the model. */
  promptKind?: 'first' | 'interruption' | undefined
  /** A first request or a last answer of up to this many bytes is quoted whole. */
  wholeUpTo: number
  /** Returns how much of the new prompt's terms the sentence contains, from 0 to 1. */
  shareOf(sentence: string): number
}

export const LAST_TURN: TurnWeight = { back: 0, relevance: 0, wholeUpTo: 0, shareOf: () => 0 }

/** Scores a sentence. `fromStart` is 0 for the first sentence of a message, and `fromEnd` is 0 for the last. */
type Worth = (fromStart: number, fromEnd: number, text: string) => number

export function scored(sentences: readonly Sentence[], worth: Worth): QuotableSentence[] {
  const alone = sentences.map(({ text }, place) => (text ? worth(place, sentences.length - 1 - place, text) : 0))
  return sentences.map(({ text, under }, place) => ({
    text: clipWords(text, SENTENCE_BYTES),
    under,
    worth: alone[place]! && Math.max(alone[place]!, RUN_SHARE * (alone[place - 1] ?? 0)),
  }))
}

/** Splits a text into scored sentences, called pieces. A text of up to `wholeUpTo` bytes stays one piece. */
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
  const worth: Worth = (i, j, text) => {
    const place = Math.max(1 / (1 + (isFirst ? 0.5 : 1) * i), 0.7 / (1 + j))
    return ofTurn * (!isFirst && bytes(text) < STUB_BYTES ? 0.5 : 1) * (place + 0.3 * shareOf(text))
  }
  const pieces = piecesOf(prompt, worth, isFirst ? wholeUpTo : SHORT_MESSAGE_BYTES)
  // A prompt may be only an image, or lie in a stretch of the log that was not read.
  if (pieces.length === 0) return [{ text: '…', worth: 0 }]
  if (isFirst) pieces.reduce((best, next) => (next.worth > best.worth ? next : best)).worth = WORTH.firstRequest
  return pieces
}

/** Scores an answer's sentences. `wasAsked` means that the prompt was a question, so even one word ("No.") matters. */
export function answerWorth({ back, relevance, shareOf }: TurnWeight, wasAsked = false): Worth {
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
  const wholeUpTo = Math.min(SHORT_MESSAGE_BYTES, weight.back === 0 ? weight.wholeUpTo : Infinity)
  return piecesOf(answer, answerWorth(weight, wasAsked), wholeUpTo)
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
