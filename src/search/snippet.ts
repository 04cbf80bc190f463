/** What to show of a hit. */
import type { IndexReader } from '../store/index-reader.ts'
import type { Passage, StoredDocument } from '../store/rows.ts'
import { boundary, bytes, clip } from '../text/budget.ts'
import { oneLine } from '../text/quote.ts'
import { isWithin, type Period } from '../text/time.ts'
import type { Query } from './query.ts'
import { positionsOf } from '../text/terms.ts'

const SNIPPET_BYTES = 240
const SNIPPET_LEAD_CHARS = 30

/** The stretch of a passage that holds the most of the terms. */
export function snippetOf(passage: string, terms: readonly string[]): string {
  const text = oneLine(passage)
  if (bytes(text) <= SNIPPET_BYTES) return text
  const positions = positionsOf(text, terms)
  const windows = positions.map(({ index }) => {
    const lead = Math.max(0, index - SNIPPET_LEAD_CHARS)
    const space = text.indexOf(' ', lead)
    const start = lead === 0 ? 0 : space >= 0 && space < index ? space + 1 : boundary(text, lead)
    const snippet = (start > 0 ? '…' : '') + clip(text.slice(start), SNIPPET_BYTES)
    const held = positions.filter((each) => each.index >= start && each.index < start + snippet.length - 2)
    return { snippet, count: new Set(held.map(({ term }) => term)).size }
  })
  return windows.sort((a, b) => b.count - a.count)[0]?.snippet ?? clip(text, SNIPPET_BYTES)
}

const saidIn =
  (period: Period | undefined) =>
  (passage: Passage): boolean =>
    isWithin(period, passage.at)

/** The first passage of a document's body in the period, preferring one that holds a term. */
function bodyPassage(index: IndexReader, document: StoredDocument, { terms, period }: Query): Passage | undefined {
  for (const { key, seq } of index.partsOf(document.key)) {
    if (seq < 0) continue
    const [lines, passages] = [index.terms(key).split('\n'), index.passages(key)]
    const matching = passages.filter((_, line) => terms.some((term) => lines[line]!.includes(` ${term} `)))
    const passage = [...matching, ...passages].find(saidIn(period))
    if (passage) return passage
  }
  return undefined
}

/** The passage that matched, or for a date alone the period's last prompt. */
export function passageOf(
  index: IndexReader,
  match: { document: StoredDocument; part: number; passage?: number },
  query: Query,
): Passage | undefined {
  const passages = index.passages(match.part)
  if (match.passage === undefined) {
    const said = passages.filter(saidIn(query.period))
    return said.findLast(({ role }) => role === 'user') ?? said[0]
  }
  const matched = passages[match.passage]
  // The title is shown anyway, so the snippet is better spent on how the document goes on.
  return (matched?.role === 'title' && bodyPassage(index, match.document, query)) || matched
}
