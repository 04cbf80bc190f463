/** Labelled lines that share one budget. Each knows how to say itself in fewer bytes. */
import { bytes, clipWords, share } from './budget.ts'
import { type Excerpt, quoteExcerpt } from './excerpt.ts'
import { oneLine } from './quote.ts'

/** A line shorter than this says nothing, so its room goes to the others. */
const MIN_LINE_BYTES = 24
/** What a line of plain text or a list claims before the room that is left is shared out. */
const FIRST_CLAIM_BYTES = 100

export interface QuotedLine {
  label: string
  weight: number
  /** The line within `maxBytes`, or ''. */
  within(maxBytes: number): string
  /** The size of the part that matters most. Every line gets that before any gets more. */
  core: number
  /** It is the first to go when room is short. */
  spare?: boolean
}

export function textLine(label: string, text: string, weight: number): QuotedLine {
  const line = oneLine(text)
  return { label, weight, within: (max) => clipWords(line, max), core: Math.min(bytes(line), FIRST_CLAIM_BYTES) }
}

export const excerptLine = (label: string, excerpt: Excerpt, weight: number): QuotedLine => ({
  label,
  weight,
  within: (max) => quoteExcerpt(excerpt, max),
  core: bytes(quoteExcerpt(excerpt, Infinity, 'keys')),
})

/** As many whole items as fit, and the number of the rest. Unless all must be `whole`, a first that is too long is cut. */
export function listLine(
  label: string,
  items: readonly string[],
  gap: string,
  weight: number,
  cut?: 'whole',
): QuotedLine {
  const more = (shown: number): string => (shown < items.length ? ` (+${items.length - shown})` : '')
  const first = (count: number): string => items.slice(0, count).join(gap) + more(count)
  const within = (max: number): string => {
    const count = items.findLastIndex((_, index) => bytes(first(index + 1)) <= max) + 1
    const start = count > 0 || cut ? '' : clipWords(items[0] ?? '', max - bytes(more(1)))
    return count > 0 ? first(count) : start && start + more(1)
  }
  return { label, weight, within, core: Math.min(bytes(first(items.length)), FIRST_CLAIM_BYTES) }
}

/** Undefined if some line would be too short to say anything. */
function fitted(lines: readonly QuotedLine[], room: number): string[] | undefined {
  const cores = share(
    lines.map(({ core, weight }) => ({ need: core, weight })),
    room,
  )
  if (lines.some(({ core }, index) => cores[index]! < Math.min(core, MIN_LINE_BYTES))) return undefined
  const wants = lines.map(({ within, weight }, index) => ({
    need: Math.max(0, bytes(within(room)) - cores[index]!),
    weight,
  }))
  const extras = share(wants, room - cores.reduce((sum, core) => sum + core, 0))
  const texts = lines.map(({ within }, index) => within(cores[index]! + extras[index]!))

  // Whole sentences seldom fill a share, so what they leave is offered round, to the weightiest first.
  for (const [index, { within }] of [...lines.entries()].sort(([, a], [, b]) => b.weight - a.weight))
    texts[index] = within(room - bytes(texts.toSpliced(index, 1).join('')))
  return texts.every(Boolean) ? texts : undefined
}

/** A heading and quoted lines within `budget`, or '' if none fits. Spare lines go first, and then the last. */
export function quoteLines(heading: string, all: readonly QuotedLine[], budget: number): string {
  const lines = all.filter(({ core }) => core > 0)
  while (lines.length > 0) {
    const prefixes = lines.map(({ label }) => `\n> ${label}`)
    const texts = fitted(lines, budget - bytes(heading + prefixes.join('')))
    if (texts) return heading + texts.map((text, index) => prefixes[index] + text).join('')
    lines.splice(
      lines.findIndex(({ spare }) => spare),
      1,
    )
  }
  return ''
}
