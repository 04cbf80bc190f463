/** Turns the facts of a `Work`, such as its plan and its open todos, into lines to quote. */
import type { PointerText } from '../messages/pointer.ts'
import { bytes, clipWords } from '../text/budget.ts'
import { plainText } from '../text/prose.ts'
import { oneLine } from '../text/quote.ts'
import { listLine, type QuotedLine, textLine } from '../text/quoted-lines.ts'
import type { Work } from './account.ts'
import { errorsOf } from './commands.ts'
import { toolOf } from './done.ts'
import type { Failure } from './open-facts.ts'
import { planLines, quotedTogether } from './plan-line.ts'

const ITEM_BYTES = 160
const ERROR_BYTES = 200
const PASSED_BYTES = 60
const PATH_BYTES = 48

const shortCommand = (text: string): string => clipWords(oneLine(text.replaceAll(' 2>&1', '')), PASSED_BYTES)

function failureText(failure: Failure, words: PointerText): string {
  // The first error line may come from a test that passed. So we also quote the line that says the whole run failed.
  const errors = errorsOf(failure)
  const telling = errors.map((line) => clipWords(line, ERROR_BYTES / errors.length)).join(' … ') || failure.failure
  const [before, ...more] = failure.earlier
  const earlier = before ? words.alsoFailed(shortCommand(before), more.length) : ''
  return `${clipWords(oneLine(failure.text), ITEM_BYTES)}${telling ? ` → ${telling}` : ''}${earlier}`
}

/** A failure is always quoted with the edits and commands after it. Later requests and commands lower its score. */
export function failureLines(failure: Failure, words: PointerText): QuotedLine[] {
  const { result, text, folder, ranSince, filesEditedSince, hasToolPassedElsewhere, laterRequests } = failure
  const ran = ranSince.map((later) => {
    const isFolderNamed = later.folder !== '.' || (folder !== '.' && later.text === text)
    return words.ran(shortCommand(later.text), isFolderNamed ? shortPath(later.folder) : '', later.result === 'passed')
  })
  if (hasToolPassedElsewhere) ran.push(words.passedElsewhere(shortCommand(toolOf(text))))
  const worth = (ran.length === 0 ? 4 : result === 'failed' ? 2 : 0.6) / (1 + laterRequests.length / 2)
  const label = words.failure(laterRequests.length, folder === '.' ? '' : shortPath(folder))
  const since = textLine(words.sinceFailure, words.editedAndRan(filesEditedSince, [...new Set(ran)]), worth)
  return quotedTogether(textLine(label, failureText(failure, words), worth), since)
}

function todosLine({ todos, todosAge }: Work, words: PointerText): QuotedLine {
  const items = todos.map((todo) => clipWords(plainText(todo), ITEM_BYTES))
  return listLine(words.todos(todosAge.laterRequests.length), items, '; ', 2.5 / (1 + todosAge.editingRequests / 2))
}

export function factLines(work: Work, words: PointerText, room: number): QuotedLine[] {
  const { goal, plan, question = '', failure, unknownOutcome, deliverables, turns } = work
  const objective = clipWords(plainText(goal?.text ?? ''), ITEM_BYTES)
  const isJustAsked = goal?.text === turns.at(-1)!.prompt.text
  const isBlocked = goal?.blockedBy !== undefined
  const unknown = clipWords(oneLine(unknownOutcome?.text ?? ''), ITEM_BYTES)
  return [
    textLine('', work.isClosed ? words.closed : '', 4),
    textLine(
      words.goal(goal?.laterRequests.length ?? 0),
      isBlocked ? words.blockedGoal(objective, goal.blockedBy!) : isJustAsked ? '' : objective,
      3 / (1 + (goal?.editingRequests ?? 0) / 2),
    ),
    ...(plan ? planLines(plan, words, room) : []),
    todosLine(work, words),
    listLine(words.deliverables, deliverables.map(oneLine), ', ', 2),
    ...(failure ? failureLines(failure, words) : []),
    textLine(words.unknownOutcome, unknownOutcome?.unfinished === 'running' ? words.inBackground(unknown) : unknown, 2),
    textLine(words.question, clipWords(oneLine(question), 3 * ITEM_BYTES), 4),
  ]
}

const shortPath = (path: string): string =>
  oneLine(bytes(path) > PATH_BYTES && path.split('/').length > 3 ? `…/${path.split('/').slice(-2).join('/')}` : path)

export const filesLine = ({ files }: Work, words: PointerText): QuotedLine =>
  listLine(words.files, files.map(shortPath), ', ', 0.9)
