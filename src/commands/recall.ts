/** Search results and pages as text. */
import { Refusal } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import type { Reply } from '../protocol.ts'
import { readPage } from '../search/pages.ts'
import { parseQuery } from '../search/query.ts'
import { documentsNamed, type SearchOutcome } from '../search/recall.ts'
import type { Hit } from '../search/search.ts'
import type { StoredDocument } from '../store/rows.ts'
import { clip } from '../text/budget.ts'
import { oneLine } from '../text/quote.ts'
import { formatDay, formatTime } from '../text/time.ts'
import type { CommandContext } from './context.ts'

const TITLE_BYTES = 150
const MAX_ID_CHARS = 300
const MAX_CANDIDATES = 8

export function headline(hit: Hit, { here, language, clock }: CommandContext): string {
  return [
    `${SEARCH.kinds[hit.kind][language]} ${clip(hit.ref, TITLE_BYTES)}`,
    clip(hit.title, TITLE_BYTES),
    formatTime(hit.time, clock.zone),
    hit.supersededBy && clip(SEARCH.supersededBy(hit.supersededBy)[language], 40),
    hit.cwd !== here.cwd && clip(hit.cwd, TITLE_BYTES),
  ]
    .flatMap((part) => (part ? oneLine(part) : []))
    .join(' · ')
}

/** How the date was read, and whether anything matched. */
export function remarks(
  { terms, period, hits, outside }: SearchOutcome,
  { language, clock }: CommandContext,
): string[] {
  const lines: string[] = []
  if (period?.phrase) {
    const [first, last] = [formatDay(period.since, clock.zone), formatDay(period.until - 1, clock.zone)]
    const days = first === last ? first : SEARCH.dayRange(first, last)[language]
    const typed = clip(period.phrase, 80)
    lines.push(SEARCH.dateReadAs(typed, days)[language])
  }
  if (outside) lines.push(SEARCH.outsidePeriod[language])
  if (hits.length > 0) return lines
  const tooCommon = SEARCH.tooCommon[language]
  return [...lines, terms.length === 0 && !period ? tooCommon : SEARCH.noMatch[language]]
}

/** What the search could not see. */
export function gaps({ missing, unreadable, unfinished }: SearchOutcome, { language }: CommandContext): string[] {
  return [
    missing > 0 ? SEARCH.notIndexed(missing)[language] : unfinished && SEARCH.unfinished[language],
    unreadable > 0 && SEARCH.unreadable(unreadable)[language],
  ].filter((line) => line !== false)
}

export const resultsText = (found: SearchOutcome, context: CommandContext): string =>
  [
    ...remarks(found, context),
    ...found.hits.map((hit, index) => `${index + 1}. ${headline(hit, context)}\n> ${hit.snippet}`),
    ...gaps(found, context),
  ].join('\n')

export async function searchFor(context: CommandContext, words: string, limit: number): Promise<SearchOutcome> {
  if (!words.trim()) throw new Refusal(SEARCH.emptyQuery)
  return context.recall.search(context, parseQuery(words, context.clock), limit)
}

function ambiguity(id: string, documents: readonly StoredDocument[], zone: string | undefined): Refusal {
  const list = documents
    .slice(0, MAX_CANDIDATES)
    .map(({ id, title, time }) => `\n> ${oneLine(id)} · ${clip(title, TITLE_BYTES)} · ${formatTime(time, zone)}`)
  return new Refusal(SEARCH.ambiguousId(id, documents.length, list.join('')))
}

export async function read(
  context: CommandContext,
  request: { id: string; words?: string | undefined; page: number; pageBytes: number },
): Promise<{ text: string; more: boolean }> {
  const { recall, clock, language } = context
  const id = oneLine(request.id.slice(0, MAX_ID_CHARS))
  const query = request.words?.trim() ? parseQuery(request.words, clock) : undefined
  return recall.withIndex(context, (index, { missing }) => {
    const documents = id ? documentsNamed(index, id, context) : []
    const [document] = documents
    if (!document) throw new Refusal(SEARCH.unknownId(id, missing))
    if (documents.length > 1) throw ambiguity(id, documents, clock.zone)
    const digest = index.digest(document.id)
    const { text, more } = readPage(index, { ...request, document, digest, query, language, zone: clock.zone })
    const isUnfinished = document.kind === 'session' && !index.isComplete(document.id)
    return { text: isUnfinished ? `${text}\n${SEARCH.partlyIndexed[language]}` : text, more }
  })
}

/** A search as the browser shows it. */
export function viewOf(found: SearchOutcome, context: CommandContext): NonNullable<Reply['found']> {
  return {
    remarks: [...remarks(found, context), ...gaps(found, context)],
    hits: found.hits.map(({ cwd, score: _score, ...hit }) =>
      cwd === context.here.cwd ? hit : { ...hit, folder: cwd },
    ),
  }
}
