/** The queries that put documents into the search index. */
import type { Kind } from '../protocol.ts'
import { type Extent, FIRST_COMMAND_SEQ, type IndexedDocument, type StoredDocument, type Workspace } from './rows.ts'
import type { Sql } from './sql.ts'
import { saveWorkspace } from './workspaces.ts'

/** One part of a document. `seq` is its number: below 0 for the title, files and todos, and from 0 up for the rest. */
export interface PartRow {
  seq: number
  since: number
  until: number
  terms: string
  passages: Buffer
}

/** The text of each part of a document, as stored, by the part's number. */
export function storedParts(sql: Sql, id: string, cwd: string): Map<number, Uint8Array> {
  const text = `SELECT seq, passages FROM parts JOIN texts USING (key)
    WHERE document = (SELECT key FROM documents WHERE id = ? AND cwd = ?)`
  return new Map(sql.all<PartRow>(text, id, cwd).map(({ seq, passages }) => [seq, passages]))
}

function savePart(sql: Sql, workspace: number, document: number, part: PartRow): number {
  const { seq, since, until, terms, passages } = part
  sql.run('DELETE FROM parts WHERE document = ? AND seq = ?', document, seq)
  const { key } = sql.get<{ key: number }>(
    'SELECT coalesce(max(key), ?1 << 31) + 1 key FROM parts WHERE key > ?1 << 31 AND key < (?1 + 1) << 31',
    2 * workspace + Number(seq >= FIRST_COMMAND_SEQ),
  )!
  sql.run('INSERT INTO parts VALUES (?, ?, ?, ?, ?)', key, document, seq, since, until)
  sql.run('INSERT INTO texts VALUES (?, ?, ?)', key, terms, passages)
  sql.run('UPDATE workspaces SET parts = parts + 1 WHERE key = ?', workspace)
  return key
}

/** Stores a document and some parts, and returns its key. The parts' keys are added to `added`, for `indexTerms`. */
export function saveParts(
  sql: Sql,
  workspace: Workspace,
  document: IndexedDocument,
  parts: readonly PartRow[],
  added: number[],
): number {
  const { id, kind, title, time, path, supersededBy } = document
  const workspaceKey = saveWorkspace(sql, workspace)
  const { key } = sql.get<{ key: number }>(
    `INSERT INTO documents (id, cwd, kind, title, time, path, supersededBy) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
     ON CONFLICT (id, cwd) DO UPDATE SET title = ?4, time = ?5, path = coalesce(?6, path), supersededBy = ?7
     RETURNING key`,
    id,
    workspace.cwd,
    kind,
    title,
    time,
    path,
    supersededBy,
  )!
  added.push(...parts.map((part) => savePart(sql, workspaceKey, key, part)))
  return key
}

/**
 * Call this last in the transaction that added the parts. If other statements come between the inserts, FTS5 writes a
 * separate segment for each, which is slow.
 */
export function indexTerms(sql: Sql, parts: readonly number[]): void {
  const text =
    'INSERT INTO search (rowid, terms) SELECT key, terms FROM texts WHERE key IN (SELECT value FROM json_each(?)) ORDER BY key'
  if (parts.length > 0) sql.run(text, JSON.stringify(parts))
}

/** Deletes the parts left over from a longer, earlier revision. Returns true if no part of this revision is missing. */
export function finishDocument(sql: Sql, key: number, revision: string | null, extent: Extent): boolean {
  const kept = `seq >= -? AND seq < ? OR seq >= ${FIRST_COMMAND_SEQ} AND seq < ${FIRST_COMMAND_SEQ} + ?`
  sql.run(`DELETE FROM parts WHERE document = ? AND NOT (${kept})`, key, extent.labels, extent.text, extent.commands)
  sql.run('UPDATE documents SET revision = ? WHERE key = ?', revision, key)
  const size = 'SELECT total(length(passages)) bytes FROM parts JOIN texts USING (key) WHERE document = ?'
  return sql.get<{ bytes: number }>(size, key)!.bytes === extent.bytes
}

export const documentKeysOf = (sql: Sql, ids: readonly string[]): number[] =>
  sql
    .all<{ key: number }>('SELECT key FROM documents WHERE id IN (SELECT value FROM json_each(?))', JSON.stringify(ids))
    .map(({ key }) => key)

export const documentRevisions = (
  sql: Sql,
  cwd: string,
  kind: Kind,
): Pick<StoredDocument, 'key' | 'id' | 'revision' | 'path'>[] =>
  sql.all('SELECT key, id, revision, path FROM documents WHERE cwd = ? AND kind = ?', cwd, kind)

/** Handoff files and stashes, each with the path and revision of its file. */
export const fileDocuments = (sql: Sql): { key: number; kind: Kind; path: string; revision: string | null }[] =>
  sql.all("SELECT key, kind, path, revision FROM documents WHERE kind IN ('handoff', 'stash')")

export const countDocuments = (sql: Sql, cwds: readonly string[], kind: Kind): number =>
  sql.get<{ n: number }>(
    'SELECT count(*) n FROM documents WHERE cwd IN (SELECT value FROM json_each(?)) AND kind = ?',
    JSON.stringify(cwds),
    kind,
  )!.n
