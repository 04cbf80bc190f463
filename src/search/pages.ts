/** Reading one document out of the index, a page at a time. */
import { WORDING } from '../messages/pointer.ts'
import { SEARCH } from '../messages/search.ts'
import { quoteSummary } from '../sessions/excerpts.ts'
import type { IndexReader } from '../store/index-reader.ts'
import type { Digest, Passage, StoredDocument } from '../store/rows.ts'
import { bytes, clip } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { oneLine, quoteBlock, quoteLines } from '../text/quote.ts'
import { formatTime, isWithin } from '../text/time.ts'
import type { Query } from './query.ts'
import { scorePassages, weigh } from './rank.ts'
import { documentRef } from './search.ts'

const SUMMARY_BYTES = 1000
const LISTS_BYTES = 500
const TITLE_BYTES = 200

export interface Reading {
  document: StoredDocument
  digest: Digest | undefined
  /** With a query, the passages that match it, best first. Without, a session from its end and a file from its start. */
  query: Query | undefined
  page: number
  pageBytes: number
  language: Language
  zone: string | undefined
}

function* inOrder(index: IndexReader, { document }: Reading): Generator<Passage> {
  const parts = index.partsOf(document.key).filter(({ seq }) => seq >= 0)
  if (document.kind !== 'session') for (const { key } of parts) yield* index.passages(key)
  else for (const { key } of parts.reverse()) yield* index.passages(key).reverse()
}

function* bestFirst(index: IndexReader, { document }: Reading, { terms, period }: Query): Generator<Passage> {
  const weighed = weigh(index, terms)
  const scored = index.partsOf(document.key).flatMap(({ key }) => {
    const scores = scorePassages(index.terms(key).split('\n'), weighed)
    return scores.flatMap((score, line) => (score > 0 || terms.length === 0 ? { key, line, score } : []))
  })
  let part: { key: number; passages: Passage[] } | undefined
  for (const { key, line } of scored.sort((a, b) => b.score - a.score)) {
    if (part?.key !== key) part = { key, passages: index.passages(key) }
    const passage = part.passages[line]!
    if (passage.role !== 'title' && isWithin(period, passage.at)) yield passage
  }
}

function overview({ digest, language }: Reading): string[] {
  if (!digest) return []
  const lists = [
    { label: WORDING[language].todos, text: digest.todos.join('; '), weight: 1 },
    { label: SEARCH.filesChanged[language], text: digest.files.join(', '), weight: 1, keep: 'end' as const },
  ]
  return [
    quoteSummary(digest, WORDING[language], SUMMARY_BYTES),
    quoteLines(SEARCH.state[language], lists, LISTS_BYTES),
  ].filter(Boolean)
}

function headingOf({ document, language, zone }: Reading): string {
  const { kind, title, time, supersededBy } = document
  const parts = [
    `${SEARCH.kinds[kind][language]} ${documentRef(document)}`,
    WORDING[language].title(clip(title, TITLE_BYTES)),
    formatTime(time, zone),
    ...(supersededBy ? [SEARCH.supersededBy(supersededBy)[language]] : []),
  ]
  return clip(oneLine(parts.join(' · ')), 2 * TITLE_BYTES)
}

function quote({ at, role, text }: Passage, zone: string | undefined): string {
  const speaker = role === 'text' ? '' : `[${formatTime(at, zone)}] ${role}: `
  return quoteBlock(speaker + text.replace(/\n\s*\n/g, '\n'))
}

interface Page {
  number: number
  lines: string[]
  more: boolean
}

/** Fills pages with lines until page `wanted` is full. With too few lines, it gives the last page. */
function fillPage(lines: Iterable<string>, wanted: number, roomOn: (number: number) => number): Page {
  let page: Page = { number: 1, lines: [], more: false }
  let room = roomOn(1)
  for (const line of lines) {
    if (bytes(line) >= room) {
      if (page.number === wanted) return { ...page, more: true }
      page = { number: page.number + 1, lines: [], more: false }
      room = roomOn(page.number)
    }
    page.lines.push(line)
    room -= bytes(line) + 1
  }
  return page
}

/** The page's text, and whether another follows. */
export function readPage(index: IndexReader, reading: Reading): { text: string; more: boolean } {
  const { document, query, page, pageBytes, language, zone } = reading
  const heading = headingOf(reading)
  const label = (query ? SEARCH.matchingPassages : SEARCH.text)[language]
  const topOf = (number: number): string[] => [heading, ...(number === 1 && !query ? overview(reading) : []), label]
  const passages = query ? bestFirst(index, reading, query) : inOrder(index, reading)
  const quoted = passages.map((passage) => quote(passage, zone))
  const { number, lines, more } = fillPage(quoted, page, (each) => pageBytes - bytes(topOf(each).join('\n')))

  if (number < page) return { text: `${heading}\n${SEARCH.lastPage(number)[language]}`, more }
  if (lines.length === 0 && query) return { text: `${heading}\n${SEARCH.noPassage[language]}`, more }
  // A session is paged from its end, and each page still reads forwards.
  if (!query && document.kind === 'session') lines.reverse()
  return { text: [...topOf(page), ...lines].join('\n'), more }
}
