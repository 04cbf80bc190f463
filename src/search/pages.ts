/** Reading one document out of the index, a page at a time. */
import { WORDING } from '../messages/pointer.ts'
import { SEARCH } from '../messages/search.ts'
import { holdsCommands, holdsText, type IndexedPart, type Passage, type StoredDocument } from '../store/rows.ts'
import { bytes, clip } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { oneLine, quoteBlock } from '../text/quote.ts'
import { excerptLine, listLine, quoteLines } from '../text/quoted-lines.ts'
import { formatTime } from '../text/time.ts'
import type { Work } from '../work/chain.ts'
import type { Digest } from '../work/digest-type.ts'
import { changedFiles, quoteSummary } from '../work/excerpts.ts'
import { shortId } from '../work/ids.ts'
import { documentRef } from './hits.ts'
import { matchingPassages } from './passages.ts'
import type { Sought } from './score.ts'

const SUMMARY_BYTES = 1000
const STATE_BYTES = 800
const TITLE_BYTES = 200

export interface Reading {
  document: StoredDocument
  parts: readonly IndexedPart[]
  work?: Work | undefined
  /** The latest session that went on with it. */
  successor?: Digest | undefined
  /** A sentence or two on what has happened in the repository since. */
  changes?: string | undefined
  /** With a query, the passages that match it, best first. Without, a session from its end and a file from its start. */
  sought: Sought | undefined
  page: number
  pageBytes: number
  language: Language
  zone: string | undefined
}

function* inOrder({ document, parts }: Reading): Generator<Passage | number> {
  const text = parts.filter(holdsText)
  if (document.kind !== 'session') for (const part of text) yield* part.passages()
  else for (const part of text.reverse()) yield* part.passages().toReversed()
}

function overview({ work, successor, parts, changes, language }: Reading): string[] {
  if (!work) return []
  const words = WORDING[language]
  const [latest, before] = work.sessions
  const first = work.sessions.at(-1)!
  const named = ({ id, title }: Digest): string =>
    `${shortId(id)} ${words.title(clip(oneLine(title), TITLE_BYTES / 2))}`
  // The pages below may hold no more than "continue".
  const inherited =
    latest!.requestAt === undefined && before ? [excerptLine(words.sections.request, work.request, 1)] : []
  const state = [
    ...inherited,
    excerptLine(work.answered ? SEARCH.outcome[language] : words.earlierAssistant, work.answer, 2),
    listLine(words.todos, successor ? [] : work.todos, '; ', 1),
    listLine(SEARCH.filesChanged[language], changedFiles(work), ', ', 1),
  ]
  return [
    before && SEARCH.goesOnFrom(named(before), first === before ? undefined : named(first))[language],
    successor && SEARCH.wentOnIn(named(successor))[language],
    changes,
    quoteLines(SEARCH.state(words.endings[work.ending])[language], state, STATE_BYTES),
    quoteSummary(work, words, SUMMARY_BYTES),
    parts.some(holdsCommands) && SEARCH.hasCommands[language],
  ].flatMap((line) => line || [])
}

function headingOf({ document, work, language, zone }: Reading): string {
  const { kind, time, supersededBy } = document
  const parts = [
    `${SEARCH.kinds[kind][language]} ${documentRef(document)}`,
    WORDING[language].title(clip((work ?? document).title, TITLE_BYTES)),
    formatTime(time, zone),
    ...(supersededBy ? [SEARCH.supersededBy(supersededBy)[language]] : []),
  ]
  return clip(oneLine(parts.join(' · ')), 2 * TITLE_BYTES)
}

function quote({ at, role, text, failure, running, errors = [] }: Passage, zone: string | undefined): string {
  const when = `[${formatTime(at, zone)}]`
  const ending = running ? 'background job' : failure
  if (role === 'command')
    return quoteBlock([`${when} $ ${text}`, ...errors, ...(ending ? [`[${ending}]`] : [])].join('\n'))
  return quoteBlock((role === 'text' ? '' : `${when} ${role}: `) + text.replace(/\n\s*\n/g, '\n'))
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
export function readPage(reading: Reading): { text: string; more: boolean } {
  const { document, parts, sought, page, pageBytes, language, zone } = reading
  const heading = headingOf(reading)
  const label = (sought ? SEARCH.matchingPassages : SEARCH.text)[language]
  const top = sought ? [] : overview(reading)
  const topOf = (number: number): string[] => [heading, ...(number === 1 ? top : []), label]
  const shown = sought ? matchingPassages(parts, sought) : inOrder(reading)
  const quoted = shown.map((each) =>
    typeof each === 'number'
      ? SEARCH.commandsLeftOut(each)[language]
      : clip(quote(each, zone), pageBytes - 3 * TITLE_BYTES),
  )
  const { number, lines, more } = fillPage(quoted, page, (each) => pageBytes - bytes(topOf(each).join('\n')))

  if (number < page) return { text: `${heading}\n${SEARCH.lastPage(number)[language]}`, more }
  if (lines.length === 0 && sought) return { text: `${heading}\n${SEARCH.noPassage[language]}`, more }
  // A session is paged from its end, and each page still reads forwards.
  if (!sought && document.kind === 'session') lines.reverse()
  return { text: [...topOf(page), ...lines].join('\n'), more }
}
