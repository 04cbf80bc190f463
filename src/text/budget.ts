/** Cuts text to a size without splitting a grapheme (one visible character). Sizes are UTF-8 bytes by default. */

const ELLIPSIS = '…'
/** These characters never combine with a neighbour. A cut between two of them needs no Intl.Segmenter (20 ms to load). */
const NON_COMBINING = /^[\n\x20-\x7e\u2010-\u2027\u3000-\u3011\u4e00-\u9fff\uff01-\uff5e]*$/

let segmenter: Intl.Segmenter | undefined
let wordSegmenter: Intl.Segmenter | undefined
const graphemes = (text: string): Intl.Segments => (segmenter ??= new Intl.Segmenter()).segment(text)

export const bytes = (text: string): number => Buffer.byteLength(text)

/** Returns the length of the longest start of `text` that fits in `max` bytes and splits no code point. */
export const charsIn = (text: string, max: number): number =>
  new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, max))).read

/** Returns `index` if it lies between two graphemes. Otherwise returns the nearest such position on the given side. */
export function graphemeBoundary(text: string, index: number, side: 'before' | 'after' = 'before'): number {
  if (index <= 0 || index >= text.length) return Math.max(0, Math.min(index, text.length))
  if (NON_COMBINING.test(text.slice(index - 1, index + 1))) return index
  const { index: start, segment } = graphemes(text).containing(index)!
  return start === index || side === 'before' ? start : start + segment.length
}

/** The start of `text` in at most `max` bytes, ellipsis included. */
export function clip(text: string, max: number): string {
  if (bytes(text) <= max) return text
  const kept = text.slice(0, graphemeBoundary(text, charsIn(text, max - bytes(ELLIPSIS)))).trimEnd()
  return kept && kept + ELLIPSIS
}

/** Finds the last end of a word at or before `limit`. A nearby space or comma is preferred, as it needs no dictionary. */
function wordEnd(text: string, limit: number): number {
  const wordBreak = /^.[\s，。；：、！？]|^[\s，。；：、！？]/s
  for (let at = limit; at > limit / 2; at--) if (wordBreak.test(text.slice(at - 1, at + 1))) return at
  const words = (wordSegmenter ??= new Intl.Segmenter('zh', { granularity: 'word' })).segment(text.slice(0, limit + 32))
  // If the first word alone is longer than the limit, it has to be cut.
  return words.containing(limit)?.index || graphemeBoundary(text, limit)
}

const startUpTo = (text: string, limit: number): string => {
  const kept = text.slice(0, wordEnd(text, limit)).replace(/[\s,;:(，；：、（—-]{1,8}$/, '')
  return kept && kept + ELLIPSIS
}

/** Does the same as `clip`, but cuts between words. */
export const clipWords = (text: string, max: number): string =>
  bytes(text) <= max ? text : startUpTo(text, charsIn(text, max - bytes(ELLIPSIS)))

/** The end of `text` in at most `max` bytes, ellipsis included. */
export function clipToEnd(text: string, max: number): string {
  if (bytes(text) <= max) return text
  const encoded = Buffer.from(text)
  let from = encoded.length - Math.max(0, max - bytes(ELLIPSIS))
  while (((encoded[from] ?? 0) & 0xc0) === 0x80) from++
  const kept = text
    .slice(graphemeBoundary(text, text.length - encoded.toString('utf8', from).length, 'after'))
    .trimStart()
  return kept && ELLIPSIS + kept
}

/** The start of `text` in whole words and at most `max` graphemes, ellipsis included. */
export function clipChars(text: string, max: number): string {
  if (text.length <= max) return text
  const chars = NON_COMBINING.test(text) ? text.split('') : Array.from(graphemes(text), ({ segment }) => segment)
  if (chars.length <= max) return text
  return startUpTo(text, chars.slice(0, max - 1).join('').length) || ELLIPSIS
}

/** Divides `total` among the claims by their weights. If a claim needs less than its share, the others get the rest. */
export function divideBudget(claims: readonly { need: number; weight: number }[], total: number): number[] {
  const shares = claims.map(() => 0)
  const smallestFirst = [...claims.entries()].sort(([, a], [, b]) => a.need / a.weight - b.need / b.weight)
  let weights = claims.reduce((sum, claim) => sum + claim.weight, 0)
  let left = Math.max(0, total)
  for (const [index, { need, weight }] of smallestFirst) {
    left -= shares[index] = Math.min(need, Math.floor((left * weight) / weights))
    weights -= weight
  }
  return shares
}
