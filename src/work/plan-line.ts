/** Turns a plan into lines to quote: its title with the start of each step, and what the user asked next. */
import type { PointerText } from '../messages/pointer.ts'
import { bytes, clipWords, divideBudget } from '../text/budget.ts'
import { blocksOf } from '../text/markdown.ts'
import { plainText } from '../text/prose.ts'
import { listLine, type QuotedLine } from '../text/quoted-lines.ts'
import type { Plan } from './open-facts.ts'

const TITLE_BYTES = 160
const MIN_STEP_BYTES = 48
const REQUEST_BYTES = 100
const MAX_PARTS = 60

const HEADING = /^#{1,3} /
/** Matches the number of a step, such as `2.`, `Phase 2:` or `第二步：`. */
const NUMBERED =
  /^(?:\*\*)?(?:\p{L}{0,6} ?[\d一二三四五六七八九十]{1,2}\p{sc=Han}{0,2} ?[:：]|[（(]?[\d一二三四五六七八九十]{1,2}[.、)）](?!\d))/u

/**
 * Finds the pattern that starts each step. A plan with three or more numbered lists usually has one list under each
 * heading. Then the headings are the steps, and the list items are only details.
 */
function stepStart(lines: readonly string[]): RegExp {
  const outline = lines.filter((line) => HEADING.test(line) || NUMBERED.test(line))
  const lists = outline.filter((line, index) => NUMBERED.test(line) && !NUMBERED.test(outline[index - 1] ?? ''))
  const hasNumberedHeadings = outline.some((line) => HEADING.test(line) && NUMBERED.test(line.replace(HEADING, '')))
  const kinds = [/^### /, ...(lists.length < 3 && !hasNumberedHeadings ? [NUMBERED] : []), /^## /]
  return kinds.find((kind) => lines.filter((line) => kind.test(line)).length > 1) ?? /^[-*+] /
}

/** Splits a plan into its steps and its other sections. Blocks of code are left out. */
function partsOf(body: string): { text: string; isStep: boolean }[] {
  const blocks = blocksOf(body).filter((block) => block.type !== 'code' || block.codeBlockStyle)
  const lines = blocks.flatMap(({ raw }) => raw.split('\n'))
  const start = stepStart(lines)
  const parts = [{ markdown: '', isStep: false }]
  for (const line of lines) {
    if (start.test(line) || HEADING.test(line)) parts.push({ markdown: '', isStep: start.test(line) })
    parts.at(-1)!.markdown += `${line}\n`
  }
  return parts
    .slice(0, MAX_PARTS)
    .map(({ markdown, isStep }) => ({ text: plainText(markdown), isStep }))
    .filter(({ text }) => text)
}

export const planLabel = ({ state, wasSentBack, laterRequests }: Plan, words: PointerText): string =>
  state === 'proposed'
    ? words.unapprovedPlan(laterRequests.length, wasSentBack)
    : words.approvedPlan(laterRequests.length, state === 'begun')

export const requestsAfter = ({ laterRequests }: Plan): string[] =>
  laterRequests.map((request) => clipWords(plainText(request), REQUEST_BYTES))

/** Links two lines, so that neither is quoted without the other. */
export function quotedTogether(first: QuotedLine, second: QuotedLine): QuotedLine[] {
  if (second.pieces.length === 0) return [first]
  return [Object.assign(first, { needs: second }), Object.assign(second, { needs: first })]
}

/**
 * Each step is shortened so that all the steps fit in `room` bytes. Other sections are added if there is room left. The
 * plan is always quoted with the user's next request, because that request may have cancelled the plan.
 */
export function planLines(plan: Plan, words: PointerText, room: number): QuotedLine[] {
  const label = planLabel(plan, words)
  const requests = requestsAfter(plan)
  const [, written = '', body = ''] = /^(?:# (.*))?([^]*)/.exec(plan.text)!
  const title = clipWords(plainText(written), TITLE_BYTES) || '…'
  const parts = partsOf(body)
  const needs = parts.map((part) => ({ need: bytes(part.text), weight: part.isStep ? 50 : 1 }))
  const shares = divideBudget(
    needs,
    room - bytes(label + title + (requests[0] ? words.askedAfterPlan + requests[0] : '')) - 5 * parts.length,
  )
  const pieces = parts.map((part, index) => ({
    text: clipWords(part.text, Math.max(MIN_STEP_BYTES, shares[index]!)),
    worth: part.isStep ? 0.95 : 0.4,
  }))
  const steps = { label, pieces: [{ text: title, worth: 2, mayBeCut: true }, ...pieces] }
  return quotedTogether(steps, listLine(words.askedAfterPlan, requests, '; ', 2))
}
