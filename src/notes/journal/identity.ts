/** Telling apart entries that share an id, as a git merge of two clones leaves them. A tag does it: `d-2@3f9a`. */
import { createHash } from 'node:crypto'
import { idsOf, type JournalEntry, show } from './entries.ts'

const tag = (...facts: unknown[]): string => createHash('sha1').update(JSON.stringify(facts)).digest('hex').slice(0, 4)

export const idOf = (entry: JournalEntry): string | undefined => idsOf(entry.id)[0]

export const decisionRef = (entry: JournalEntry): string => `${idOf(entry)}@${tag(entry.ts, entry.decision)}`

/** A delegation is known by its first prompt. An update with another prompt says which it is in `thread`. */
export const delegationRef = (entry: JournalEntry): string =>
  `${idOf(entry)}@${entry.thread == null ? tag(entry.prompt) : show(entry.thread)}`

/** The latest entry of each delegation, by its ref, in the order of those entries. `entries` are oldest first. */
export function delegationsAmong(entries: Iterable<JournalEntry>): Map<string, JournalEntry> {
  const latest = new Map<string, JournalEntry>()
  const lastRefs = new Map<string | undefined, string>()
  for (const entry of entries) {
    const [id, own] = [idOf(entry), delegationRef(entry)]
    // Other tools' updates have no thread. Only an entry that sends a prompt can start a delegation.
    const isOwn = latest.has(own) || entry.thread != null || (entry.status === 'sent' && entry.prompt != null)
    const ref = id === undefined ? String(latest.size) : isOwn ? own : (lastRefs.get(id) ?? own)
    latest.delete(ref)
    latest.set(ref, entry)
    lastRefs.set(id, ref)
  }
  return latest
}
