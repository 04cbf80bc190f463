/** Making stored text safe to show. The frame of a quotation is a `> ` before each line, which no content can close. */
import { bytes, clip, clipToEnd, share } from './budget.ts'

/** Colour codes, control characters other than tab and newline, and overrides of text direction. */
const UNPRINTABLE = /\x1b\[[0-9;]{0,32}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g
/** The `<` of a tag or special token that a model might take for the host's own. */
const HOST_MARKUP = /<(?=[|｜]|\/?(?:system|compacted-summary|referenced-sessions))/gi
/** A line shorter than this says nothing, so its room goes to the others. */
const MIN_LINE_BYTES = 24

export const printable = (text: string): string =>
  text
    .replace(/\r\n?|[\v\f\x85\u2028\u2029]/g, '\n')
    .replace(UNPRINTABLE, '')
    .toWellFormed()

const inert = (text: string): string => printable(text).replace(HOST_MARKUP, '‹')

export const oneLine = (text: string): string => inert(text).replace(/\s+/g, ' ').trim()

export const quoteBlock = (text: string): string => `> ${inert(text).replaceAll('\n', '\n> ')}`

export interface QuotedLine {
  label: string
  text: string
  weight: number
  keep?: 'end'
}

/** A heading and quoted lines within `budget`, or '' if none fits. The last lines are the first to go. */
export function quoteLines(heading: string, lines: readonly QuotedLine[], budget: number): string {
  const candidates = lines
    .map((line) => ({ ...line, prefix: `\n> ${line.label}`, text: oneLine(line.text) }))
    .map((line) => ({ ...line, need: bytes(line.text) }))
    .filter((line) => line.need > 0)

  for (let count = candidates.length; count > 0; count--) {
    const kept = candidates.slice(0, count)
    const shares = share(kept, budget - bytes(heading + kept.map((line) => line.prefix).join('')))
    if (kept.some((line, index) => shares[index]! < Math.min(line.need, MIN_LINE_BYTES))) continue
    const cut = kept.map((line, index) => line.prefix + (line.keep ? clipToEnd : clip)(line.text, shares[index]!))
    return heading + cut.join('')
  }
  return ''
}
