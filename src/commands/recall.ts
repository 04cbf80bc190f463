/** Search results as text. */
import { type Phrase, Refusal } from '../messages/phrase.ts'
import { WORDING } from '../messages/pointer.ts'
import { SEARCH } from '../messages/search.ts'
import type { Reply } from '../protocol.ts'
import type { Hit } from '../search/hits.ts'
import { parseQuery } from '../search/query.ts'
import type { SearchOutcome } from '../search/recall.ts'
import { bytes, clip, share } from '../text/budget.ts'
import { oneLine } from '../text/quote.ts'
import { listLine, quoteLine } from '../text/quoted-lines.ts'
import { formatDay, formatTime } from '../text/time.ts'
import { todosLine } from '../work/fact-lines.ts'
import type { CommandContext } from './context.ts'

const TITLE_BYTES = 150
const LINE_BYTES = 200
/** A period's entries are each one piece of work, so a page has more of them. */
const MIN_ENTRIES = 8

export function pageNumber(typed: string | undefined): number {
  const page = Number(typed ?? 1)
  if (!Number.isInteger(page) || page < 1) throw new Refusal(SEARCH.notAPage)
  return page
}

function marksOf({ id, file, work }: Hit, { language, archived }: CommandContext): string[] {
  const marks = [
    file && SEARCH.file[file],
    work && work.chats > 1 && SEARCH.chats(work.chats),
    work && !work.answered && SEARCH.unanswered,
    work?.wentOn && SEARCH.wentOn,
    archived?.has(id) && SEARCH.archived,
  ]
  return marks.flatMap((mark) => (mark ? mark[language] : []))
}

export function headline(hit: Hit, context: CommandContext): string {
  const { here, language, clock } = context
  return [
    `${SEARCH.kinds[hit.kind][language]} ${clip(hit.ref, TITLE_BYTES)}`,
    clip(hit.title, TITLE_BYTES),
    formatTime(hit.time, clock.zone),
    hit.supersededBy && clip(SEARCH.supersededBy(hit.supersededBy)[language], 40),
    ...marksOf(hit, context),
    hit.cwd !== here.cwd && clip(hit.cwd, TITLE_BYTES),
  ]
    .flatMap((part) => (part ? oneLine(part) : []))
    .join(' · ')
}

/** What was asked for in a piece of work, and its open todos. */
export function workLines({ work }: Hit, { language }: CommandContext): string[] {
  const lines = work
    ? [listLine(SEARCH.requests[language], work.requests, '; '), todosLine(work, WORDING[language])]
    : []
  return lines.flatMap((line) => (line.pieces.length > 0 ? line.label + quoteLine(line, LINE_BYTES) : []))
}

/** How the date was read, and whether anything matched. */
export function remarks(
  { terms, period, hits, before, outside, cut }: SearchOutcome,
  { language, clock }: CommandContext,
): string[] {
  const lines = cut ? [cut[language]] : []
  if (period?.phrase) {
    const [first, last] = [formatDay(period.since, clock.zone), formatDay(period.until - 1, clock.zone)]
    const range = period.since > 0 ? SEARCH.dayRange(first, last) : SEARCH.upToDay(last)
    const days = first === last ? first : range[language]
    const typed = clip(period.phrase, 80)
    lines.push(SEARCH.dateReadAs(typed, days)[language])
    // The words may only have been a way to ask what was done.
    if (terms.length > 0 && (outside || before + hits.length === 0)) lines.push(SEARCH.tryDateAlone[language])
  }
  if (outside) lines.push(SEARCH.outsidePeriod[language])
  if (hits.length > 0) return lines
  if (before > 0) return [...lines, SEARCH.noSuchPage(before)[language]]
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

/** `how` says how to ask for the next page. */
export const moreLine = ({ more, counted }: SearchOutcome, how: Phrase, { language }: CommandContext): string[] =>
  more > 0 || !counted ? [SEARCH.more(more, counted, how[language])[language]] : []

/** Within `maxBytes`, the longest entries are cut and none is left out. */
export function resultsText(found: SearchOutcome, context: CommandContext, how: Phrase, maxBytes = Infinity): string {
  const [above, below] = [remarks(found, context), [...moreLine(found, how, context), ...gaps(found, context)]]
  const entries = found.hits.map((hit, index) =>
    [`${found.before + index + 1}. ${headline(hit, context)}`, hit.snippet, ...workLines(hit, context)].join('\n> '),
  )
  const room = maxBytes - bytes([...above, ...below].join('\n')) - entries.length - 1
  const shares = share(
    entries.map((entry) => ({ need: bytes(entry), weight: 1 })),
    room,
  )
  return [...above, ...entries.map((entry, index) => clip(entry, shares[index]!)), ...below].join('\n')
}

export async function searchFor(
  context: CommandContext,
  words: string,
  limit: number,
  page: number,
): Promise<SearchOutcome> {
  if (!words.trim()) throw new Refusal(SEARCH.emptyQuery)
  const query = parseQuery(words, context.clock)
  return context.recall.search(context, query, { limit: query.words ? limit : Math.max(limit, MIN_ENTRIES), page })
}

/** A search as the browser shows it. */
export function viewOf(found: SearchOutcome, context: CommandContext, how?: Phrase): NonNullable<Reply['found']> {
  return {
    remarks: [...remarks(found, context), ...(how ? moreLine(found, how, context) : []), ...gaps(found, context)],
    hits: found.hits.map((hit) => {
      const { id, ref, kind, title, time, snippet, supersededBy, cwd } = hit
      const notes = [...marksOf(hit, context), ...workLines(hit, context)]
      return {
        id,
        ref,
        kind,
        title,
        time,
        snippet,
        supersededBy,
        notes,
        folder: cwd === context.here.cwd ? undefined : cwd,
      }
    }),
  }
}
