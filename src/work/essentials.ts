/** Picks the entries that go into a session's digest, and redacts them. Only search uses the other entries. */
import { clip } from '../text/budget.ts'
import { isVerdict } from '../text/error-lines.ts'
import type { InDoubt } from '../text/redact.ts'
import { errorsOf } from './commands.ts'
import { publishable, publishableLine } from './publishable.ts'
import { type Entry, hasRole } from './transcript.ts'
import { isEdit, isRequest, RECENT_TURNS, turnsOf } from './turns.ts'

/** Of a message with more characters than this, we keep only the start and the end. */
const MESSAGE_CHARS = 6000
/** The size limit for a summary, a plan or a similar text. The longest real summary we saw had 14,000 characters. */
const DOCUMENT_CHARS = 56_000
const OLD_PROMPT_CHARS = 300
const COMMAND_BYTES = 400
const MAX_FILES = 120
const MAX_TODOS = 30
const MAX_COMMANDS = 40
const MAX_FAILURES = 10
const MAX_CALLS = 10

/** The rule that decides which entries of each role are kept. The compiler asks for a rule when a role is added. */
const KEPT: Record<Entry['role'], 'with its turn' | 'last one' | 'last for each path' | 'recent commands' | 'never'> = {
  user: 'with its turn',
  assistant: 'with its turn',
  afterword: 'with its turn',
  reply: 'with its turn',
  call: 'with its turn',
  end: 'with its turn',
  summary: 'last one',
  plan: 'last one',
  proposal: 'last one',
  feedback: 'last one',
  question: 'last one',
  todos: 'last one',
  goal: 'last one',
  gap: 'last one',
  file: 'last for each path',
  deliverable: 'last for each path',
  command: 'recent commands',
  unasked: 'never',
  recall: 'never',
  commit: 'never',
}

function redacted(entry: Entry, maxChars: number, inDoubt: InDoubt | undefined): Entry {
  if (entry.role === 'todos')
    return { ...entry, open: entry.open.slice(0, MAX_TODOS).map((todo) => publishableLine(todo, inDoubt)), done: [] }
  if (!('text' in entry)) return entry
  const text = publishable(entry.text, maxChars, inDoubt)
  if (entry.role === 'goal') return { ...entry, text, blockedBy: entry.blockedBy && publishableLine(entry.blockedBy) }
  if (entry.role !== 'command')
    return { ...entry, text, ...(entry.text.length > maxChars && text.includes('\n…\n') && { cut: true }) }
  const errors = errorsOf(entry)
  const output = errors.filter((line, index) => index === 0 || line === errors.find(isVerdict))
  return { ...entry, text: clip(text, COMMAND_BYTES), folder: publishable(entry.folder), output }
}

export function essentialsOf(entries: readonly Entry[], inDoubt?: InDoubt): Entry[] {
  const turns = turnsOf(entries)
  const first = turns.find(isRequest)
  const maxChars = new Map<Entry | undefined, number>()
  const keep = (some: Iterable<Entry | undefined>, chars = MESSAGE_CHARS): void => {
    for (const entry of some) maxChars.set(entry, chars)
  }
  /** Groups the entries that have this rule by `nameOf`. Returns the last entry of each group, latest first. */
  const lastOfEach = (rule: (typeof KEPT)[Entry['role']], nameOf: (entry: Entry) => string): IteratorObject<Entry> =>
    Map.groupBy(entries.filter(({ role }) => KEPT[role] === rule).reverse(), nameOf)
      .values()
      .map(([last]) => last!)

  for (const [index, turn] of turns.entries()) {
    const { prompt, replies, answers, afterword, calls, edit, end } = turn
    keep([prompt, edit, end], OLD_PROMPT_CHARS)
    if (index === 0 || turn === first || index >= turns.length - RECENT_TURNS)
      keep([prompt, ...replies, ...answers, afterword, ...calls.slice(0, MAX_CALLS)])
  }
  // `turnsOf` keeps two answers to one prompt only if it finds an `end` entry between them.
  keep(entries.filter(hasRole('end')).slice(-2 * RECENT_TURNS))
  keep(
    lastOfEach('last one', ({ role }) => role),
    DOCUMENT_CHARS,
  )
  keep(lastOfEach('last for each path', (entry) => entry.role + ('text' in entry ? entry.text : '')).take(MAX_FILES))
  // Skip commands that only look (`ls`, `grep`). Many of those in a row would push out a command that passed.
  const commands = entries
    .filter(hasRole('command'))
    .filter((each) => each.result || each.failure || each.unfinished || isEdit(each))
  keep(commands.slice(-MAX_COMMANDS))
  keep(commands.filter(({ awaits }) => awaits).slice(-MAX_FAILURES))
  return entries.flatMap((entry) => (maxChars.has(entry) ? redacted(entry, maxChars.get(entry)!, inDoubt) : []))
}
