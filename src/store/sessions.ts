/** The queries about sessions. All that they store can be made again from the logs. */
import type { Digest, SessionRow } from './rows.ts'
import { parseColumn, type Sql } from './sql.ts'

/** Tables that hold one JSON value for a session. */
type JsonTable = 'digests' | 'checkpoints' | 'reports'

/** A session as it was at one revision of its log. */
export interface SessionRecord extends Omit<SessionRow, 'indexed'> {
  directory: string
  digest: Digest | undefined
}

export const sessionRowsIn = (sql: Sql, directory: string): SessionRow[] =>
  sql.all('SELECT id, cwd, revision, promptAt, createdAt, indexed FROM sessions WHERE directory = ?', directory)

export const isMarkedIndexed = (sql: Sql, id: string): boolean =>
  sql.get('SELECT 1 FROM sessions WHERE id = ? AND indexed', id) !== undefined

export const isIndexedAt = (sql: Sql, id: string, revision: string | null): boolean =>
  sql.get('SELECT 1 FROM sessions WHERE id = ? AND revision = ? AND indexed', id, revision) !== undefined

export function storedJson<T>(sql: Sql, table: JsonTable, id: string): T | undefined {
  const row = sql.get<{ json: string }>(`SELECT json FROM ${table} WHERE id = ?`, id)
  return row && parseColumn<T>(row.json)
}

/** Returns whether the value is new. */
export const saveJson = (sql: Sql, table: JsonTable, id: string, value: unknown): boolean =>
  sql.run(
    `INSERT INTO ${table} VALUES (?1, ?2) ON CONFLICT DO UPDATE SET json = ?2 WHERE json != ?2`,
    id,
    JSON.stringify(value),
  ) > 0

export const storedDigest = (sql: Sql, id: string): Digest | undefined => storedJson(sql, 'digests', id)

/** Returns whether the session counts as indexed. Unless that is given, it stays so for as long as its digest is the same. */
export function saveSession(sql: Sql, record: SessionRecord, nowIndexed?: boolean): boolean {
  const { directory, id, cwd, revision, promptAt, createdAt, digest } = record
  const changed = digest !== undefined && saveJson(sql, 'digests', id, digest)
  const indexed = nowIndexed ?? (!digest || (!changed && isMarkedIndexed(sql, id)))
  const values = [directory, id, cwd, revision, promptAt, createdAt, Number(indexed)]
  sql.run('REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?)', ...values)
  return indexed
}

/** A session with some of its text in the index needs a row, or its deletion would go unnoticed. */
export function noteSession(sql: Sql, { directory, id, cwd, createdAt }: SessionRecord): void {
  sql.run('INSERT OR IGNORE INTO sessions VALUES (?, ?, ?, NULL, NULL, ?, 0)', directory, id, cwd, createdAt)
}
