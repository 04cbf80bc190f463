/** Builds the short extract that a search hit shows. */
import { basename } from 'node:path'
import { hasConversation, type IndexedPart, type Passage } from '../store/rows.ts'
import { graphemeBoundary, bytes, clip } from '../text/budget.ts'
import { errorLines } from '../text/error-lines.ts'
import { plainSentences } from '../text/prose.ts'
import { oneLine } from '../text/quote.ts'
import { exactTerms, positionsOf, queryTerms } from '../text/terms.ts'
import { isWithin } from '../text/time.ts'
import { answerLine } from '../work/outcome.ts'
import { answerOf } from '../work/turns.ts'
import type { Query } from './query.ts'
import type { Ranked } from './rank.ts'
import type { WeighedQuery } from './score.ts'
import { storedTurnAt } from './stored-turns.ts'

const SNIPPET_BYTES = 240
const ANSWER_BYTES = 200
/** A command is cut to this size when its error is what matched, to leave room for the error. */
const COMMAND_BYTES = 70
const SNIPPET_LEAD_CHARS = 30

/** Returns the extract of about `maxBytes` that contains the most terms. */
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

/** Returns the best extract without Markdown marks, which are useless on one line. They stay if a URL matched. */
function plainStretch(text: string, terms: readonly string[]): string {
  const sentences = text.split(/(?:^|\n) *(?:#+ |[-*>] )|\n/).flatMap(plainSentences)
  const plain = sentences.join(' ').replace(/(?<=[。！？；，]) /g, '')
  return bestStretch(plain && countTerms(plain, terms) >= countTerms(text, terms) ? plain : text, terms, SNIPPET_BYTES)
}

const UNFINISHED = { running: 'background job', stopped: 'stopped', unknown: 'outcome unknown' }

/** Returns `gap` and a few words on how a command ended, or '' if it ended without error. */
export function commandEnding({ failure, unfinished }: Passage, gap: string): string {
  const ending = unfinished ? UNFINISHED[unfinished] : failure
  return ending ? `${gap}[${ending}]` : ''
}

function snippetOf(passage: Passage, terms: readonly string[]): string {
  const { role, text, errors = [] } = passage
  if (role !== 'command') return plainStretch(text, terms)
  const [error = ''] = bestLines(errors, terms, 1)
  const isError = countTerms(error, terms) > countTerms(text, terms)
  const command = `$ ${bestStretch(text, terms, isError ? COMMAND_BYTES : SNIPPET_BYTES - 30)}${commandEnding(passage, ' ')}`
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

/** Returns the answer of the turn that was running at that time, or '' if it has none. */
function answerAt(parts: readonly IndexedPart[], at: number): string {
  const turn = storedTurnAt(parts, at)
  return (turn && answerOf(turn)) ?? ''
}

export const answerTo = (parts: readonly IndexedPart[], prompt: PassagePosition): string =>
  answerAt(parts, passageAt(prompt).at)

/** Removes an error or a path that only repeats the query. If any word differs, it is kept to show the difference. */
function withoutQuery(passage: Passage, terms: readonly string[]): Passage {
  const { role, text, errors = role === 'file' ? [text] : errorLines(text, false) } = passage
  const repeated = errors.filter((line) => queryTerms(line).every((term) => terms.includes(term)))
  const repeatedTerms = repeated.flatMap((line) => [...queryTerms(line), ...exactTerms(line)])
  if (!terms.every((term) => repeatedTerms.includes(term))) return passage
  if (role === 'command') return { ...passage, errors: [] }
  return { ...passage, text: repeated.reduce((rest, line) => rest.replace(line, ''), text).trim() }
}

/** Adds the turn's answer to a prompt, command or changed file, because a search for a problem is for its solution. */
export function snippetWithAnswer(parts: readonly IndexedPart[], passage: Passage, terms: readonly string[]): string {
  const answer = ['user', 'command', 'file'].includes(passage.role) && answerAt(parts, passage.at)
  if (!answer) return snippetOf(passage, terms)
  // An answer often lists the changed files. The line about this file then says the most.
  const aboutFile = passage.role === 'file' ? answer.indexOf(basename(passage.text)) : -1
  const said =
    aboutFile < 0
      ? answerLine(answer, ANSWER_BYTES)
      : plainStretch(answer.slice(answer.lastIndexOf('\n', aboutFile) + 1), [])
  return [snippetOf(withoutQuery(passage, terms), terms), said].filter(Boolean).join(' → ')
}

/** Finds the best passage after the snippet. It must have at least half of the terms. In a tie, the latest wins. */
export function laterMatch(
  parts: readonly IndexedPart[],
  first: PassagePosition,
  { terms, period }: WeighedQuery,
): PassagePosition | undefined {
  const { role, at } = passageAt(first)
  const turn = role === 'user' ? storedTurnAt(parts, at) : undefined
  const shownUntil = (turn?.afterword ?? turn?.answers.at(-1))?.at ?? at
  let best: PassagePosition | undefined
  let most = terms.filter((term) => term.parts > 0).length / 2
  for (const position of conversationPositions(parts, first)) {
    const found = terms.filter(({ text, prefix }) => position.line.includes(prefix ? ` ${text}` : ` ${text} `)).length
    const time = found > 0 && found >= most ? passageAt(position).at : 0
    if (time > shownUntil && isWithin(period, time)) [best, most] = [position, found]
  }
  return best
}

/** Takes the first part in the period. Returns its first passage with a query term, or else its first passage. */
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
