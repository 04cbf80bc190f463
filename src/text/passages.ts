/** Splits long text into passages, each small enough to be ranked and shown alone. */
import { graphemeBoundary, bytes, charsIn } from './budget.ts'

const PASSAGE_BYTES = 1200

/** Nothing is trimmed, so joining the passages gives the text back exactly. */
export function* passagesIn(text: string): Generator<string> {
  for (let from = 0; from < text.length;) {
    const ahead = text.slice(from, from + 2 * PASSAGE_BYTES)
    let length = bytes(ahead) <= PASSAGE_BYTES ? ahead.length : charsIn(ahead, PASSAGE_BYTES)
    if (length < ahead.length) {
      const cutAfter = (...marks: string[]): number => {
        const cut = Math.max(...marks.map((mark) => ahead.lastIndexOf(mark, length - 1))) + 1
        return cut > length / 2 ? cut : 0
      }
      length = cutAfter('\n', '。', '. ') || cutAfter(' ', '，') || graphemeBoundary(ahead, length) || length
    }
    yield ahead.slice(0, length)
    from += length
  }
}
