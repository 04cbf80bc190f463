/** Builds the quoted part of a pointer: the earlier turns or a summary, the last exchange, and facts such as todos. */
import type { PointerText } from '../messages/pointer.ts'
import { bytes, clipWords, divideBudget } from '../text/budget.ts'
import { plainText } from '../text/prose.ts'
import { quoteLines, sizeOf, textLine } from '../text/quoted-lines.ts'
import type { Work } from './account.ts'
import { factLines, filesLine } from './fact-lines.ts'
import { type SectionName, type Sections, sectionsOf } from './sections.ts'
import { earlierLines, lastLines } from './turn-lines.ts'

const SECTION_WEIGHTS: Record<SectionName, number> = { work: 5, next: 4, pending: 3, request: 2, context: 2, whole: 1 }
/** A section that is cut shorter than this is of no use. */
const MIN_SECTION_BYTES = 24
/** When a summary is out of date, we still quote this much of its Critical Context section. */
const CONTEXT_BYTES = 200
const CONTEXT_WORTH = 0.8
/** The largest share of `summaryBytes` for an uncut first request, and of `tailBytes` for an uncut last answer. */
const WHOLE_SHARE = { first: 0.75, last: 0.6 }

export interface Budgets {
  summaryBytes: number
  tailBytes: number
}

/** Each field is a heading followed by quoted lines, or ''. */
export interface Quotation {
  earlier: string
  summary: string
  tail: string
}

/** Quotes a summary's sections within `budget` bytes. Drops the last sections if the others would get too short. */
function quoteSections(heading: string, sections: Sections, words: PointerText, budget: number): string {
  const lines = (Object.keys(SECTION_WEIGHTS) as SectionName[]).flatMap((name) => {
    const text = plainText(sections[name] ?? '')
    return text ? { start: `\n> ${words.sections[name]}`, text, need: bytes(text), weight: SECTION_WEIGHTS[name] } : []
  })
  for (; lines.length > 0; lines.pop()) {
    const shares = divideBudget(lines, budget - bytes(heading + lines.map(({ start }) => start).join('')))
    if (lines.every(({ need }, index) => shares[index]! >= Math.min(need, MIN_SECTION_BYTES)))
      return heading + lines.map(({ start, text }, index) => start + clipWords(text, shares[index]!)).join('')
  }
  return ''
}

/** Each budget may use the other's spare bytes, but a budget of 0 stays 0. `state` says how the last turn ended. */
export function quoteWork(
  work: Work,
  words: PointerText,
  { summaryBytes, tailBytes }: Budgets,
  state: string,
): Quotation {
  const total = summaryBytes + tailBytes
  const sections = summaryBytes > 0 && work.summary ? sectionsOf(work.summary.text) : {}
  const usesSummary = work.summary?.age !== 'outdated' && Object.keys(sections).length > 0
  const summaryIn = (budget: number): string =>
    usesSummary
      ? quoteSections(work.summary!.age === 'current' ? words.summary : words.passedSummary, sections, words, budget)
      : ''
  const context = usesSummary ? '' : clipWords(plainText(sections.context ?? ''), CONTEXT_BYTES)
  const earlier =
    summaryBytes > 0
      ? [
          ...earlierLines(work, words, WHOLE_SHARE.first * summaryBytes, usesSummary),
          textLine(words.sections.context, context, CONTEXT_WORTH),
        ]
      : []
  const earlierNeed = sizeOf(words.earlier, earlier) + bytes(summaryIn(total))

  // Facts get their room before ordinary sentences do. They get more if there is a plan that has not been started.
  const factShare = work.plan && work.plan.state !== 'begun' ? 0.65 : 0.45
  const factRoom = Math.floor(factShare * total)
  const facts = tailBytes > 0 ? factLines(work, words, factRoom) : []
  const heading = words.tail(state)
  const last = tailBytes > 0 ? [...lastLines(work, words, WHOLE_SHARE.last * tailBytes), filesLine(work, words)] : []
  const lastNeed = sizeOf(heading, last)
  const quotedFacts = quoteLines('', facts, Math.max(factRoom, total - earlierNeed - lastNeed))

  const claims = [
    { need: lastNeed, weight: tailBytes || 1 },
    { need: earlierNeed, weight: summaryBytes || 1 },
  ]
  let left = total - bytes(quotedFacts)
  const seen = new Set<string>()
  const quotedLast = quoteLines(heading, last, divideBudget(claims, left)[0]!, seen)
  left -= bytes(quotedLast)
  const quotedEarlier = quoteLines(words.earlier, earlier, left, seen)
  return {
    earlier: quotedEarlier,
    summary: summaryIn(left - bytes(quotedEarlier)),
    tail: quotedLast && quotedLast + quotedFacts,
  }
}
