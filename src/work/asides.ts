/** Sessions too slight to take the place of real work. */
import { beginsWork } from './answer-excerpt.ts'
import type { Aside } from './digest-type.ts'
import { isShortQuestion, kindOf } from './prompt-kinds.ts'
import { messageText } from './publishable.ts'
import type { Transcript } from './transcript.ts'

const MAX_PROMPTS = 4
/** A question and one follow-up. */
const MAX_QUESTIONS = 2
/** A question that took more was an investigation. */
const MAX_TOOL_CALLS = 20

/** What the session is, taken alone. Whether it goes on with other work is for `chain.ts` to say. */
export function asideOf({ said, dropped, unread, files, openTodos, goal, toolCalls }: Transcript): Aside | undefined {
  const prompts = said.filter(({ role }) => role === 'user').map(({ text }) => text)
  const leftSomething = openTodos.length > 0 || [...files.keys()].some((path) => !/changelog/i.test(path))
  const isLong = dropped > 0 || unread || prompts.length > MAX_PROMPTS || said.some(({ role }) => role === 'summary')
  if (leftSomething || isLong || goal || toolCalls > MAX_TOOL_CALLS) return undefined

  const kinds = prompts.map(kindOf)
  const requests = prompts.filter((_, index) => kinds[index] === 'request')
  if (requests.length === 0) return kinds.some((kind) => kind === 'chore' || kind === 'routine') ? 'chore' : 'greeting'
  const onlyAsks = files.size === 0 && requests.length <= MAX_QUESTIONS && requests.every(isShortQuestion)
  const answer = said.findLast(({ role }) => role === 'assistant')
  if (!onlyAsks) return answer ? undefined : 'unanswered'
  return toolCalls > 0 && beginsWork(messageText(answer)) ? undefined : 'question'
}
