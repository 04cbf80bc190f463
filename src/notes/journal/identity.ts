/**
 * After a git merge of two clones, two entries can have the same id. A short hash, called a tag, separates them. An id
 * with its tag is called a ref: `d-2@3f9a`.
 */
import { createHash } from 'node:crypto'
import { idsOf, type JournalEntry, show } from './entries.ts'

const tag = (...facts: unknown[]): string => createHash('sha1').update(JSON.stringify(facts)).digest('hex').slice(0, 4)

export const idOf = (entry: JournalEntry): string | undefined => idsOf(entry.id)[0]

export const decisionRef = (entry: JournalEntry): string => `${idOf(entry)}@${tag(entry.ts, entry.decision)}`

/** A delegation's tag comes from its first prompt. An update that changes the prompt keeps that tag in `thread`. */
export const delegationRef = (entry: JournalEntry): string =>
  `${idOf(entry)}@${entry.thread == null ? tag(entry.prompt) : show(entry.thread)}`

/** Maps each delegation's ref to its latest entry. Both `entries` and the result are oldest first. */
export function delegationsAmong(entries: Iterable<JournalEntry>): Map<string, JournalEntry> {
  const latest = new Map<string, JournalEntry>()
  const lastRefs = new Map<string | undefined, string>()
  for (const entry of entries) {
    const [id, own] = [idOf(entry), delegationRef(entry)]
    // Updates from other tools have no `thread`. They belong to the latest delegation with their id, unless they send a
    // prompt, which starts a new delegation.
    const isOwn = latest.has(own) || entry.thread != null || (entry.status === 'sent' && entry.prompt != null)
    const ref = id === undefined ? String(latest.size) : isOwn ? own : (lastRefs.get(id) ?? own)
    latest.delete(ref)
    latest.set(ref, entry)
    lastRefs.set(id, ref)
  }
  return latest
}
