/** Puts a session into the search index. */
import type { ServableSession } from '../catalogue/admit.ts'
import type { Gate } from '../catalogue/gate.ts'
import type { Log } from '../catalogue/log-source.ts'
import type { IndexedDocument, Passage } from '../store/rows.ts'
import { saveSession } from '../store/sessions.ts'
import type { Sql } from '../store/sql.ts'
import { type Entry, type EntryOf, hasRole, isMessage, type SpokenEntry } from '../work/transcript.ts'
import type { Batch } from './batch.ts'
import { type DocumentContent, putDocument } from './documents.ts'
import type { Indexable } from './parts.ts'

/** At most this many of a session's latest files are indexed. The same limit applies to its todos and commits. */
const MAX_LISTED = 500

/** Collects what to index. A file gets the time of its last change, and a todo the time when it was first listed. */
export function contentOf(entries: readonly Entry[]): DocumentContent {
  const [files, todos] = [new Map<string, number>(), new Map<string, number>()]
  for (const { text, at } of entries.filter(hasRole('file', 'deliverable'))) files.set(text, at)
  for (const { open, done, at } of entries.filter(hasRole('todos')))
    for (const todo of [...open, ...done]) if (!todos.has(todo)) todos.set(todo, at)
  const commits = new Map(entries.filter(hasRole('commit')).map(({ text, at }) => [text, at]))
  const approved = new Set(entries.filter(hasRole('plan')).map(({ text }) => text))
  const listed = (role: Passage['role'], items: Map<string, number>): Passage[] =>
    [...items].slice(-MAX_LISTED).map(([text, at]) => ({ at, role, text }))
  return {
    labels: [...listed('file', files), ...listed('todo', todos), ...listed('commit', commits)].sort(
      (a, b) => a.at - b.at,
    ),
    text: entries.filter(
      (entry): entry is SpokenEntry | EntryOf<'proposal'> =>
        isMessage(entry) || (entry.role === 'proposal' && !approved.has(entry.text)),
    ),
    commands: entries.filter(hasRole('command')),
  }
}

export async function putSession(
  batch: Batch,
  gate: Gate,
  { record, transcript }: ServableSession,
  log: Log,
): Promise<void> {
  const { id, digest, workspace } = record
  const mayWrite = (sql: Sql): boolean => gate.prepareWrite(sql, record)
  if (!digest) return batch.add((sql) => mayWrite(sql) && saveSession(sql, record))

  const { title, promptAt: time, entries } = digest
  const content = contentOf(transcript.entries)
  const labels: Indexable[] = [{ at: entries[0]!.at, role: 'title', text: title }, ...content.labels]
  const path = log.file?.path ?? null
  const document: IndexedDocument = { id, kind: 'session', title, time, path, revision: null, supersededBy: null }
  const finish = (sql: Sql, isWhole: boolean): unknown => saveSession(sql, record, isWhole)
  await putDocument(batch, { workspace, document, mayWrite, finish }, { ...content, labels })
}
