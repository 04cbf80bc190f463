/** The fields of a journal entry, and the checks that a new entry must pass. */
import type { GenericSchema } from 'valibot'
import { JOURNAL_TEXT } from '../../messages/journal.ts'
import { type Phrase, Refusal } from '../../messages/phrase.ts'
import { library } from '../../platform/libraries.ts'
import { parseDate } from '../../text/time.ts'

/** A stream is one journal file. `handoffs` holds tasks passed between agents, which the code calls delegations. */
export const STREAMS = ['context', 'decisions', 'handoffs'] as const
export type Stream = (typeof STREAMS)[number]

/** Files are edited by hand and by other tools, so a stored entry's fields may be anything. */
export type JournalEntry = Record<string, unknown>

export const ID_PREFIX = { decisions: 'd-', handoffs: 'hf-' }

interface Rule {
  schema: GenericSchema
  expected: Phrase
}

export const isEntry = (value: unknown): value is JournalEntry =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** A withdrawal is an entry that cancels a decision. It is stored with the decisions, but is not one and has no id. */
export const isWithdrawal = (stream: Stream, entry: JournalEntry): boolean =>
  stream === 'decisions' && entry.decision == null && entry.withdraws != null

export const nestsDeeperThan = (value: unknown, depth: number): boolean =>
  depth < 0 ||
  (typeof value === 'object' && value !== null && Object.values(value).some((item) => nestsDeeperThan(item, depth - 1)))

function makeRules(): Record<Stream | 'withdrawal', Record<string, Rule>> {
  const v = library('valibot')
  const { expected } = JOURNAL_TEXT
  const filled = v.pipe(v.string(), v.regex(/\S/))
  const text = { schema: filled, expected: expected.text }
  const texts = { schema: v.union([filled, v.array(filled)]), expected: expected.texts }
  const textOrObject = { schema: v.union([filled, v.custom(isEntry)]), expected: expected.textOrObject }
  const oneOf = (...words: string[]): Rule => ({ schema: v.picklist(words), expected: expected.oneOf(words) })
  const optional = (rule: Rule): Rule => ({ ...rule, schema: v.nullish(rule.schema) })
  const absent = optional({ schema: v.never(), expected: expected.absent })
  return {
    context: {
      kind: oneOf('directive', 'classification', 'dispatch', 'result', 'block', 'note'),
      from: text,
      to: optional(texts),
      content: textOrObject,
      refs: optional(texts),
    },
    decisions: {
      id: optional({ schema: v.never(), expected: expected.assigned }),
      domain: text,
      owner: text,
      decision: text,
      rationale: optional(text),
      supersedes: optional(texts),
    },
    withdrawal: {
      id: absent,
      owner: text,
      withdraws: { schema: v.union([filled, v.pipe(v.array(filled), v.nonEmpty())]), expected: expected.ids },
      rationale: optional(text),
      supersedes: absent,
    },
    handoffs: {
      id: optional(text),
      from: text,
      to: text,
      status: oneOf('sent', 'completed', 'failed', 'timeout'),
      prompt: text,
      expect: optional(textOrObject),
      result: optional(textOrObject),
      duration_s: optional({ schema: v.pipe(v.number(), v.minValue(0)), expected: expected.seconds }),
    },
  }
}

let rules: ReturnType<typeof makeRules> | undefined
const rulesOf = (kind: Stream | 'withdrawal'): Record<string, Rule> => (rules ??= makeRules())[kind]

export function streamNamed(name: unknown): Stream {
  const typed = String(name)
    .toLowerCase()
    .replace(/\.jsonl$/, '')
  const stream = STREAMS.find((each) => each === typed || each === `${typed}s`)
  if (stream) return stream
  throw new Refusal(JOURNAL_TEXT.unknownStream)
}

/**
 * Other tools write the fields `prompt_en` and `result_ko`, where we write `prompt` and `result`. This copies their
 * values to our fields, unless ours are set already. It changes `entry` in place.
 */
export function withOurFieldNames(entry: JournalEntry): JournalEntry {
  if (entry.prompt_en !== undefined) entry.prompt ??= entry.prompt_en
  if (entry.result_ko !== undefined) entry.result ??= entry.result_ko
  return entry
}

export function assertValid(stream: Stream, entry: JournalEntry): void {
  const kind = isWithdrawal(stream, entry) ? 'withdrawal' : stream
  for (const [field, { schema, expected }] of Object.entries(rulesOf(kind))) {
    if (library('valibot').is(schema, entry[field])) continue
    throw new Refusal((entry[field] == null ? JOURNAL_TEXT.missingField : JOURNAL_TEXT.wrongField)(field, expected))
  }
}

/** A field's value as text. A value that is not a string is written as JSON. */
export const show = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''))

/** Turns an id or a list of ids into a list of trimmed, lower-case ids, ready to compare. */
export const idsOf = (value: unknown): string[] => [value ?? []].flat().map((id) => show(id).trim().toLowerCase())

/** The entry's time in milliseconds, or 0 if it has no readable time. */
export function timeOf({ ts }: JournalEntry): number {
  const written = show(ts)
  const time = /^\d{4}-.*Z$/.test(written) ? Date.parse(written) : parseDate(written, 'UTC')?.since
  return time || 0
}

/** The values of the fields that `describe` does not show. */
export const undescribedValues = (stream: Stream, entry: JournalEntry): string[] =>
  Object.entries(entry).flatMap(([name, value]) =>
    name in rulesOf(stream) || /^(?:ts|thread|prompt_en|result_ko)$/.test(name) ? [] : show(value),
  )

/** The entry as text for a reader, without its time. */
export function describe(stream: Stream, entry: JournalEntry): string {
  const field = (name: string, before = ''): string => (entry[name] == null ? '' : before + show(entry[name]))
  const route = field('from', ' ') + field('to', ' → ')
  if (stream === 'context') return `${field('kind')}${route}: ${field('content')}${field('refs', ' — refs: ')}`
  if (stream === 'handoffs') {
    return `${field('id')}${field('status', ' ')}${route}: ${field('prompt')}${field('expect', ' — expect: ')}${field('result', ' — result: ')}`
  }
  if (isWithdrawal(stream, entry))
    return `[${field('owner')}] withdraws ${field('withdraws')}${field('rationale', ' — ')}`
  return `${field('id')} [${field('domain')}, ${field('owner')}] ${field('decision')}${field('rationale', ' — ')}${field('supersedes', ' — supersedes ')}`
}
