/** Labelled lines that share one budget. Their sentences are taken by worth, and shown in order with the gaps marked. */
import { bytes, clipWords } from './budget.ts'
import { gapAfter, type Sentence } from './prose.ts'

/** With less room than this, the start of a sentence says nothing. */
const MIN_START_BYTES = 24
const GAP_LINE = '\n> …'

export interface Piece extends Pick<Sentence, 'text' | 'under'> {
  worth: number
  /** It is cut short sooner than left out. */
  mayBeCut?: boolean
}

export interface QuotedLine {
  label: string
  pieces: Piece[]
  /** It is quoted only with the best piece of this line, as an answer is with its prompt. */
  needs?: QuotedLine | undefined
  /** If it is left out, a line says that something was. */
  leavesGap?: boolean
  /** Set for a list: what stands between its items. Those left out are counted. */
  separator?: string
}

/** The text of each chosen piece, by its place in the line. */
type Chosen = Map<number, string>

function joined({ pieces, separator }: QuotedLine, chosen: Chosen): string {
  const inOrder = [...chosen].sort(([a], [b]) => a - b)
  const leftOut = pieces.length - chosen.size
  if (separator) return inOrder.map(([, text]) => text).join(separator) + (leftOut > 0 ? ` (+${leftOut})` : '')
  let [line, next] = ['', 0]
  const gap = (): string => (line.endsWith('…') ? ' ' : ' … ')
  for (const [place, text] of inOrder) {
    const { under } = pieces[place]!
    // Without its heading, an item would seem to belong to the one before.
    const heading = under && next <= under.start ? under.label : ''
    line += (place > next ? gap() : line && gapAfter(line)) + heading + text
    next = place + 1
  }
  return (next < pieces.length ? line + gap() : line).trim()
}

/** A heading and quoted lines within `budget`, or '' if none fits. A sentence in `seen` is passed over, and those taken are added. */
export function quoteLines(
  heading: string,
  lines: readonly QuotedLine[],
  budget: number,
  seen = new Set<string>(),
): string {
  const chosen = new Map<QuotedLine, Chosen>()
  const shown = new Map<QuotedLine, string>()
  const rows = (): string[] =>
    lines
      .map((line) => shown.get(line) ?? (line.leavesGap ? GAP_LINE : ''))
      .filter(Boolean)
      .filter((row, index, all) => row !== GAP_LINE || all[index - 1] !== GAP_LINE)
  const room = (): number => rows().reduce((left, row) => left - bytes(row), budget - bytes(heading))
  const set = (line: QuotedLine, place: number, text: string | undefined): void => {
    const own = chosen.get(line) ?? new Map<number, string>()
    if (text === undefined) own.delete(place)
    else own.set(place, text)
    chosen.set(line, own)
    if (own.size > 0) shown.set(line, `\n> ${line.label}${joined(line, own)}`)
    else shown.delete(line)
  }
  const take = (line: QuotedLine, place: number): boolean => {
    const { text, mayBeCut } = line.pieces[place]!
    set(line, place, text)
    const over = -room()
    if (over <= 0) return true
    const start = mayBeCut && bytes(text) - over >= MIN_START_BYTES ? clipWords(text, bytes(text) - over) : ''
    set(line, place, start || undefined)
    return start !== ''
  }

  const all = lines.flatMap((line) => line.pieces.map((piece, place) => ({ ...piece, line, place })))
  all.sort((a, b) => b.worth - a.worth)
  let left = room()
  for (const { line, place, text, mayBeCut } of all) {
    const isSaid = chosen.get(line)?.has(place) || (seen.has(text) && !mayBeCut && bytes(text) >= MIN_START_BYTES)
    if (!text || isSaid || (!mayBeCut && bytes(text) > left + bytes(GAP_LINE) * 2)) continue
    const needed = line.needs && !shown.has(line.needs) ? all.find((each) => each.line === line.needs) : undefined
    if (needed && !take(needed.line, needed.place)) continue
    if (take(line, place)) seen.add(text)
    else if (needed) set(needed.line, needed.place, undefined)
    left = room()
  }
  return shown.size > 0 ? heading + rows().join('') : ''
}

/** Its items are taken from the first on. */
export const listLine = (label: string, items: readonly string[], separator: string, worth = 1): QuotedLine => ({
  label,
  separator,
  pieces: items.map((text, index) => ({ text, worth: worth / (1 + 0.6 * index), mayBeCut: index === 0 && worth >= 1 })),
})

/** One line's text, with no label, in at most `maxBytes`. */
export const quoteLine = (line: QuotedLine, maxBytes: number): string =>
  quoteLines('', [{ ...line, label: '', needs: undefined }], maxBytes + 3).slice(3)

export const textLine = (label: string, text: string, worth: number): QuotedLine => ({
  label,
  pieces: text ? [{ text, worth, mayBeCut: true }] : [],
})

/** A budget in which all of the lines fit whole. */
export function sizeOf(heading: string, lines: readonly QuotedLine[]): number {
  const sizes = lines.map(({ label, pieces, leavesGap }) =>
    pieces.length > 0
      ? pieces.reduce((size, { text }) => size + bytes(text) + bytes('；'), bytes(`\n> ${label} … `))
      : leavesGap
        ? bytes(GAP_LINE)
        : 0,
  )
  return sizes.some(Boolean) ? sizes.reduce((sum, size) => sum + size, bytes(heading)) : 0
}
