/**
 * Computes the present state of the journal's entries. A decision is "standing" until a later entry replaces or
 * withdraws it. A delegation (a task passed to another agent) is open while its latest status is `sent`.
 */
import { WITHDRAWN } from '../../messages/superseded.ts'
import { yieldIfDue } from '../../platform/event-loop.ts'
import { idsOf, isWithdrawal, type JournalEntry, show, timeOf } from './entries.ts'
import { decisionRef, delegationsAmong, idOf } from './identity.ts'
import type { StreamReader } from './read.ts'

/** To find the status of the tasks in the `handoffs` stream, we read only this many of its newest entries. */
const MAX_UPDATES = 6000

export interface EntryState {
  entry: JournalEntry
  /** The id of the later decision that replaced this one, or `WITHDRAWN`. */
  supersededBy?: string | undefined
  /** The entry's id plus a short hash, as in `d-2@3f9a`. The hash separates entries that have the same id. */
  ref(): string
}

/**
 * Yields the state of each decision. `entries` must be newest first. If several decisions have the id `d-2`, a plain
 * `d-2` in `supersedes` or `withdraws` means the nearest earlier decision, which is the one that its author saw.
 */
export function* decisionStates(entries: Iterable<JournalEntry>): Generator<EntryState> {
  const replaced = new Map<string | undefined, string>()
  const tagged = new Set<string | undefined>()
  const end = (ids: unknown, by: string): void => {
    for (const old of idsOf(ids)) {
      replaced.set(old, by)
      if (old.includes('@')) tagged.add(old.split('@')[0])
    }
  }
  for (const entry of entries) {
    const id = idOf(entry)
    if (isWithdrawal('decisions', entry)) {
      end(entry.withdraws, WITHDRAWN)
      continue
    }
    const supersededBy = (tagged.has(id) ? replaced.get(decisionRef(entry)) : undefined) ?? replaced.get(id)
    replaced.delete(id)
    end(entry.supersedes, show(entry.id))
    yield { entry, supersededBy, ref: () => decisionRef(entry) }
  }
}

/** Yields the state of each entry, newest first. For a task in `handoffs`, it yields only the latest update. */
export function* entryStates(reader: StreamReader): Generator<EntryState> {
  const entries = reader.entries('newest')
  if (reader.stream === 'decisions') yield* decisionStates(entries)
  else if (reader.stream === 'context') yield* entries.map((entry) => ({ entry, ref: () => '' }))
  else {
    const latest = delegationsAmong(entries.take(MAX_UPDATES).toArray().reverse())
    yield* Array.from(latest, ([ref, entry]) => ({ entry, ref: () => ref })).reverse()
  }
}

/**
 * Returns the last `limit` decisions that are not withdrawn or replaced, oldest first. If two decisions have the same
 * id, each id gets a hash, as in `d-2@3f9a`.
 */
export async function standingDecisions(reader: StreamReader, limit: number): Promise<JournalEntry[]> {
  const standing: JournalEntry[] = []
  const counts = new Map<string | undefined, number>()
  for (const { entry, supersededBy } of entryStates(reader)) {
    counts.set(idOf(entry), (counts.get(idOf(entry)) ?? 0) + 1)
    if (supersededBy === undefined && standing.push(entry) === limit) break
    await yieldIfDue()
  }
  const isShared = (entry: JournalEntry): boolean => entry.id != null && counts.get(idOf(entry))! > 1
  return standing.reverse().map((entry) => (isShared(entry) ? { ...entry, id: decisionRef(entry) } : entry))
}

/** Calls `standingDecisions` for each journal, and merges the results into one list, oldest first. */
export async function standingInAll(
  readers: readonly StreamReader[],
  limit: number,
): Promise<{ entry: JournalEntry; root: string }[]> {
  const standing = []
  for (const reader of readers)
    for (const entry of await standingDecisions(reader, limit)) standing.push({ entry, root: reader.root })
  // Within one journal, the order of the lines is more reliable than their times.
  return readers.length > 1 ? standing.sort((a, b) => timeOf(a.entry) - timeOf(b.entry)) : standing
}
