/** Turns the results of a search into text, or into data for the web page. */
import { JOURNAL_TEXT } from '../messages/journal.ts'
import { OPEN_WORK_TEXT } from '../messages/open-work.ts'
import type { Phrase } from '../messages/phrase.ts'
import { POINTER_TEXT } from '../messages/pointer.ts'
import { SEARCH } from '../messages/search.ts'
import type { Reply } from '../protocol.ts'
import type { Hit } from '../search/hits.ts'
import type { SearchOutcome } from '../sessions/recall.ts'
import { bytes, clip, clipWords, divideBudget } from '../text/budget.ts'
import { oneLine } from '../text/quote.ts'
import { listLine, quoteLine } from '../text/quoted-lines.ts'
import { formatDay, formatTime } from '../text/time.ts'
import { factLines } from '../work/fact-lines.ts'
import { shortId } from '../work/ids.ts'
import type { CommandContext } from './context.ts'

const TITLE_BYTES = 150
const LINE_BYTES = 200
const ALSO_IN_BYTES = 60

function marksOf({ id, file, work, runs, running, alsoIn }: Hit, { language, archived }: CommandContext): string[] {
  const chats = work?.account.sessions.length ?? 0
  const marks = [
    file && SEARCH.file[file],
    runs && SEARCH.runs(runs),
    alsoIn && SEARCH.alsoIn(clipWords(alsoIn.map(shortId).join(', '), ALSO_IN_BYTES)),
    chats > 1 && SEARCH.chats(chats),
    running
      ? SEARCH.running[running]
      : work?.open.includes('died')
        ? SEARCH.died
        : work && !work.answered && SEARCH.unanswered,
    work?.isUnsure && OPEN_WORK_TEXT.unsure,
    work?.branch && OPEN_WORK_TEXT.branch[work.branch.state](clip(oneLine(work.branch.name), TITLE_BYTES)),
    work?.account.isClosed && OPEN_WORK_TEXT.isClosed,
    work?.wentOn && SEARCH.wentOn,
    archived.has(id) && SEARCH.archived,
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

/** The lines below a snippet: a later passage on the same subject, or the user's requests and unfinished items. */
export function detailLines({ work, later }: Hit, { language }: CommandContext): string[] {
  if (!work) return later ? [SEARCH.later[language] + later] : []
  const { account, open, requests } = work
  const facts = { ...account, deliverables: [], ...(!open.includes('plan') && { plan: undefined }) }
  const lines = [
    listLine(SEARCH.requests[language], requests, '; '),
    ...(open.length > 0 ? factLines(facts, POINTER_TEXT[language], LINE_BYTES) : []),
  ]
  return lines.flatMap((line) => (line.pieces.length > 0 ? line.label + quoteLine(line, LINE_BYTES) : []))
}

/** The lines above the hits. They say how a date in the query was read, and whether anything matched. */
export function remarks(
  { terms, period, hits, before, outside, cut, list, elsewhere, hasLongJournal }: SearchOutcome,
  { language, clock }: CommandContext,
): string[] {
  const lines = cut ? [cut[language]] : []
  if (period?.phrase) {
    const [first, last] = [formatDay(period.since, clock.zone), formatDay(period.until - 1, clock.zone)]
    const range = period.since > 0 ? SEARCH.dayRange(first, last) : SEARCH.upToDay(last)
    const days = first === last ? first : range[language]
    const typed = clip(period.phrase, 80)
    lines.push(SEARCH.dateReadAs(typed, days)[language])
    // The user may only have meant to ask what was done in that period, so we suggest the date alone.
    if (terms.length > 0 && (outside || before + hits.length === 0)) lines.push(SEARCH.tryDateAlone[language])
  }
  if (outside) lines.push(SEARCH.outsidePeriod[language])
  if (hits.length > 0) return lines
  if (before > 0) return [...lines, SEARCH.noSuchPage(before)[language]]
  const none = list === 'open' ? SEARCH.nothingOpen : terms.length > 0 || period ? SEARCH.noMatch : SEARCH.tooCommon
  lines.push(none[language])
  if (hasLongJournal && none === SEARCH.noMatch) lines.push(JOURNAL_TEXT.olderNotSearched[language])
  return elsewhere ? [...lines, SEARCH.elsewhere[language]] : lines
}

/** The lines that say which sessions the search could not see. */
function gaps({ missing, unreadable, unfinished }: SearchOutcome, { language }: CommandContext): string[] {
  return [
    missing > 0 ? SEARCH.notIndexed(missing)[language] : unfinished && SEARCH.unfinished[language],
    unreadable > 0 && SEARCH.unreadable(unreadable)[language],
  ].filter((line) => line !== false)
}

/** The line that says that there are more results. `how` is the way to get them, such as `--page 2`. */
export const moreLine = ({ more, counted }: SearchOutcome, how: Phrase, { language }: CommandContext): string[] =>
  more > 0 || !counted ? [SEARCH.more(more, counted, how[language])[language]] : []

/** Fits the entries into `maxBytes` by cutting the longest ones. No entry is left out. */
export function clipAll(entries: readonly string[], maxBytes: number): string[] {
  const needs = entries.map((entry) => ({ need: bytes(entry), weight: 1 }))
  return divideBudget(needs, maxBytes).map((room, index) => clip(entries[index]!, room))
}

export function resultsText(found: SearchOutcome, context: CommandContext, how: Phrase, maxBytes = Infinity): string {
  const [above, below] = [remarks(found, context), [...moreLine(found, how, context), ...gaps(found, context)]]
  const entries = found.hits.map((hit, index) =>
    [`${found.before + index + 1}. ${headline(hit, context)}`, hit.snippet, ...detailLines(hit, context)].join('\n> '),
  )
  const room = maxBytes - bytes([...above, ...below].join('\n')) - entries.length - 1
  return [...above, ...clipAll(entries, room), ...below].join('\n')
}

/** Converts search results to the form that the web page shows. */
export function viewOf(found: SearchOutcome, context: CommandContext): NonNullable<Reply['found']> {
  return {
    remarks: [...remarks(found, context), ...gaps(found, context)],
    hits: found.hits.map((hit) => {
      const { id, ref, kind, title, time, snippet, supersededBy, cwd } = hit
      const notes = [...marksOf(hit, context), ...detailLines(hit, context)]
      const folder = cwd === context.here.cwd ? undefined : cwd
      const isClosed = found.list === 'open' ? false : undefined
      return { id, ref, kind, title, time, snippet, supersededBy, notes, folder, isClosed }
    }),
  }
}
