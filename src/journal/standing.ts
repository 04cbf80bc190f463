/** What the journal says now: which decisions stand, and which handoffs are open. */
import { inside } from '../files/inside.ts'
import { namesIn } from '../files/io.ts'
import { breathe } from '../waiting.ts'
import { type Entry, idsOf, show } from './entries.ts'
import { JOURNAL, StreamReader } from './read.ts'

/** How much of a stream's end a first step reads. */
const COUNTED_CHARS = 256 * 1024

export interface State {
  entry: Entry
  /** The id of the later decision that replaced this one. */
  supersededBy?: string | undefined
}

export interface JournalCounts {
  decisions: number
  handoffs: number
  /** Older entries went uncounted. */
  partial: boolean
}

/** Entries newest first. Of a handoff, only its latest update. */
export function* states(reader: StreamReader, maxChars?: number): Generator<State> {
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
export async function standingDecisions(reader: StreamReader, limit: number): Promise<Entry[]> {
  const standing: Entry[] = []
  for (const { entry, supersededBy } of states(reader)) {
    if (supersededBy === undefined && standing.push(entry) === limit) break
    await breathe()
  }
  return standing.reverse()
}

export async function countStanding(root: string): Promise<JournalCounts | undefined> {
  if ((await namesIn(await inside(root, JOURNAL))).length === 0) return undefined
  const decisions = await StreamReader.open(root, 'decisions')
  const handoffs = await StreamReader.open(root, 'handoffs')
  return {
    decisions: [...states(decisions, COUNTED_CHARS)].filter(({ supersededBy }) => supersededBy === undefined).length,
    handoffs: [...states(handoffs, COUNTED_CHARS)].filter(({ entry }) => entry.status === 'sent').length,
    partial: Math.max(decisions.seen, handoffs.seen) > COUNTED_CHARS,
  }
}
