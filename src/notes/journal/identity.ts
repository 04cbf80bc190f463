/**
 * After a git merge of two clones, two entries can have the same id. A short hash, called a tag, separates them. An id
 * with its tag is called a ref: `d-2@3f9a`.
 */
import { createHash } from 'node:crypto'
import { idsOf, type JournalEntry, show } from './entries.ts'

const tag = (...facts: unknown[]): string => createHash('sha1').update(JSON.stringify(facts)).digest('hex').slice(0, 4)

export const idOf = (entry: JournalEntry): string | undefined => idsOf(entry.id)[0]

export const decisionRef = (entry: JournalEntry): string => `${idOf(entry)}@${tag(entry.ts, entry.decision)}`

/**
 * Identifies a task that was passed to another agent, as in `hf-2@3f9a`. The part after `@` is a hash of the task's
 * first prompt. If an update changes the prompt, the update keeps the original hash in its field `thread`.
 */
export const delegationRef = (entry: JournalEntry): string =>
  `${idOf(entry)}@${entry.thread == null ? tag(entry.prompt) : show(entry.thread)}`

/** Maps each task (such as `hf-2@3f9a`) to its latest entry. Both `entries` and the result are oldest first. */
export function delegationsAmong(entries: Iterable<JournalEntry>): Map<string, JournalEntry> {
  const latest = new Map<string, JournalEntry>()
  const lastRefs = new Map<string | undefined, string>()
  for (const entry of entries) {
    const [id, own] = [idOf(entry), delegationRef(entry)]
    // Entries from other tools have no `thread` field. Such an entry updates the latest task with the same id. But if
    // it has a new prompt and the status `sent`, it starts a new task.
    const isOwn = latest.has(own) || entry.thread != null || (entry.status === 'sent' && entry.prompt != null)
    const ref = id === undefined ? String(latest.size) : isOwn ? own : (lastRefs.get(id) ?? own)
    latest.delete(ref)
    latest.set(ref, entry)
    lastRefs.set(id, ref)
  }
  return latest
}
