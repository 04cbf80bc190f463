/** What the journal says now: which decisions stand, and which delegations are open. */
import { inside } from '../../files/inside.ts'
import { namesIn } from '../../files/read.ts'
import { yieldIfDue } from '../../platform/event-loop.ts'
import { idsOf, type JournalEntry, show } from './entries.ts'
import { JOURNAL, StreamReader } from './read.ts'

/** How much of a stream's end a first step reads. */
const COUNTED_CHARS = 256 * 1024

export interface EntryState {
  entry: JournalEntry
  /** The id of the later decision that replaced this one. */
  supersededBy?: string | undefined
}

export interface JournalCounts {
  decisions: number
  delegations: number
  /** Older entries went uncounted. */
  partial: boolean
}

/** Entries newest first. Of a delegation, only its latest update. */
export function* states(reader: StreamReader, maxChars?: number): Generator<EntryState> {
  const replaced = new Map<string, string>()
  for (const entry of reader.entries('newest', maxChars)) {
    const [id] = idsOf(entry.id)
    if (reader.stream === 'decisions') {
      for (const old of idsOf(entry.supersedes)) replaced.set(old, show(entry.id))
      yield { entry, supersededBy: id === undefined ? undefined : replaced.get(id) }
    } else if (reader.stream === 'context' || id === undefined) yield { entry }
    else if (!replaced.has(id)) {
      replaced.set(id, id)
      yield { entry }
    }
  }
}

/** The newest decisions that no later one replaced, oldest first. */
export async function standingDecisions(reader: StreamReader, limit: number): Promise<JournalEntry[]> {
  const standing: JournalEntry[] = []
  for (const { entry, supersededBy } of states(reader)) {
    if (supersededBy === undefined && standing.push(entry) === limit) break
    await yieldIfDue()
  }
  return standing.reverse()
}

export async function countStanding(root: string): Promise<JournalCounts | undefined> {
  if ((await namesIn(await inside(root, JOURNAL))).length === 0) return undefined
  const decisions = await StreamReader.open(root, 'decisions')
  const delegations = await StreamReader.open(root, 'handoffs')
  return {
    decisions: [...states(decisions, COUNTED_CHARS)].filter(({ supersededBy }) => supersededBy === undefined).length,
    delegations: [...states(delegations, COUNTED_CHARS)].filter(({ entry }) => entry.status === 'sent').length,
    partial: Math.max(decisions.seen, delegations.seen) > COUNTED_CHARS,
  }
}
