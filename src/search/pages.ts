/** Reading one document out of the index, a page at a time. */
import { WORDING } from '../messages/pointer.ts'
import { SEARCH } from '../messages/search.ts'
import { MAX_CHAIN, takesUp, workOf } from '../sessions/chain.ts'
import { changedFiles, quoteSummary } from '../sessions/excerpts.ts'
import { shortId } from '../sessions/ids.ts'
import type { IndexReader } from '../store/index-reader.ts'
import type { Digest, Passage, StoredDocument } from '../store/rows.ts'
import { bytes, clip } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { oneLine, quoteBlock } from '../text/quote.ts'
import { excerptLine, listLine, quoteLines } from '../text/quoted-lines.ts'
import { formatTime, isWithin } from '../text/time.ts'
import type { Query } from './query.ts'
import { scorePassages, weigh } from './rank.ts'
import { documentRef, isWithdrawn } from './search.ts'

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

/** The sessions of a chain that the index holds, latest first. */
function chainOf(index: IndexReader, latest: Digest): Digest[] {
  const chain = [latest]
  for (let { link } = latest; link && chain.length < MAX_CHAIN; { link } = chain.at(-1)!) {
    const id = link.shortId
    const [named] = index.documentsLike(id).filter((each) => documentRef(each) === id && !isWithdrawn(each))
    const earlier = named && index.digest(named.id)
    if (!earlier || chain.some((each) => each.id === earlier.id) || !takesUp(link, earlier)) break
    chain.push(earlier)
  }
  return chain
}

function overview(index: IndexReader, { digest, language }: Reading): string[] {
  if (!digest) return []
  const words = WORDING[language]
  const work = workOf(chainOf(index, digest))
  const [, before] = work.sessions
  const first = work.sessions.at(-1)!
  const named = ({ id, title }: Digest): string =>
    `${shortId(id)} ${words.title(clip(oneLine(title), TITLE_BYTES / 2))}`
  // The pages below may hold no more than "continue".
  const inherited =
    digest.requestAt === undefined && before ? [excerptLine(words.sections.request, work.request, 1)] : []
  const lists = [
    ...inherited,
    listLine(words.todos, work.todos, '; ', 1),
    listLine(SEARCH.filesChanged[language], changedFiles(work), ', ', 1),
  ]
  return [
    before && SEARCH.goesOnFrom(named(before), first === before ? undefined : named(first))[language],
    quoteSummary(work, words, SUMMARY_BYTES),
    quoteLines(SEARCH.state[language], lists, LISTS_BYTES),
  ].flatMap((line) => line || [])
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
  const top = query ? [] : overview(index, reading)
  const topOf = (number: number): string[] => [heading, ...(number === 1 ? top : []), label]
  const passages = query ? bestFirst(index, reading, query) : inOrder(index, reading)
  const quoted = passages.map((passage) => quote(passage, zone))
  const { number, lines, more } = fillPage(quoted, page, (each) => pageBytes - bytes(topOf(each).join('\n')))

  if (number < page) return { text: `${heading}\n${SEARCH.lastPage(number)[language]}`, more }
  if (lines.length === 0 && query) return { text: `${heading}\n${SEARCH.noPassage[language]}`, more }
  // A session is paged from its end, and each page still reads forwards.
  if (!query && document.kind === 'session') lines.reverse()
  return { text: [...topOf(page), ...lines].join('\n'), more }
}
