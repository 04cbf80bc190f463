/** Builds the short extract that a search hit shows. */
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
/** A command is cut to this size when its error is what matched, to leave room for the error. */
const COMMAND_BYTES = 70
const SNIPPET_LEAD_CHARS = 30

/** Returns the stretch of the text that contains the most terms. */
function bestStretch(passage: string, terms: readonly string[], maxBytes: number): string {
  const text = oneLine(passage)
  if (bytes(text) <= maxBytes) return text
  const positions = positionsOf(text, terms)
  const windows = positions.map(({ index }) => {
    const lead = Math.max(0, index - SNIPPET_LEAD_CHARS)
    const space = text.indexOf(' ', lead)
    const start = lead === 0 ? 0 : space >= 0 && space < index ? space + 1 : graphemeBoundary(text, lead)
    const snippet = (start > 0 ? '…' : '') + clip(text.slice(start), maxBytes)
    const found = positions.filter((each) => each.index >= start && each.index < start + snippet.length - 2)
    return { snippet, count: new Set(found.map(({ term }) => term)).size }
  })
  return windows.sort((a, b) => b.count - a.count)[0]?.snippet ?? clip(text, maxBytes)
}

const countTerms = (line: string, terms: readonly string[]): number =>
  new Set(positionsOf(line, terms).map(({ term }) => term)).size

/** Returns the `count` lines that contain the most terms, in their original order. */
export function bestLines(lines: readonly string[], terms: readonly string[], count: number): string[] {
  const best = lines.toSorted((a, b) => countTerms(b, terms) - countTerms(a, terms)).slice(0, count)
  return lines.filter((line) => best.includes(line))
}

/**
 * Matches the marks of headings, lists, emphasis and code, which are useless on one line. `plainText` does not fit
 * here: it is slower, and it drops link targets and most of a code block, which may be what matched.
 */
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
  const isError = error !== undefined && countTerms(error, terms) > countTerms(text, terms)
  const command = `$ ${bestStretch(text, terms, isError ? COMMAND_BYTES : SNIPPET_BYTES - 30)}${ending ? ` [${ending}]` : ''}`
  return isError ? `${command} → ${bestStretch(error, terms, SNIPPET_BYTES - bytes(command))}` : command
}

/** The position of a passage: its part, and its index in that part. */
type PassagePosition = Pick<Ranked, 'part' | 'passage'>

export const passageAt = ({ part, passage }: PassagePosition): Passage => part.passages()[passage]!

/** Returns the position of each passage of the conversation, in order. `line` has the passage's search terms. */
export const conversationPositions = (
  parts: readonly IndexedPart[],
  from?: PassagePosition,
): IteratorObject<PassagePosition & { line: string }> =>
  parts
    .values()
    .filter((part) => hasConversation(part) && part.seq >= (from?.part.seq ?? 0))
    .flatMap((part) => part.lines().map((line, passage) => ({ part, passage, line })))
    .drop(from?.passage ?? 0)

/** Returns the passages from `from` up to the next prompt. A long prompt is several passages with the same time. */
function restOfTurn(parts: readonly IndexedPart[], from: PassagePosition): Passage[] {
  const turn: Passage[] = []
  for (const passage of conversationPositions(parts, from).map(passageAt)) {
    const last = turn.at(-1) ?? passage
    if (passage.role === 'user' && (last.role !== 'user' || last.at !== passage.at)) break
    turn.push(passage)
  }
  return turn
}

/** Returns the answer to the prompt at that position, or '' if it has none. */
export function answerTo(parts: readonly IndexedPart[], prompt: PassagePosition): string {
  const byMessage = Map.groupBy(restOfTurn(parts, prompt), ({ role, at }) => `${role} ${at}`).values()
  const messages = byMessage.map((passages) => ({ ...passages[0], text: passages.map(({ text }) => text).join('\n') }))
  return answerOf(turnsOf(messages.toArray() as SpokenEntry[])[0]!) ?? ''
}

/** A prompt is shown with its answer, because someone who searches for a problem wants its solution. */
export function snippetAt(parts: readonly IndexedPart[], position: PassagePosition, terms: readonly string[]): string {
  const answer = passageAt(position).role === 'user' && answerTo(parts, position)
  return snippetOf(passageAt(position), terms) + (answer ? ` → ${answerLine(answer, ANSWER_BYTES)}` : '')
}

/** Finds the best passage after the snippet. It must have at least half of the terms. In a tie, the latest wins. */
export function laterMatch(
  parts: readonly IndexedPart[],
  first: PassagePosition,
  { terms, period }: WeighedQuery,
): PassagePosition | undefined {
  const { role, at } = passageAt(first)
  const shown = restOfTurn(parts, first).filter((each) => role === 'user' || each.at === at)
  let best: PassagePosition | undefined
  let most = terms.filter((term) => term.parts > 0).length / 2
  for (const position of conversationPositions(parts, first).drop(shown.length)) {
    const found = terms.filter(({ text, prefix }) => position.line.includes(prefix ? ` ${text}` : ` ${text} `)).length
    if (found > 0 && found >= most && isWithin(period, passageAt(position).at)) [best, most] = [position, found]
  }
  return best
}

/** Looks in the first part that is in the period. Returns its first passage with a query term, or else its first. */
export function firstInPeriod(parts: readonly IndexedPart[], { terms, period }: Query): PassagePosition | undefined {
  const isInside = (position: PassagePosition): boolean => isWithin(period, passageAt(position).at)
  const first = conversationPositions(parts).find(isInside)
  const near = first && conversationPositions([first.part]).filter(isInside)
  return near?.find(({ line }) => terms.some((term) => line.includes(` ${term} `))) ?? first
}

export function firstSnippet(parts: readonly IndexedPart[]): string {
  const [first] = conversationPositions(parts)
  return first ? snippetOf(passageAt(first), []) : ''
}
