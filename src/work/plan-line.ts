/** Turns a plan into one line to quote, with its title and the start of each step. */
import type { PointerText } from '../messages/pointer.ts'
import { bytes, clipWords, divideBudget } from '../text/budget.ts'
import { blocksOf } from '../text/markdown.ts'
import { plainText } from '../text/prose.ts'
import type { QuotedLine } from '../text/quoted-lines.ts'
import type { Work } from './account.ts'

const TITLE_BYTES = 160
const MIN_STEP_BYTES = 48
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

/** Each step is shortened so that all the steps fit in `room` bytes. Other sections are added if there is room left. */
export function planLine({ text, state }: NonNullable<Work['plan']>, words: PointerText, room: number): QuotedLine {
  const [, written = '', body = ''] = /^(?:# (.*))?([^]*)/.exec(text)!
  const title = clipWords(plainText(written), TITLE_BYTES) || '…'
  const parts = partsOf(body)
  const needs = parts.map((part) => ({ need: bytes(part.text), weight: part.isStep ? 50 : 1 }))
  const shares = divideBudget(needs, room - bytes(words.plan[state] + title) - 5 * parts.length)
  const pieces = parts.map((part, index) => ({
    text: clipWords(part.text, Math.max(MIN_STEP_BYTES, shares[index]!)),
    worth: part.isStep ? 0.95 : 0.4,
  }))
  return { label: words.plan[state], pieces: [{ text: title, worth: 2, mayBeCut: true }, ...pieces] }
}
