/** Search results and pages as text. */
import { documentsNamed, type SearchOutcome, WAIT_MS } from '../indexing/recall.ts'
import { Refusal } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import { readPage } from '../search/pages.ts'
import { parseQuery } from '../search/query.ts'
import type { Hit } from '../search/search.ts'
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
  const waited = SEARCH.unfinished(WAIT_MS / 1000)[language]
  return [
    missing > 0 ? SEARCH.notIndexed(missing)[language] : unfinished && `${waited} ${SEARCH.searchAgain[language]}`,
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

export async function read(
  context: CommandContext,
  request: { id: string; words?: string | undefined; page: number; pageBytes: number },
): Promise<{ text: string; more: boolean }> {
  const { recall, store, clock, language } = context
  const id = oneLine(request.id.slice(0, MAX_ID_CHARS))
  const query = request.words?.trim() ? parseQuery(request.words, clock) : undefined
  // A refusal is thrown out here, since the store takes any error inside a query for its own.
  const { documents, page, missing } = await recall.withIndex(context, (index, { missing }) => {
    const documents = id ? documentsNamed(index, id, context) : []
    const document = documents.length === 1 ? documents[0] : undefined
    const reading = document && {
      ...request,
      document,
      digest: store.digest(document.id),
      query,
      language,
      zone: clock.zone,
    }
    return { documents, missing, page: reading && readPage(index, reading) }
  })
  if (page) return page
  if (documents.length === 0) {
    throw new Refusal(SEARCH.unknownId(id, missing))
  }
  const list = documents
    .slice(0, MAX_CANDIDATES)
    .map(({ id, title, time }) => `\n> ${oneLine(id)} · ${clip(title, TITLE_BYTES)} · ${formatTime(time, clock.zone)}`)
    .join('')
  throw new Refusal(SEARCH.ambiguousId(id, documents.length, list))
}
