/** The queries about sessions. All that they store can be made again from the logs. */
import type { Digest } from '../work/digest-type.ts'
import type { SessionRow } from './rows.ts'
import { packed, type Sql, unpacked } from './sql.ts'

/** Tables that hold one JSON value for a session. */
export const JSON_TABLES = ['digests', 'checkpoints', 'visits', 'runners', 'reports', 'outcomes'] as const
type JsonTable = (typeof JSON_TABLES)[number]

/** A session as it was at one revision of its log. */
export interface SessionRecord extends Omit<SessionRow, 'indexed'> {
  directory: string
  /** Unlike `cwd`, it is set for a session that is never served too. */
  ranIn: string
  digest: Digest | undefined
}

export const sessionRowsIn = (sql: Sql, directory: string): SessionRow[] =>
  sql.all('SELECT id, cwd, revision, promptAt, createdAt, indexed FROM sessions WHERE directory = ?', directory)

export const isMarkedIndexed = (sql: Sql, id: string): boolean =>
  sql.get('SELECT 1 FROM sessions WHERE id = ? AND indexed', id) !== undefined

/** The index holds a log's path, so a log that has moved to another directory is indexed again. */
const indexedRevision = (sql: Sql, directory: string, id: string): { revision: string | null } | undefined =>
  sql.get('SELECT revision FROM sessions WHERE directory = ? AND id = ? AND indexed', directory, id)

export const isIndexedAt = (sql: Sql, directory: string, id: string, revision: string | null): boolean =>
  revision !== null && indexedRevision(sql, directory, id)?.revision === revision

const idsOf = (rows: readonly { id: string }[]): string[] => rows.map(({ id }) => id)

export const sessionsLinkedTo = (sql: Sql, shortId: string): string[] =>
  idsOf(sql.all('SELECT id FROM sessions WHERE linkedTo = ?', shortId))

/** The latest few with a ticket that ends so. */
export function sessionsWithTicket(sql: Sql, cwds: readonly string[], ending: string): string[] {
  const text = `SELECT id FROM sessions WHERE cwd IN (SELECT value FROM json_each(?))
    AND tickets IS NOT NULL AND instr(tickets, ?) ORDER BY promptAt DESC LIMIT 8`
  return idsOf(sql.all(text, JSON.stringify(cwds), `${ending} `))
}

/** The sessions with that first prompt, and those with no digest, since a fork with nothing of its own is one of them. */
export const sessionsSharingRoot = (sql: Sql, rootAt: number | undefined): string[] =>
  idsOf(sql.all('SELECT id FROM sessions WHERE rootAt = ? OR cwd NOT NULL AND promptAt IS NULL', rootAt ?? null))

export const storedSessionIds = (sql: Sql): string[] => idsOf(sql.all('SELECT id FROM digests'))

export const storedVisits = (sql: Sql): { id: string; folders: string[] }[] =>
  sql
    .all<{ id: string; json: Uint8Array }>('SELECT id, json FROM visits')
    .map(({ id, json }) => ({ id, folders: unpacked(json) }))

export function storedJson<T>(sql: Sql, table: JsonTable, id: string): T | undefined {
  const row = sql.get<{ json: Uint8Array }>(`SELECT json FROM ${table} WHERE id = ?`, id)
  return row && unpacked<T>(row.json)
}

/** Returns whether the value is new. */
export const saveJson = (sql: Sql, table: JsonTable, id: string, value: unknown): boolean =>
  sql.run(
    `INSERT INTO ${table} VALUES (?1, ?2) ON CONFLICT DO UPDATE SET json = ?2 WHERE json != ?2`,
    id,
    packed(value),
  ) > 0

export const storedDigest = (sql: Sql, id: string): Digest | undefined => storedJson(sql, 'digests', id)

/** Returns whether the session counts as indexed. Unless that is given, it stays so for as long as its digest is the same. */
export function saveSession(sql: Sql, record: SessionRecord, nowIndexed?: boolean): boolean {
  const { directory, id, cwd, ranIn, revision, promptAt, createdAt, digest } = record
  const changed = digest !== undefined && saveJson(sql, 'digests', id, digest)
  const indexed = nowIndexed ?? (!digest || (!changed && indexedRevision(sql, directory, id) !== undefined))
  const tickets = digest?.tickets.map((ticket) => `${ticket} `).join('') || null
  const values = [
    directory,
    id,
    cwd,
    revision,
    promptAt,
    createdAt,
    Number(indexed),
    digest?.link?.shortId ?? null,
    tickets,
    ranIn,
    digest?.rootAt ?? null,
  ]
  sql.run('REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)', ...values)
  if (digest?.visited.length) saveJson(sql, 'visits', id, digest.visited)
  return indexed
}

/** A session with some of its text in the index needs a row, or its deletion would go unnoticed. */
export function noteSession(sql: Sql, { directory, id, cwd, createdAt }: SessionRecord): void {
  sql.run(
    'INSERT OR IGNORE INTO sessions VALUES (?1, ?2, ?3, NULL, NULL, ?4, 0, NULL, NULL, ?3, NULL)',
    directory,
    id,
    cwd,
    createdAt,
  )
}
