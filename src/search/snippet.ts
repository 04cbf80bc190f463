/** What to show of a hit. */
import { holdsText, type IndexedPart, type Passage } from '../store/rows.ts'
import { boundary, bytes, clip } from '../text/budget.ts'
import { oneLine } from '../text/quote.ts'
import { positionsOf } from '../text/terms.ts'
import { isWithin } from '../text/time.ts'
import type { Query } from './query.ts'

export const SNIPPET_BYTES = 240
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
    const start = lead === 0 ? 0 : space >= 0 && space < index ? space + 1 : boundary(text, lead)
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

export function snippetOf({ role, text, failure, errors = [] }: Passage, terms: readonly string[]): string {
  if (role !== 'command') return bestStretch(text.replace(MARKDOWN, '$1$2'), terms, SNIPPET_BYTES)
  const [error] = bestLines(errors, terms, 1)
  const isError = error !== undefined && termsHeld(error, terms) > termsHeld(text, terms)
  const command = `$ ${bestStretch(text, terms, isError ? COMMAND_BYTES : SNIPPET_BYTES - 30)}${failure ? ` [${failure}]` : ''}`
  return isError ? `${command} → ${bestStretch(error, terms, SNIPPET_BYTES - bytes(command))}` : command
}

/** The first passage of a document's text in the period, preferring one that holds a term. */
export function firstPassage(
  parts: readonly IndexedPart[],
  { terms, period }: Omit<Query, 'words'>,
): Passage | undefined {
  for (const part of parts.filter(holdsText)) {
    const [lines, passages] = [part.lines(), part.passages()]
    const matching = passages.filter((_, line) => terms.some((term) => lines[line]!.includes(` ${term} `)))
    const passage = [...matching, ...passages].find(({ at }) => isWithin(period, at))
    if (passage) return passage
  }
  return undefined
}

export function firstSnippet(parts: readonly IndexedPart[]): string {
  const passage = firstPassage(parts, { terms: [] })
  return passage ? snippetOf(passage, []) : ''
}
