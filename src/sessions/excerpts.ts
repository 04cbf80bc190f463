/** The second and third tiers: the summary and the last exchange, each within its budget. */
import type { Wording } from '../messages/pointer.ts'
import type { Digest, SectionName } from '../store/rows.ts'
import { quoteLines } from '../text/quote.ts'

const SECTION_WEIGHTS: Record<SectionName, number> = { work: 5, next: 4, pending: 3, request: 2, context: 2, whole: 1 }

/** A Markdown list as one line. */
const flatten = (text: string): string => text.replace(/^[-*•] +/, '').replace(/[.。;；]?\n[ \t]*[-*•] +/g, '; ')

export function quoteSummary({ summary }: Digest, words: Wording, budget: number): string {
  if (!summary) return ''
  const lines = (Object.keys(SECTION_WEIGHTS) as SectionName[]).map((name) => ({
    label: words.sections[name],
    text: flatten(summary.sections[name] ?? ''),
    weight: SECTION_WEIGHTS[name],
  }))
  return quoteLines(summary.wentOn ? words.earlierSummary : words.summary, lines, budget)
}

export function quoteTail({ prompt, answer, answered, todos, ending }: Digest, words: Wording, budget: number): string {
  const heading = ending === 'completed' ? words.tail : ending === 'open' ? words.openTail : words.cutTail
  return quoteLines(
    heading,
    [
      { label: words.user, text: prompt, weight: 3 },
      { label: answered ? words.assistant : words.earlierAssistant, text: answer, weight: 4, keep: 'end' },
      { label: words.todos, text: todos.join('; '), weight: 2 },
    ],
    budget,
  )
}
