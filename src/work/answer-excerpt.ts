/** Ranks an answer's sentences by what a next chat needs: a question or a warning, the lead, and then how it closed. */
import { bytes } from '../text/budget.ts'
import { type Excerpt, excerptOf } from '../text/excerpt.ts'
import { type Sentence, sentencesOf } from '../text/prose.ts'
import {
  ABOUT_GIT,
  asksForDecision,
  asksLeaveToAct,
  CODE_MARKS,
  EMPTY_LABEL,
  FILLER_CLAUSE,
  isAboutList,
  isAlternative,
  isCauseOrFix,
  isFiller,
  isNextStep,
  isOffer,
  isOptional,
  isQuestion,
  isRecommendation,
  isUnfinished,
  isWarning,
  JUST_DONE,
  withoutOffer,
} from './sentence-kinds.ts'

/** A lead as short as "Done." takes the next sentence with it. */
const SHORT_LEAD_BYTES = 16
/** A question further from the end than this many sentences was rhetorical, or has its answer below it. */
const QUESTION_REACH = 6
/** How many sentences may stand between a list and a question about it. */
const LIST_REACH = 2
const MAX_OPTIONS = 3
const MAX_WARNINGS = 3
const MAX_UNFINISHED = 3
const MAX_PLEASANTRY_CHARS = 240

/** All offers count once one is taken up. After a turn that only looked, one to act is what the work waits on. */
export type KeptOffers = 'all' | 'to act' | 'none'

const isOpen = (each: Sentence): boolean =>
  isWarning(each) || isUnfinished(each) || isNextStep(each) || isQuestion(each.text) || isAlternative(each)

/** A table's rows, and what looks like one, stay only if they say what is open, or the answer has nothing else. */
function usefulSentences(answer: string, offers: KeptOffers = 'none'): Sentence[] {
  const isKept = (text: string): boolean => offers === 'all' || (offers === 'to act' && asksLeaveToAct(text))
  const all = sentencesOf(answer.replace(FILLER_CLAUSE, ''), EMPTY_LABEL)
    .map((sentence) => (isKept(sentence.text) ? sentence : { ...sentence, text: withoutOffer(sentence.text) }))
    .filter(({ text }) => !isFiller(text))
  const prose = all.filter((each) => (each.kind !== 'row' && !CODE_MARKS.test(each.text)) || isOpen(each))
  return prose.length > 0 ? prose : all
}

/** False for "You're welcome! Anything else?". */
export const isSubstantial = (answer: string): boolean =>
  answer.length > MAX_PLEASANTRY_CHARS || usefulSentences(answer).length > 0

/** The places of the first items of the list that a question refers to. */
function listAskedAbout(sentences: readonly Sentence[], question = 0): number[] {
  const end = sentences.slice(0, question).findLastIndex(({ kind }) => kind === 'item') + 1
  if (end === 0 || question - end > LIST_REACH || !sentences.slice(end, question + 1).some(isAboutList)) return []
  const { under } = sentences[end - 1]!
  const start = sentences.slice(0, end).findLastIndex((each) => each.kind !== 'item' || each.under !== under) + 1
  return [...sentences.keys()].slice(start, Math.min(end, start + MAX_OPTIONS))
}

/** `afterword` is the answer to a routine chore that followed: only its lead and its warnings are wanted. */
export function answerExcerpt(answer: string, afterword: string, maxBytes: number, offers?: KeptOffers): Excerpt {
  const after = usefulSentences(afterword).filter(({ text }) => !JUST_DONE.test(text))
  const main = usefulSentences(answer, offers).filter(
    ({ text }) => !(ABOUT_GIT.test(text) && /commit|push|提交|推送/i.test(afterword)),
  )
  const sentences = [...main, ...after]
  const texts = sentences.map(({ text }) => text)
  const forwards = [...texts.keys()]
  const where = (test: (sentence: Sentence) => boolean): number[] =>
    forwards.filter((place) => test(sentences[place]!)).reverse()
  const leadAt = (place: number, end: number): number[] =>
    forwards.slice(place, Math.min(end, place + (bytes(texts[place] ?? '') <= SHORT_LEAD_BYTES ? 2 : 1)))

  const questions = where(({ text }) => isQuestion(text) || isOffer(text)).filter(
    (place) => sentences.slice(place).filter(({ kind }) => kind === 'prose').length <= QUESTION_REACH,
  )
  const warnings = where(isWarning).slice(0, MAX_WARNINGS)
  const next = where(isNextStep).slice(0, 1)
  const alternatives = where(isAlternative).reverse()
  const choice = [
    ...where(isRecommendation).slice(0, 1),
    ...(alternatives.length > 0 ? alternatives : listAskedAbout(sentences, questions[0])),
  ]
  const leads = [...leadAt(main.length, texts.length), ...leadAt(0, main.length)]
  const keys = [
    ...questions.slice(0, 1),
    ...warnings.slice(0, 1),
    ...leads,
    ...(questions.length > 0 ? choice : []),
    ...where(isCauseOrFix).slice(0, 2).reverse(),
    ...questions.slice(0, 2),
    ...warnings,
    ...next,
    ...where(isUnfinished).reverse().slice(0, MAX_UNFINISHED),
  ]

  // The details of a list are worth less than the prose after it.
  const closing = forwards.slice(sentences.findLastIndex(({ kind }) => kind !== 'prose') + 1).reverse()
  const options = [...questions.slice(0, 1), ...next].flatMap((place) => forwards.slice(place + 1, place + 4))
  const rest = [...options, ...closing, ...forwards].filter((place) => !isOptional(sentences[place]!))
  return { ...excerptOf(texts, keys, [...rest, ...forwards], maxBytes), closing: closing.length }
}

const endsInDecision = (sentences: readonly Sentence[]): boolean =>
  sentences.slice(-2).some(({ text }) => asksForDecision(text))

/** Whether it ends by asking the user something that the work waits on. */
export const awaitsReply = (answer: string): boolean => endsInDecision(usefulSentences(answer))

export const leavesSomethingOpen = (answer: string, offers: KeptOffers): boolean =>
  usefulSentences(answer, offers).some((each) => isOpen(each) || isOffer(each.text))

/** Whether it names a cause, or waits for a decision. */
export function beginsWork(answer: string): boolean {
  const sentences = usefulSentences(answer)
  return endsInDecision(sentences) || sentences.some(isCauseOrFix)
}
