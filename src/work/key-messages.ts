/** The only messages that a digest is made from. */
import { isSubstantial } from './answer-excerpt.ts'
import { isGratitude, isShortQuestion, isSideQuestion, kindOf, onlyComplains, type PromptKind } from './prompt-kinds.ts'
import { countWords, subjectOf } from './subject.ts'
import type { Said } from './transcript.ts'

type KeyName =
  | `${'first' | 'last'}${'Prompt' | 'Request'}`
  | `last${'Assent' | 'Chore' | 'Order' | 'Answer' | 'Summary'}`
  | 'opening'
  | 'firstTask'
  | 'requestBefore'
  | 'reply'
  | `${'work' | 'routine'}${'Prompt' | 'Answer'}${'' | 'Before'}`

export type KeyMessages = Record<KeyName, Said | undefined>

const LEANING_CHARS = 100
const LEANS_BACK =
  /^\W*(?:no|but|also|and|or|wait|hold|stop|cancel|undo|revert|actually|ok(?:ay)?|yes|then)\b|\b(?:it|them|th(?:at|ose)|this(?! [a-z])|instead|same|too|again|still)\b|^1[.、) ]|^(?:第[一二三四五\d]|按|就用|选|不对|不是|不行|但|还是|那|也|再|改成|换成|算了|等等|先别|撤销)|它|[这那][个样些]|同样|还是/i

/** What the model did outranks the words: "looks good" can be leave to start, and "by the way, …?" an order. */
function kindByEffect({ text, effect }: Said): PromptKind {
  const kind = kindOf(text)
  if (kind !== 'thanks' || !effect) return kind
  if (isGratitude(text)) return effect === 'changed files' ? 'routine' : kind
  return effect === 'changed files' ? 'assent' : 'routine'
}

const isBesideWork = ({ text, effect }: Said): boolean => effect !== 'changed files' && isSideQuestion(text)

const isPrompt =
  (...kinds: PromptKind[]) =>
  (message: Said): boolean =>
    message.role === 'user' && kinds.includes(kindByEffect(message))

export const isRequest = isPrompt('request')

const hasSubject = ({ text }: Said): boolean => countWords(subjectOf(text)) > 1 && !onlyComplains(text)

/** "Make it blue" means nothing without the request before it. */
export const leansOnEarlier = (request: Said): boolean =>
  request.text.length <= LEANING_CHARS && (LEANS_BACK.test(request.text) || !hasSubject(request))

interface Exchange {
  prompt: Said
  answer: Said
}

/** Thanks, routine chores and side questions only follow the work. What was done is in the last answer before them that says something. */
function lastExchanges(said: readonly Said[]): { work: Exchange | undefined; routine?: Exchange | undefined } {
  let answer: Said | undefined
  let routine: Exchange | undefined
  let greeting: Exchange | undefined
  for (const message of said.toReversed()) {
    if (message.role === 'assistant' && !answer && isSubstantial(message.text)) answer = message
    if (message.role !== 'user' || !answer) continue
    const [exchange, kind] = [{ prompt: message, answer }, kindByEffect(message)]
    if (kind === 'routine') routine ??= exchange
    else if (kind === 'thanks' || kind === 'greeting' || isBesideWork(message)) greeting ??= exchange
    else return { work: exchange, routine }
    answer = undefined
  }
  return { work: routine ?? greeting }
}

export function keyMessages(said: readonly Said[]): KeyMessages {
  const by =
    (wanted: Said['role']) =>
    ({ role }: Said): boolean =>
      role === wanted
  const before = (message: Said | undefined): readonly Said[] => said.slice(0, message ? said.lastIndexOf(message) : 0)
  const lastRequest = said.findLast((each) => isRequest(each) && !isBesideWork(each)) ?? said.findLast(isRequest)
  const { work, routine } = lastExchanges(said)
  const quoted = (routine ?? work)?.answer
  const after = quoted ? said.slice(said.lastIndexOf(quoted)) : []
  const earlier = lastExchanges(before(lastRequest))
  return {
    firstPrompt: said.find(by('user')),
    opening: said.find(isPrompt('request', 'assent', 'chore', 'routine')),
    firstRequest: said.find(isRequest),
    firstTask: said.find((message) => isRequest(message) && !isShortQuestion(message.text)),
    lastPrompt: said.findLast(by('user')),
    lastRequest,
    requestBefore: before(lastRequest).findLast((message) => isRequest(message) && hasSubject(message)),
    reply: after.findLast(isPrompt('assent')) ?? after.find(isPrompt('thanks')),
    lastAssent: said.findLast(isPrompt('assent')),
    lastChore: said.findLast(isPrompt('chore', 'routine')),
    lastOrder: said.findLast(isPrompt('request', 'assent', 'chore')),
    workPrompt: work?.prompt,
    workAnswer: work?.answer,
    routinePrompt: routine?.prompt,
    routineAnswer: routine?.answer,
    workPromptBefore: earlier.work?.prompt,
    workAnswerBefore: earlier.work?.answer,
    routinePromptBefore: earlier.routine?.prompt,
    routineAnswerBefore: earlier.routine?.answer,
    lastAnswer: said.findLast(by('assistant')),
    lastSummary: said.findLast(by('summary')),
  }
}
