/** The entries that an account of a session is made from, redacted. The others matter only to search. */
import { clip } from '../text/budget.ts'
import { isVerdict } from '../text/error-lines.ts'
import type { InDoubt } from '../text/redact.ts'
import { errorsOf } from './commands.ts'
import { label, publishable } from './publishable.ts'
import { type Entry, hasRole } from './transcript.ts'
import { isRequest, RECENT_TURNS, turnsOf } from './turns.ts'

/** Of a longer text the two ends are kept. The longest real summary has 14,000 characters. */
const MESSAGE_CHARS = 6000
const DOCUMENT_CHARS = 56_000
const OLD_PROMPT_CHARS = 300
const COMMAND_BYTES = 400
const MAX_FILES = 120
const MAX_TODOS = 30
const MAX_COMMANDS = 40
const MAX_CALLS = 10

/** Of each of these, only the last can still hold. */
const LAST_ONLY = ['summary', 'plan', 'proposal', 'feedback', 'question', 'todos', 'goal', 'gap'] as const

function redacted(entry: Entry, maxChars: number, inDoubt: InDoubt | undefined): Entry {
  if (entry.role === 'todos')
    return { ...entry, open: entry.open.slice(0, MAX_TODOS).map((todo) => label(todo, inDoubt)), done: [] }
  if (!('text' in entry)) return entry
  const text = publishable(entry.text, maxChars, inDoubt)
  if (entry.role === 'goal') return { ...entry, text, blockedBy: entry.blockedBy && label(entry.blockedBy) }
  if (entry.role !== 'command')
    return { ...entry, text, ...(entry.text.length > maxChars && text.includes('\n…\n') && { cut: true }) }
  const errors = errorsOf(entry)
  const output = errors.filter((line, index) => index === 0 || line === errors.find(isVerdict))
  return { ...entry, text: clip(text, COMMAND_BYTES), output }
}

export function essentialsOf(entries: readonly Entry[], inDoubt?: InDoubt): Entry[] {
  const turns = turnsOf(entries)
  const first = turns.find(isRequest)
  const maxChars = new Map<Entry | undefined, number>()
  const keep = (some: readonly (Entry | undefined)[], chars = MESSAGE_CHARS): void => {
    for (const entry of some) maxChars.set(entry, chars)
  }

  for (const [index, turn] of turns.entries()) {
    const { prompt, replies, answers, calls, edit, end } = turn
    keep([prompt, edit, end], OLD_PROMPT_CHARS)
    if (index === 0 || turn === first || index >= turns.length - RECENT_TURNS)
      keep([prompt, ...replies, ...answers, ...calls.slice(0, MAX_CALLS)])
  }
  // The end between two answers is what keeps them both.
  keep(entries.filter(hasRole('end')).slice(-2 * RECENT_TURNS))
  keep(
    LAST_ONLY.map((role) => entries.findLast(hasRole(role))),
    DOCUMENT_CHARS,
  )
  const files = entries.filter(hasRole('file', 'deliverable'))
  keep(
    Map.groupBy(files.toReversed(), ({ role, text }) => role + text)
      .values()
      .map(([last]) => last)
      .take(MAX_FILES)
      .toArray(),
  )
  keep(sinceLastEdit(entries).filter(hasRole('command')).slice(-MAX_COMMANDS))
  return entries.flatMap((entry) => (maxChars.has(entry) ? redacted(entry, maxChars.get(entry)!, inDoubt) : []))
}

export const sinceLastEdit = (entries: readonly Entry[]): Entry[] =>
  entries.slice(entries.findLastIndex(hasRole('file')) + 1)
