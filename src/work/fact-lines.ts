/** Turns the facts of a `Work`, such as its plan and its open todos, into lines to quote. */
import type { PointerText } from '../messages/pointer.ts'
import { bytes, clipWords } from '../text/budget.ts'
import { plainText } from '../text/prose.ts'
import { oneLine } from '../text/quote.ts'
import { listLine, type QuotedLine, textLine } from '../text/quoted-lines.ts'
import type { Work } from './account.ts'
import { errorsOf } from './commands.ts'
import { planLine } from './plan-line.ts'
import type { Command } from './transcript.ts'

const ITEM_BYTES = 160
const PATH_BYTES = 48

export function failureText(command: Command): string {
  const [telling = command.failure ?? ''] = errorsOf(command)
  return `${clipWords(oneLine(command.text), ITEM_BYTES)} → ${clipWords(telling, ITEM_BYTES)}`
}

export function todosLine({ todos, todosLag }: Pick<Work, 'todos' | 'todosLag'>, words: PointerText): QuotedLine {
  const items = todos.map((todo) => clipWords(plainText(todo), ITEM_BYTES))
  return listLine(todosLag ? words.laggingTodos : words.todos, items, '; ', 2.5)
}

export function factLines(work: Work, words: PointerText, room: number): QuotedLine[] {
  const { goal, plan, question = '', failure, unknownOutcome, deliverables, turns } = work
  const objective = clipWords(plainText(goal?.text ?? ''), ITEM_BYTES)
  const isJustAsked = goal?.text === turns.at(-1)!.prompt.text
  const isBlocked = goal?.blockedBy !== undefined
  const unknown = clipWords(oneLine(unknownOutcome?.text ?? ''), ITEM_BYTES)
  return [
    textLine(words.goal, isBlocked ? words.blockedGoal(objective, goal.blockedBy!) : isJustAsked ? '' : objective, 3),
    ...(plan ? [planLine(plan, words, room)] : []),
    todosLine(work, words),
    listLine(words.deliverables, deliverables.map(oneLine), ', ', 2),
    textLine(words.failure, failure ? failureText(failure) : '', 4),
    textLine(words.unknownOutcome, unknownOutcome?.unfinished === 'running' ? words.inBackground(unknown) : unknown, 2),
    textLine(words.question, clipWords(oneLine(question), 3 * ITEM_BYTES), 4),
  ]
}

const shortPath = (path: string): string =>
  oneLine(bytes(path) > PATH_BYTES && path.split('/').length > 3 ? `…/${path.split('/').slice(-2).join('/')}` : path)

export const filesLine = ({ files }: Work, words: PointerText): QuotedLine =>
  listLine(words.files, files.map(shortPath), ', ', 0.9)
