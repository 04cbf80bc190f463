/** Checks a new entry against the format, `owners.yml` and the entries that are already in the journal. */
import { JOURNAL_TEXT } from '../../messages/journal.ts'
import { Refusal } from '../../messages/phrase.ts'
import { supersededBy } from '../../messages/superseded.ts'
import { yieldIfDue } from '../../platform/event-loop.ts'
import { clip } from '../../text/budget.ts'
import { oneLine } from '../../text/quote.ts'
import { redact } from '../../text/redact.ts'
import {
  assertValid,
  describe,
  idsOf,
  isWithdrawal,
  type JournalEntry,
  type Stream,
  withOurFieldNames,
} from './entries.ts'
import { delegationRef, delegationsAmong, idOf } from './identity.ts'
import { assertOwner } from './owners.ts'
import { StreamReader } from './read.ts'
import { decisionStates, type EntryState } from './standing.ts'

export interface CheckedEntry {
  entry: JournalEntry
  /** The decisions that the new entry replaces or withdraws, each with its state from before this entry. */
  ended: EntryState[]
}

/** The entries whose line contains `id`, oldest first. Other lines are not parsed, which saves time. */
async function entriesMentioning(root: string, stream: Stream, id: string): Promise<JournalEntry[]> {
  const reader = await StreamReader.open(root, stream)
  const entries: JournalEntry[] = []
  for (const line of reader.lines('oldest')) {
    const entry = line.toLowerCase().includes(id) ? reader.parse(line) : undefined
    if (entry) entries.push(entry)
    await yieldIfDue()
  }
  return entries
}

/** Finds the entry for a typed id, such as `d-2` or `d-2@3f9a`. It refuses an unknown or ambiguous id. */
function findById(
  stream: Stream,
  field: string,
  typed: string,
  byRef: Map<string, JournalEntry>,
): [string, JournalEntry] {
  const found = [...byRef].filter(([ref]) => ref === typed || ref.startsWith(`${typed}@`))
  if (found.length === 1) return found[0]!
  if (found.length === 0) throw new Refusal(JOURNAL_TEXT.unknownId(field, typed, stream))
  const list = found.map(
    ([id, entry]) => `\n  ${clip(oneLine(redact(describe(stream, { ...entry, id }), 'keep')), 200)}`,
  )
  throw new Refusal(JOURNAL_TEXT.ambiguousId(field, typed, list.join('')))
}

const bareId = (typed: string): string => typed.split('@')[0]!

/**
 * Completes an update of a task in the `handoffs` stream. Fields that the update omits are copied from the task's
 * latest entry. The status, the result and the duration are never copied.
 */
async function completeUpdate(root: string, given: JournalEntry): Promise<JournalEntry> {
  const typed = idOf(given)!
  const delegations = delegationsAmong(await entriesMentioning(root, 'handoffs', bareId(typed)))
  const [ref, latest] = findById('handoffs', 'id', typed, delegations)
  const { status: _status, result: _result, result_ko: _alias, duration_s: _duration, ...lasting } = latest
  const entry = { ...lasting, ...given, id: lasting.id }
  return delegationRef(entry) === ref ? entry : { ...entry, thread: ref.slice(ref.lastIndexOf('@') + 1) }
}

async function checkDecision(root: string, entry: JournalEntry): Promise<CheckedEntry> {
  const field = isWithdrawal('decisions', entry) ? 'withdraws' : 'supersedes'
  const ended: EntryState[] = []
  for (const typed of new Set(idsOf(entry[field]))) {
    const states = [...decisionStates((await entriesMentioning(root, 'decisions', bareId(typed))).reverse())].reverse()
    const [, old] = findById('decisions', field, typed, new Map(states.map((state) => [state.ref(), state.entry])))
    const state = states.find((each) => each.entry === old)!
    if (field === 'withdraws' && state.supersededBy !== undefined)
      throw new Refusal(JOURNAL_TEXT.notStanding(typed, supersededBy(oneLine(state.supersededBy))))
    ended.push(state)
  }
  await assertOwner(root, entry.owner, [entry.domain, ...ended.map((state) => state.entry.domain)])
  return { entry, ended }
}

export async function checkEntry(root: string, stream: Stream, given: JournalEntry): Promise<CheckedEntry> {
  const ours = stream === 'handoffs' ? withOurFieldNames({ ...given }) : given
  const entry = stream === 'handoffs' && typeof ours.id === 'string' ? await completeUpdate(root, ours) : ours
  assertValid(stream, entry)
  return stream === 'decisions' ? checkDecision(root, entry) : { entry, ended: [] }
}
