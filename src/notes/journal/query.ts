/** The journal queries `tail`, `grep` and `since`. None of them loads a whole journal file into memory. */
import { createContext, runInContext } from 'node:vm'
import { JOURNAL_TEXT } from '../../messages/journal.ts'
import { Refusal } from '../../messages/phrase.ts'
import { yieldIfDue } from '../../platform/event-loop.ts'
import { type JournalEntry, type Stream, timeOf } from './entries.ts'
import type { StreamReader } from './read.ts'

const BATCH = 100
const PATTERN_TIMEOUT_MS = 2000
export const MAX_TAIL = 10_000

export interface JournalRow {
  stream: Stream
  entry: JournalEntry
}

/** Returns the rows of a batch that should be kept. */
export type Filter = (rows: JournalRow[]) => JournalRow[]

export function tail(reader: StreamReader, count: number): JournalRow[] {
  const newest = reader.entries('newest').take(count)
  return Array.from(newest, (entry) => ({ stream: reader.stream, entry })).reverse()
}

/** Yields the entries of all the streams together, in order of time. */
function* merged(readers: readonly StreamReader[]): Generator<JournalRow> {
  const heads = readers.map((reader) => ({ stream: reader.stream, rest: reader.entries('oldest'), time: 0, entry: {} }))
  const advance = (head: (typeof heads)[number]): void => {
    const { done, value } = head.rest.next()
    Object.assign(head, { entry: value, time: done ? Infinity : timeOf(value) })
  }
  try {
    heads.forEach(advance)
    for (;;) {
      const head = heads.reduce((a, b) => (b.time < a.time ? b : a))
      if (head.time === Infinity) return
      yield { stream: head.stream, entry: head.entry }
      advance(head)
    }
  } finally {
    for (const { rest } of heads) rest.return(undefined)
  }
}

export async function* select(
  readers: readonly StreamReader[],
  filter: Filter,
  signal?: AbortSignal,
): AsyncGenerator<JournalRow> {
  const batch: JournalRow[] = []
  for (const row of merged(readers)) {
    if (batch.push(row) < BATCH) continue
    yield* filter(batch.splice(0))
    await yieldIfDue(signal)
  }
  yield* filter(batch)
}

export const since =
  (time: number): Filter =>
  (rows) =>
    rows.filter(({ entry }) => timeOf(entry) >= time)

const valuesOf = (value: unknown): string =>
  typeof value === 'object' && value !== null ? Object.values(value).map(valuesOf).join('\n') : String(value)

/** Keeps the entries that have a value which contains `text`, in any letter case. */
export const containing =
  (text: string): Filter =>
  (rows) =>
    rows.filter(({ entry }) => valuesOf(entry).toLowerCase().includes(text.toLowerCase()))

/** Keeps the entries in which a value matches `pattern`, either as plain text or as a regular expression. */
export function matching(pattern: string): Filter {
  let expression: RegExp
  try {
    expression = new RegExp(pattern, 'im')
  } catch {
    return containing(pattern)
  }
  const context = createContext()
  return (rows) => {
    const literal = new Set(containing(pattern)(rows))
    context.work = () => rows.filter((row) => literal.has(row) || expression.test(valuesOf(row.entry)))
    try {
      // A regular expression can run for very long, and only code that `vm` runs can be stopped by a timeout.
      return runInContext('work()', context, { timeout: PATTERN_TIMEOUT_MS }) as JournalRow[]
    } catch {
      throw new Refusal(JOURNAL_TEXT.slowPattern)
    }
  }
}
