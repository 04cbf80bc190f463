/** Converts one turn into lines to quote: its prompt, the user's replies to the model, and the model's answers. */
import type { PointerText } from '../messages/pointer.ts'
import { bytes, clipWords, divideBudget } from '../text/budget.ts'
import type { AnswerPart } from '../text/closing.ts'
import { plainText, type Sentence, sentencesOf } from '../text/prose.ts'
import type { QuotableSentence, QuotedLine } from '../text/quoted-lines.ts'
import {
  answerPieces,
  answerWorth,
  piecesOf,
  promptPieces,
  QUOTABLE_ENDS,
  scored,
  SENTENCE_BYTES,
  SHORT_MESSAGE_BYTES,
  type TurnWeight,
  WORTH,
} from './sentence-scores.ts'
import { isRequest, type Turn } from './turns.ts'

/** A closing paragraph is kept whole up to about this size. */
const CLOSING_BYTES = 400
/** When an answer ends with a list, the first sentences of its items share `list` bytes: `least` to `most` each. */
const ITEM_BYTES = { list: 500, least: 48, most: 250 }

/** Scores the sentences of an answer that the new prompt replies to. Its closing question and list score highest. */
function repliedToPieces(parts: readonly AnswerPart[], weight: TurnWeight): QuotableSentence[] {
  const items = parts.filter(({ role }) => role === 'item')
  const starts = items.map(({ markdown }) => sentencesOf(markdown, QUOTABLE_ENDS)[0]?.text ?? '')
  const shares = divideBudget(
    starts.map((start) => ({ need: Math.min(ITEM_BYTES.most, bytes(start)), weight: 1 })),
    ITEM_BYTES.list,
  )
  const itemBytes = Math.max(ITEM_BYTES.least, ...shares)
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
    // A line such as "Two options:" says nothing alone, so it is joined to the first item of the list.
    leadIn = role === 'leadIn' && /[:：] ?$/.test(own.at(-1)!.text) ? own.pop()!.text : ''
    // The model asks its question or makes its offer at the end of a paragraph, so we keep the end of a long one.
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
  // A prompt that only says "continue" is quoted only if it got no full answer, or if its turn is from another chain.
  const asked: QuotedLine | undefined =
    isRequest(turn) || (answers.length === 0 && back === 0) || ending || back === Infinity
      ? { label: words.user(ending), pieces: promptPieces(prompt.text, weight), leavesGap: true }
      : undefined
  const piecesOfAnswer = (text: string, later: number): QuotableSentence[] =>
    repliedTo && later === 0 && bytes(text) > SHORT_MESSAGE_BYTES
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
