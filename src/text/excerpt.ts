/** A text's sentences, ranked once, from which a quotation of any size can be made quickly. */
import { bytes, clipWords } from './budget.ts'
import { gapAfter } from './prose.ts'

/** The start of a key sentence is worth quoting if this much of it fits. */
const MIN_START_BYTES = 40
const GAP = ' … '

export interface Excerpt {
  /** In the text's order. Null stands for some that were not kept. */
  sentences: (string | null)[]
  /** The places of those that matter most, best first. They are cut short sooner than left out. */
  keys: number[]
  /** The places of the rest, best first. Each is quoted only after one that is, since alone it may seem to belong to another. */
  rest: number[]
  /** This many at the end are prose, which is quoted from its end backwards too. */
  closing?: number
}

export const NO_EXCERPT: Excerpt = { sentences: [], keys: [], rest: [] }

/** Keeps the best sentences that fit in `maxBytes`. A place that is in neither list is left out. */
export function excerptOf(sentences: readonly string[], keys: number[], rest: number[], maxBytes: number): Excerpt {
  const texts = sentences.map((sentence) => clipWords(sentence, maxBytes))
  let room = 2 * maxBytes
  const ranked = [...new Set([...keys, ...rest])].filter((place) => (room -= bytes(texts[place]!)) >= 0)
  const kept = new Set(ranked)
  const places = [...texts.keys()].filter((place) => kept.has(place) || place === 0 || kept.has(place - 1))
  const renumbered = (some: number[]): number[] => some.map((place) => places.indexOf(place))
  return {
    sentences: places.map((place) => (kept.has(place) ? texts[place]! : null)),
    keys: renumbered(ranked.filter((place) => keys.includes(place))),
    rest: renumbered(ranked.filter((place) => !keys.includes(place))),
  }
}

/** An ellipsis stands wherever sentences are left out. */
function joined({ sentences }: Excerpt, chosen: ReadonlyMap<number, string>): string {
  let [text, next] = ['', 0]
  const gap = (): string => (text.endsWith('…') ? ' ' : GAP)
  for (const [place, sentence] of [...chosen].sort(([a], [b]) => a - b)) {
    text += (place > next ? gap() : text && gapAfter(text.slice(-2))) + sentence
    next = place + 1
  }
  return (text && next < sentences.length ? text + gap() : text).trim()
}

export function quoteExcerpt(excerpt: Excerpt, maxBytes: number, only?: 'keys'): string {
  const { sentences, keys, rest, closing = 0 } = excerpt
  const chosen = new Map<number, string>()
  const add = (place: number, sentence = sentences[place]!): boolean =>
    bytes(joined(excerpt, chosen.set(place, sentence))) <= maxBytes || !chosen.delete(place)

  for (const place of keys) {
    if (add(place)) continue
    const room = maxBytes - bytes(joined(excerpt, chosen)) - (place > 0 || chosen.size > 0 ? bytes(GAP) : 0)
    const start = room >= MIN_START_BYTES || chosen.size === 0 ? clipWords(sentences[place]!, room) : ''
    if (start) add(place, start)
  }
  for (const place of only ? [] : rest) {
    const isClosing = place >= sentences.length - closing && (place === sentences.length - 1 || chosen.has(place + 1))
    if (isClosing || chosen.has(place - 1)) add(place)
  }
  return joined(excerpt, chosen)
}

export const wholeExcerpt = ({ sentences }: Excerpt): string => sentences.filter(Boolean).join(' ')
