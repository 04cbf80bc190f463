/** The queries that put documents into the search index. */
import type { Kind } from '../protocol.ts'
import { FIRST_COMMAND_SEQ, type IndexedDocument, type StoredDocument, type Workspace } from './rows.ts'
import type { Sql } from './sql.ts'
import { saveWorkspace } from './workspaces.ts'

/** A document's labels (title, files, todos) are its parts numbered below 0, and its body those from 0 up. */
export interface PartRow {
  seq: number
  /** The number of the message that it starts with; null if it starts inside one. */
  message: number | null
  since: number
  until: number
  terms: string
  passages: Buffer
}

export type PartStart = Pick<PartRow, 'seq' | 'since' | 'until'> & { message: number }

/** Returns the new part's key. A part that is there already, unchanged, is left alone. */
function savePart(sql: Sql, workspace: number, document: number, part: PartRow): number | undefined {
  const { seq, message, since, until, terms, passages } = part
  const old = sql.get<{ key: number; same: number }>(
    'SELECT key, passages = ? same FROM parts JOIN texts USING (key) WHERE document = ? AND seq = ?',
    passages,
    document,
    seq,
  )
  if (old?.same) return undefined
  if (old) sql.run('DELETE FROM parts WHERE key = ?', old.key)
  const { key } = sql.get<{ key: number }>(
    'SELECT coalesce(max(key), ?1 << 31) + 1 key FROM parts WHERE key > ?1 << 31 AND key < (?1 + 1) << 31',
    2 * workspace + Number(seq >= FIRST_COMMAND_SEQ),
  )!
  sql.run('INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?)', key, document, seq, message, since, until)
  sql.run('INSERT INTO texts VALUES (?, ?, ?)', key, terms, passages)
  sql.run('UPDATE workspaces SET parts = parts + 1 WHERE key = ?', workspace)
  return key
}

/** Stores the document with some of its parts, and returns its key. The new parts' keys go into `added`, for `indexTerms`. */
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
  added.push(...parts.flatMap((part) => savePart(sql, workspaceKey, key, part) ?? []))
  return key
}

/** Call this last in the transaction that added the parts. FTS5 writes a segment whenever other statements come between. */
export function indexTerms(sql: Sql, parts: readonly number[]): void {
  const text =
    'INSERT INTO search (rowid, terms) SELECT key, terms FROM texts WHERE key IN (SELECT value FROM json_each(?)) ORDER BY key'
  if (parts.length > 0) sql.run(text, JSON.stringify(parts))
}

/** Drops the parts that an earlier revision had before the first label, or after the last of either body. */
export function finishDocument(sql: Sql, key: number, revision: string | null, ends: [number, number, number]): void {
  const kept = `seq BETWEEN ? AND ? OR seq BETWEEN ${FIRST_COMMAND_SEQ} AND ?`
  sql.run(`DELETE FROM parts WHERE document = ? AND NOT (${kept})`, key, ...ends)
  sql.run('UPDATE documents SET revision = ? WHERE key = ?', revision, key)
}

const BODY = 'parts WHERE document = (SELECT key FROM documents WHERE id = ?) AND seq >= ? AND seq < ?'

/** Of a session's body that begins at `firstSeq`, the last part that starts with a message. */
export function lastPartStart(sql: Sql, id: string, firstSeq: number): PartStart | undefined {
  const text = `SELECT seq, message, since, until FROM ${BODY} AND message NOT NULL ORDER BY seq DESC LIMIT 1`
  return sql.get(text, id, firstSeq, firstSeq + FIRST_COMMAND_SEQ)
}

/** False if the store was rebuilt while the session was being indexed. */
export function holdsPartsBefore(sql: Sql, id: string, { seq }: { seq: number }): boolean {
  const wanted = seq % FIRST_COMMAND_SEQ
  return sql.get<{ n: number }>(`SELECT count(*) n FROM ${BODY}`, id, seq - wanted, seq)!.n === wanted
}

export const documentRevisions = (
  sql: Sql,
  cwd: string,
  kind: Kind,
): Pick<StoredDocument, 'key' | 'id' | 'revision' | 'path'>[] =>
  sql.all('SELECT key, id, revision, path FROM documents WHERE cwd = ? AND kind = ?', cwd, kind)

/** Handoff files and stashes, each with the path and revision of its file. */
export const fileDocuments = (sql: Sql): { key: number; path: string; revision: string | null }[] =>
  sql.all("SELECT key, path, revision FROM documents WHERE kind IN ('handoff', 'stash')")

export const countDocuments = (sql: Sql, cwds: readonly string[], kind: Kind): number =>
  sql.get<{ n: number }>(
    'SELECT count(*) n FROM documents WHERE cwd IN (SELECT value FROM json_each(?)) AND kind = ?',
    JSON.stringify(cwds),
    kind,
  )!.n
