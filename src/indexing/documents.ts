/** Puts documents into the search index, in short transactions. */
import { dirname } from 'node:path'
import { yieldIfDue } from '../platform/event-loop.ts'
import { termsOf } from '../search/terms.ts'
import type { LoadedSession } from '../sessions/catalogue.ts'
import type { Sql } from '../store/database.ts'
import type { IndexedDocument, Passage, Workspace } from '../store/rows.ts'
import { type Store, upsertWorkspace } from '../store/store.ts'
import { type Part, PART_BYTES, partsOf } from './parts.ts'

/** Of a session's changed files and of its todos, this many of the latest are indexed. */
const MAX_LISTED = 500

function upsertDocument(sql: Sql, cwd: string, { id, kind, title, time, path, supersededBy }: IndexedDocument): number {
  return sql.get<{ key: number }>(
    `INSERT INTO documents (id, cwd, kind, title, time, path, supersededBy) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
     ON CONFLICT (id, cwd) DO UPDATE SET title = ?4, time = ?5, path = coalesce(?6, path), supersededBy = ?7
     RETURNING key`,
    id,
    cwd,
    kind,
    title,
    time,
    path,
    supersededBy,
  )!.key
}

function putPart(sql: Sql, workspace: number, document: number, seq: number, { entry, passages }: Part): void {
  const json = JSON.stringify(passages)
  const where = 'WHERE document = ? AND seq = ?'
  if (sql.get(`SELECT 1 FROM parts JOIN texts USING (key) ${where} AND passages = ?`, document, seq, json)) return
  sql.run(`DELETE FROM parts ${where}`, document, seq)
  const times = passages.map(({ at }) => at)
  const { key } = sql.get<{ key: number }>(
    `INSERT INTO parts VALUES (
       (SELECT coalesce(max(key), ?1 << 32) + 1 FROM parts WHERE key > ?1 << 32 AND key < (?1 + 1) << 32),
       ?2, ?3, ?4, ?5, ?6) RETURNING key`,
    workspace,
    document,
    seq,
    entry,
    Math.min(...times),
    Math.max(...times),
  )!
  // One line for each passage, with a space on both sides of each term, so that ranking can count by `indexOf`.
  const terms = passages.map(({ text }) => ` ${termsOf(text).join(' ')} `).join('\n')
  sql.run('INSERT INTO texts VALUES (?, ?, ?)', key, terms, json)
}

/** Where to take up a session that has grown: its last part that starts with a message. */
function resumePoint(sql: Sql, id: string, said: readonly Passage[]): { seq: number; entry: number } | undefined {
  const last = sql.get<{ seq: number; entry: number; since: number; until: number }>(
    `SELECT seq, entry, since, until FROM parts WHERE document = (SELECT key FROM documents WHERE id = ?)
     AND seq >= 0 AND entry NOT NULL ORDER BY seq DESC LIMIT 1`,
    id,
  )
  const at = last && said[last.entry]?.at
  return at !== undefined && at >= last!.since && at <= last!.until ? last : undefined
}

/**
 * `labels` (title, files, todos) change in place and take the parts numbered below 0. `body` only grows, if the
 * document is a session, and takes those from 0 up. Returns whether all of it was stored.
 */
export async function putDocument(
  { db }: Store,
  workspace: Workspace,
  document: IndexedDocument,
  content: { labels: readonly Passage[]; body: readonly Passage[] },
  signal: AbortSignal,
): Promise<boolean> {
  const resume = document.kind === 'session' ? db.read((sql) => resumePoint(sql, document.id, content.body)) : undefined
  let [low, high] = [0, (resume?.seq ?? 0) - 1]
  function* numbered(): Generator<[number, Part]> {
    for (const part of partsOf(content.body, resume?.entry)) yield [++high, part]
    for (const part of partsOf(content.labels)) yield [--low, part]
  }

  const batch: [number, Part][] = []
  const write = async (last: boolean): Promise<boolean> => {
    await yieldIfDue(signal)
    const stored = await db.write((sql) => {
      const [workspaceKey, key] = [upsertWorkspace(sql, workspace), upsertDocument(sql, workspace.cwd, document)]
      for (const [seq, part] of batch) putPart(sql, workspaceKey, key, seq, part)
      if (last) sql.run('DELETE FROM parts WHERE document = ? AND seq NOT BETWEEN ? AND ?', key, low, high)
      if (last) sql.run('UPDATE documents SET revision = ? WHERE key = ?', document.revision, key)
      return true
    })
    batch.length = 0
    return stored ?? false
  }

  // Small parts share a transaction, up to the size of one full part.
  for (const next of numbered()) {
    const size = [...batch, next].reduce((sum, [, part]) => sum + part.size, 0)
    if (size > PART_BYTES && !(await write(false))) return false
    batch.push(next)
  }
  return write(true)
}

export async function putSession(store: Store, session: LoadedSession, signal: AbortSignal): Promise<boolean> {
  const { workspace, log, digest, transcript } = session
  const { id, title, promptAt: time } = digest
  await session.saved
  if (store.isIndexed(id)) return true
  const listed = (role: Passage['role'], items: Map<string, number>): Passage[] =>
    [...items].map(([text, at]) => ({ at, role, text })).slice(-MAX_LISTED)
  const body = [...transcript.said]
  const labels = [
    { at: body[0]!.at, role: 'title' as const, text: title },
    ...listed('file', transcript.files),
    ...listed('todo', transcript.todos),
  ].sort((a, b) => a.at - b.at)
  const document: IndexedDocument = {
    id,
    kind: 'session',
    title,
    time,
    path: log.file ? dirname(log.file) : null,
    revision: null,
    supersededBy: null,
  }
  const stored = await putDocument(store, workspace, document, { labels, body }, signal)
  if (stored) await store.markIndexed(digest)
  return stored
}
