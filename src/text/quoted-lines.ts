/** Quotes lines such as `> User: …` within a byte limit. It keeps the most valuable sentences, and marks the gaps. */
import { bytes, clipWords } from './budget.ts'
import { gapAfter, type Sentence } from './prose.ts'

/** A sentence is never cut to fewer bytes than this, because so short a start would say nothing. */
const MIN_START_BYTES = 24
const SCRAP_BYTES = 60
const GAP_LINE = '\n> …'

/** A sentence or list item that may be quoted, also called a piece. Pieces with a higher `worth` are chosen first. */
export interface QuotableSentence extends Pick<Sentence, 'text' | 'under'> {
  worth: number
  /** If true, a piece that does not fit is cut short instead of being left out. */
  mayBeCut?: boolean
}

export interface QuotedLine {
  label: string
  pieces: QuotableSentence[]
  /** Another line, whose best piece must be quoted whenever this line is. For example, an answer needs its prompt. */
  needs?: QuotedLine | undefined
  /** If true and the whole line is left out, a `…` line is shown in its place. */
  leavesGap?: boolean
  /** The text between the items, if the line is a list. A list ends with the number of items that were left out. */
  separator?: string
}

/** The text of each chosen piece, by the piece's index in its line. */
type Chosen = Map<number, string>

function joined({ pieces, separator }: QuotedLine, chosen: Chosen): string {
  const inOrder = [...chosen].sort(([a], [b]) => a - b)
  const leftOut = pieces.length - chosen.size
  if (separator) return inOrder.map(([, text]) => text).join(separator) + (leftOut > 0 ? ` (+${leftOut})` : '')
  let [line, next] = ['', 0]
  const gap = (): string => (line.endsWith('…') ? ' ' : ' … ')
  for (const [place, text] of inOrder) {
    const { under } = pieces[place]!
    // Repeat the item's heading if it was left out. Otherwise the item would seem to belong to an earlier heading.
    const heading = under && next <= under.start ? under.label : ''
    line += (place > next ? gap() : line && gapAfter(line)) + heading + text
    next = place + 1
  }
  return (next < pieces.length ? line + gap() : line).trim()
}

export interface QuotedBlock {
  heading: string
  lines: readonly QuotedLine[]
}

/**
 * Chooses the pieces with the highest worth from all the blocks, within `budget` bytes. Returns the text of each block,
 * which is '' if none of its lines was chosen. A sentence that occurs twice is quoted once.
 */
export function quoteBlocks(blocks: readonly QuotedBlock[], budget: number): string[] {
  const chosen = new Map<QuotedLine, Chosen>()
  const shown = new Map<QuotedLine, string>()
  const seen = new Set<string>()
  const textOf = ({ heading, lines }: QuotedBlock): string => {
    const rows = lines
      .map((line) => shown.get(line) ?? (line.leavesGap && (!line.needs || shown.has(line.needs)) ? GAP_LINE : ''))
      .filter(Boolean)
      .filter((row, index, all) => row !== GAP_LINE || all[index - 1] !== GAP_LINE)
    return lines.some((line) => shown.has(line)) ? heading + rows.join('') : ''
  }
  const room = (): number => budget - bytes(blocks.map(textOf).filter(Boolean).join('\n'))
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

  const all = blocks
    .flatMap(({ lines }) => lines)
    .flatMap((line) => line.pieces.map((piece, place) => ({ ...piece, line, place })))
  all.sort((a, b) => b.worth - a.worth)
  let left = room()
  for (const { line, place, text, mayBeCut, worth } of all) {
    // Leave the last few bytes unused. Only a very short, unimportant sentence would fit in them.
    if (worth === 0 || (!mayBeCut && bytes(text) > left && left < SCRAP_BYTES)) break
    const isRepeat = chosen.get(line)?.has(place) || (seen.has(text) && !mayBeCut && bytes(text) >= MIN_START_BYTES)
    if (!text || isRepeat || (!mayBeCut && bytes(text) > left + bytes(GAP_LINE) * 2)) continue
    const needed = line.needs && !shown.has(line.needs) ? all.find((each) => each.line === line.needs) : undefined
    if (needed && !take(needed.line, needed.place)) continue
    if (take(line, place)) seen.add(text)
    else if (needed) set(needed.line, needed.place, undefined)
    left = room()
  }
  return blocks.map(textOf)
}

export const quoteLines = (heading: string, lines: readonly QuotedLine[], budget: number): string =>
  quoteBlocks([{ heading, lines }], budget)[0]!

/** Makes a line from a list. Earlier items are worth more, so the last ones are left out first. */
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
