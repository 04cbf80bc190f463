/** What to show of a hit. */
import { hasConversation, type IndexedPart, type Passage } from '../store/rows.ts'
import { graphemeBoundary, bytes, clip } from '../text/budget.ts'
import { oneLine } from '../text/quote.ts'
import { positionsOf } from '../text/terms.ts'
import { isWithin } from '../text/time.ts'
import { answerLine } from '../work/outcome.ts'
import type { SpokenEntry } from '../work/transcript.ts'
import { answerOf, turnsOf } from '../work/turns.ts'
import type { Query } from './query.ts'
import type { Ranked } from './rank.ts'
import type { WeighedQuery } from './score.ts'

const SNIPPET_BYTES = 240
const ANSWER_BYTES = 200
/** Of a command whose error is what matched. */
const COMMAND_BYTES = 70
const SNIPPET_LEAD_CHARS = 30

/** The stretch of a text that holds the most of the terms. */
function bestStretch(passage: string, terms: readonly string[], maxBytes: number): string {
  const text = oneLine(passage)
  if (bytes(text) <= maxBytes) return text
  const positions = positionsOf(text, terms)
  const windows = positions.map(({ index }) => {
    const lead = Math.max(0, index - SNIPPET_LEAD_CHARS)
    const space = text.indexOf(' ', lead)
    const start = lead === 0 ? 0 : space >= 0 && space < index ? space + 1 : graphemeBoundary(text, lead)
    const snippet = (start > 0 ? '…' : '') + clip(text.slice(start), maxBytes)
    const held = positions.filter((each) => each.index >= start && each.index < start + snippet.length - 2)
    return { snippet, count: new Set(held.map(({ term }) => term)).size }
  })
  return windows.sort((a, b) => b.count - a.count)[0]?.snippet ?? clip(text, maxBytes)
}

const termsHeld = (line: string, terms: readonly string[]): number =>
  new Set(positionsOf(line, terms).map(({ term }) => term)).size

/** Those with the most of the terms, in their own order. */
export function bestLines(lines: readonly string[], terms: readonly string[], count: number): string[] {
  const best = lines.toSorted((a, b) => termsHeld(b, terms) - termsHeld(a, terms)).slice(0, count)
  return lines.filter((line) => best.includes(line))
}

/** Marks of headings, lists, emphasis and code, which mean nothing on one line. */
const MARKDOWN = /^ *(?:#{1,6}|[-*>]) |^```\w*|\*\*(?=\S)(.+?)\*\*|`([^`\n]+)`/gm

const UNFINISHED = { running: 'background job', stopped: 'stopped', unknown: 'outcome unknown' }

/** A few words on how a command ended. Undefined if it ended without error. */
export const commandEnding = ({ failure, unfinished }: Passage): string | undefined =>
  unfinished ? UNFINISHED[unfinished] : failure

export function snippetOf(passage: Passage, terms: readonly string[]): string {
  const { role, text, errors = [] } = passage
  const ending = commandEnding(passage)
  if (role !== 'command') return bestStretch(text.replace(MARKDOWN, '$1$2'), terms, SNIPPET_BYTES)
  const [error] = bestLines(errors, terms, 1)
  const isError = error !== undefined && termsHeld(error, terms) > termsHeld(text, terms)
  const command = `$ ${bestStretch(text, terms, isError ? COMMAND_BYTES : SNIPPET_BYTES - 30)}${ending ? ` [${ending}]` : ''}`
  return isError ? `${command} → ${bestStretch(error, terms, SNIPPET_BYTES - bytes(command))}` : command
}

/** Where a passage stands in its document. */
export type Place = Pick<Ranked, 'part' | 'passage'>

export const passageAt = ({ part, passage }: Place): Passage => part.passages()[passage]!

/** Of a document's text, in order, each with its terms. */
export const placesIn = (parts: readonly IndexedPart[], from?: Place): IteratorObject<Place & { line: string }> =>
  parts
    .values()
    .filter((part) => hasConversation(part) && part.seq >= (from?.part.seq ?? 0))
    .flatMap((part) => part.lines().map((line, passage) => ({ part, passage, line })))
    .drop(from?.passage ?? 0)

/** The passages from there up to the next prompt. Those of one long message have one time. */
function restOfTurn(parts: readonly IndexedPart[], from: Place): Passage[] {
  const turn: Passage[] = []
  for (const passage of placesIn(parts, from).map(passageAt)) {
    const last = turn.at(-1) ?? passage
    if (passage.role === 'user' && (last.role !== 'user' || last.at !== passage.at)) break
    turn.push(passage)
  }
  return turn
}

/** The answer to the prompt at that place, or '' if it has none. */
export function answerTo(parts: readonly IndexedPart[], prompt: Place): string {
  const byMessage = Map.groupBy(restOfTurn(parts, prompt), ({ role, at }) => `${role} ${at}`).values()
  const messages = byMessage.map((passages) => ({ ...passages[0], text: passages.map(({ text }) => text).join('\n') }))
  return answerOf(turnsOf(messages.toArray() as SpokenEntry[])[0]!) ?? ''
}

/** A prompt comes with its answer, since whoever searches for a symptom wants the cure. */
export function snippetAt(parts: readonly IndexedPart[], place: Place, terms: readonly string[]): string {
  const answer = passageAt(place).role === 'user' && answerTo(parts, place)
  return snippetOf(passageAt(place), terms) + (answer ? ` → ${answerLine(answer, ANSWER_BYTES)}` : '')
}

/** After what the snippet shows, the last of the passages that have the most of the terms, if that is half of them. */
export function laterPlace(
  parts: readonly IndexedPart[],
  first: Place,
  { terms, period }: WeighedQuery,
): Place | undefined {
  const { role, at } = passageAt(first)
  const shown = restOfTurn(parts, first).filter((each) => role === 'user' || each.at === at)
  let [best, most]: [Place | undefined, number] = [undefined, terms.filter((term) => term.parts > 0).length / 2]
  for (const place of placesIn(parts, first).drop(shown.length)) {
    const held = terms.filter(({ text, prefix }) => place.line.includes(prefix ? ` ${text}` : ` ${text} `)).length
    if (held > 0 && held >= most && isWithin(period, passageAt(place).at)) [best, most] = [place, held]
  }
  return best
}

/** The first passage in the period, or a later one of the same part that holds a term. */
export function firstPlace(parts: readonly IndexedPart[], { terms, period }: Query): Place | undefined {
  const isInside = (place: Place): boolean => isWithin(period, passageAt(place).at)
  const first = placesIn(parts).find(isInside)
  const near = first && placesIn([first.part]).filter(isInside)
  return near?.find(({ line }) => terms.some((term) => line.includes(` ${term} `))) ?? first
}

export function firstSnippet(parts: readonly IndexedPart[]): string {
  const [first] = placesIn(parts)
  return first ? snippetOf(passageAt(first), []) : ''
}
