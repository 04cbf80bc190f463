/** Chooses the journal entries that a search can find. A journal may be far too large to index whole. */
import { revisionOf } from '../../files/read.ts'
import { yieldIfDue } from '../../platform/event-loop.ts'
import { show, STREAMS } from './entries.ts'
import { StreamReader } from './read.ts'
import { type EntryState, entryStates } from './standing.ts'

/** Search covers this many of the newest entries of each journal file, even withdrawn or replaced ones. */
const NEWEST_ENTRIES = 2000
/** Search also covers older decisions that still apply, up to this many characters (about 20,000 decisions). */
const OLDER_STANDING_CHARS = 4_000_000
/** Each indexed entry has a fixed cost, so a shorter one is counted as this long. */
const MIN_ENTRY_CHARS = 200

/** Caches the chosen entries of each folder with many decisions, because reading 100 MB takes seconds. */
const remembered = new Map<string, { revision: string; chosen: EntryState[] }>()

/** The entries to index, newest first. */
export async function searchableEntries(reader: StreamReader): Promise<EntryState[]> {
  if (reader.stream !== 'decisions') return choose(reader)
  const revision = reader.files.map(({ stats }) => revisionOf(stats)).join()
  const last = remembered.get(reader.root)
  if (last?.revision === revision) return last.chosen
  remembered.delete(reader.root)
  const chosen = await choose(reader)
  if (chosen.length >= NEWEST_ENTRIES) remembered.set(reader.root, { revision, chosen })
  return chosen
}

async function choose(reader: StreamReader): Promise<EntryState[]> {
  const chosen: EntryState[] = []
  let room = OLDER_STANDING_CHARS
  for (const state of entryStates(reader)) {
    if (chosen.length < NEWEST_ENTRIES) chosen.push(state)
    else if (reader.stream !== 'decisions' || room <= 0) break
    else if (state.supersededBy === undefined) {
      chosen.push(state)
      room -= Math.max(MIN_ENTRY_CHARS, show(state.entry).length)
    }
    await yieldIfDue()
  }
  return chosen
}

/** True if a stream is so long that a search may miss its older entries. It reads only the end of each stream. */
export async function mayHaveUnsearchedEntries(root: string): Promise<boolean> {
  for (const stream of STREAMS) {
    let count = 0
    for (const line of (await StreamReader.open(root, stream)).lines('newest')) {
      if (line.trim() && ++count > NEWEST_ENTRIES) return true
      await yieldIfDue()
    }
  }
  return false
}
