/** The second and third tiers: the summary and the last exchange, each within its budget. */
import type { Wording } from '../messages/pointer.ts'
import { bytes } from '../text/budget.ts'
import { type Excerpt, NO_EXCERPT, wholeExcerpt } from '../text/excerpt.ts'
import { shortenPaths } from '../text/prose.ts'
import { excerptLine, listLine, type QuotedLine, quoteLines, textLine } from '../text/quoted-lines.ts'
import type { Work } from './chain.ts'
import type { SectionName } from './digest-type.ts'

const SECTION_WEIGHTS: Record<SectionName, number> = { work: 5, next: 4, pending: 3, request: 2, context: 2, whole: 1 }
/** With the last exchange beside it, what still holds from earlier needs no more than this. */
const LASTING_BYTES = 400
const ORIGIN_BYTES = 200

/** What holds however far the work has gone since: what was asked for, and the critical context. */
function quoteLasting({ summary, inheritedSummary, origin }: Work, words: Wording, budget: number): string {
  const [own, inherited] = [summary?.sections, inheritedSummary?.sections]
  const request = own?.request ?? inherited?.request
  const context = own?.context ?? inherited?.context ?? ''
  const lines = [
    request || !origin
      ? textLine(words.sections.request, request ?? '', 1)
      : excerptLine(words.sections.request, origin, 1),
    textLine(words.sections.context, context, 1),
  ]
  return quoteLines(words.earlier, lines, Math.min(budget, request || context ? LASTING_BYTES : ORIGIN_BYTES))
}

export function quoteSummary(work: Work, words: Wording, budget: number): string {
  const { summary, inheritedSummary } = work
  if (!summary || summary.age === 'outrun') return quoteLasting(work, words, budget)
  const sections = { context: inheritedSummary?.sections.context, ...summary.sections }
  const lines = (Object.keys(SECTION_WEIGHTS) as SectionName[]).map((name) =>
    textLine(words.sections[name], sections[name] ?? '', SECTION_WEIGHTS[name]),
  )
  return quoteLines(summary.age === 'current' ? words.summary : words.passedSummary, lines, budget)
}

export const changedFiles = ({ files }: Work): string[] => files.map(([path]) => shortenPaths(path)).reverse()

/** Whether the session's last turn is going on in some chat. `unknown` if the log is open and nothing tells why. */
export type Running = 'yes' | 'no' | 'unknown'

/** With `afterSummary` only what a current summary lacks: DSH leaves the last answer out of it. */
export function quoteTail(
  work: Work,
  words: Wording,
  budget: number,
  { running, afterSummary }: { running: Running; afterSummary: boolean },
): string {
  const { goal, request, requestBefore, answerBefore, abandoned, laterPrompt, answer, answered, todos, ending } = work
  const onlyAnswer = afterSummary && answered && ending === 'completed' && !abandoned
  const [asked, askedThen] = running === 'no' ? [words.user, words.userThen] : [words.askedThere, words.askedThere]
  const spare = (label: string, excerpt: Excerpt | undefined, weight: number): QuotedLine => ({
    ...excerptLine(label, excerpt ?? NO_EXCERPT, weight),
    spare: true,
  })
  const beforeAnswer = [
    spare(words.userEarlier, requestBefore, 2),
    answered ? spare(words.earlierAssistant, answerBefore, 4) : spare(words.earlierAssistant, answer, 6),
    excerptLine(
      abandoned ? words.userCutShort(words.endings[abandoned.ending]) : asked,
      wholeExcerpt(request) === goal ? NO_EXCERPT : request,
      3,
    ),
    textLine(askedThen, abandoned?.chore ?? '', 1),
  ]
  // In the order that they were said, so that no answer seems to be another prompt's.
  const lines = [
    textLine(words.goal, goal ?? '', 3),
    ...(onlyAnswer ? [] : beforeAnswer),
    excerptLine(words.assistant, answered ? answer : NO_EXCERPT, 6),
    textLine(askedThen, laterPrompt ?? '', 1),
    listLine(words.todos, todos, '; ', 2),
  ]
  const state = running === 'no' ? words.endings[ending] : words.running[running]
  const quoted = quoteLines(onlyAnswer ? words.lastAnswer : words.tail(state), lines, budget)
  const files = listLine(words.changed, changedFiles(work), ', ', 1, 'whole')
  return quoted && quoted + quoteLines('', [files], budget - bytes(quoted))
}
