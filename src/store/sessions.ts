/** The queries about sessions. Everything that they store can be rebuilt from the logs. */
import { hash } from 'node:crypto'
import { comparable } from '../files/paths.ts'
import { type DoneQuery, workOf } from '../work/account.ts'
import { candidatesOf } from '../work/chain.ts'
import { isSideQuestion } from '../work/side-questions.ts'
import type { Digest } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import { reasonsUnfinished } from '../work/unfinished.ts'
import type { FileWrite } from '../work/transcript.ts'
import { purgeSession } from './erasing.ts'
import type { Lineage, SessionRow, Workspace, Write } from './rows.ts'
import { JSON_TABLES } from './schema.ts'
import { packed, type Sql, unpacked } from './sql.ts'
import { saveWorkspace } from './workspaces.ts'

type JsonTable = (typeof JSON_TABLES)[number]

/** A session as it was at one revision of its log. */
export interface SessionRecord extends Pick<SessionRow, 'id' | 'cwd' | 'revision' | 'createdAt'> {
  directory: string
  /** Unlike `cwd`, this is also set for a session that is never shown, such as a subagent's. */
  workspace: Workspace
  /** Undefined if the session is not a fork, used no other folder, and was read whole. */
  lineage: Lineage | undefined
  digest: Digest | undefined
  /** The last write of each file, by its real path. */
  writes: FileWrite[]
}

const IN_LIST = 'IN (SELECT value FROM json_each(?))'

export const sessionRowsIn = (sql: Sql, directory: string): SessionRow[] =>
  sql.all(
    'SELECT id, cwd, revision, promptAt, createdAt, indexed, repeatKey FROM sessions WHERE directory = ?',
    directory,
  )

/** The index stores a log's path. So a log that has moved to another directory must be indexed again. */
const indexedRevision = (sql: Sql, directory: string, id: string): { revision: string | null } | undefined =>
  sql.get('SELECT revision FROM sessions WHERE directory = ? AND id = ? AND indexed', directory, id)

export const isIndexedAt = (sql: Sql, directory: string, id: string, revision: string | null): boolean =>
  revision !== null && indexedRevision(sql, directory, id)?.revision === revision

const idsOf = (rows: readonly { id: string }[]): string[] => rows.map(({ id }) => id)

/** Returns the latest few sessions that mention a ticket whose key has this ending, such as `:212` for PR 212. */
export function sessionsWithTicket(sql: Sql, cwds: readonly string[], ending: string): string[] {
  const text = `SELECT id FROM sessions WHERE cwd ${IN_LIST}
    AND tickets IS NOT NULL AND instr(tickets, ?) ORDER BY promptAt DESC LIMIT 8`
  return idsOf(sql.all(text, JSON.stringify(cwds), `${ending} `))
}

/** A path can contain a secret, and is long, so the store has only the start of its hash. */
const fileKeyOf = (realPath: string): string => hash('sha1', comparable(realPath), 'base64').slice(0, 12)

export const storedWrites = (sql: Sql, realPath: string): Write[] =>
  sql
    .all<{ id: string; since: number; at: number; isForUser: number }>(
      'SELECT * FROM writes WHERE file = ?',
      fileKeyOf(realPath),
    )
    .map(({ id, since, at, isForUser }) => ({ writer: shortId(id), since, at, isForUser: isForUser === 1 }))

export const idWithShortId = (sql: Sql, id: string): string | undefined =>
  sql.get<{ id: string }>('SELECT id FROM sessions WHERE shortId = ?', id)?.id

export const storedSessionIds = (sql: Sql): string[] => idsOf(sql.all('SELECT id FROM digests'))

/** Returns the `ids` for which the store has any data. */
export function storedAmong(sql: Sql, ids: readonly string[]): string[] {
  const held = ['sessions', 'documents', ...JSON_TABLES].map(
    (table) => `EXISTS (SELECT 1 FROM ${table} WHERE id = value)`,
  )
  return idsOf(sql.all(`SELECT value id FROM json_each(?) WHERE ${held.join(' OR ')}`, JSON.stringify(ids)))
}

export function storedLineage(sql: Sql, id: string): Lineage | undefined {
  const row = sql.get<{ lineage: Uint8Array | null }>('SELECT lineage FROM sessions WHERE id = ?', id)
  return row?.lineage ? unpacked(row.lineage) : undefined
}

/** The sessions that the privacy gate must check: all forks, and those not yet checked against this `exclude`. */
export function lineagesToCheck(sql: Sql, excludeHash: string | undefined): { id: string; lineage: Lineage }[] {
  // With OR in place of UNION, SQLite would read every session's row, and this runs several times for each pointer.
  const select = 'SELECT id, lineage FROM sessions INDEXED BY sessions_with_lineage WHERE lineage NOT NULL'
  const text = `${select} AND isFork = 1 UNION ALL ${select} AND isFork = 0 AND ?1 NOT NULL AND passedExclude IS NOT ?1`
  const rows = sql.all<{ id: string; lineage: Uint8Array }>(text, excludeHash ?? null)
  return rows.map(({ id, lineage }) => ({ id, lineage: unpacked<Lineage>(lineage) }))
}

/** Records that every session, except the hidden ones in `barred`, used no folder in this `exclude` setting. */
export function notePassedExclude(sql: Sql, excludeHash: string, barred: readonly string[]): void {
  const text = `UPDATE sessions SET passedExclude = ?1 WHERE lineage NOT NULL AND passedExclude IS NOT ?1
    AND id NOT IN (SELECT value FROM json_each(?2))`
  sql.run(text, excludeHash, JSON.stringify(barred))
}

export const sessionsThatRanIn = (sql: Sql, cwds: readonly string[]): string[] =>
  cwds.length > 0 ? idsOf(sql.all(`SELECT id FROM sessions WHERE ranIn ${IN_LIST}`, JSON.stringify(cwds))) : []

export function storedJson<T>(sql: Sql, table: JsonTable, id: string): T | undefined {
  const row = sql.get<{ json: Uint8Array }>(`SELECT json FROM ${table} WHERE id = ?`, id)
  return row && unpacked<T>(row.json)
}

/** Returns true if the stored value changed. */
export const saveJson = (sql: Sql, table: JsonTable, id: string, value: unknown): boolean =>
  sql.run(
    `INSERT INTO ${table} VALUES (?1, ?2) ON CONFLICT DO UPDATE SET json = ?2 WHERE json != ?2`,
    id,
    packed(value),
  ) > 0

export const storedDigest = (sql: Sql, id: string): Digest | undefined => storedJson(sql, 'digests', id)

/** True if a session that `isServed` accepts has done the query's task, such as passing a test or finishing a todo. */
export function isDone(sql: Sql, { key, after, counts }: DoneQuery, isServed: (id: string) => boolean): boolean {
  const latest = 'SELECT id FROM done WHERE key = ? AND at > ? ORDER BY at DESC LIMIT 20'
  return sql.all<{ id: string }>(latest, key, after).some(({ id }) => {
    if (!isServed(id)) return false
    const chat = counts && storedDigest(sql, id)
    return !counts || (chat !== undefined && counts(chat))
  })
}

/** Call this before storing a session's text. We need the row to check privacy, and to notice a deleted log. */
export function noteSession(sql: Sql, { directory, id, cwd, workspace, createdAt, lineage }: SessionRecord): void {
  saveWorkspace(sql, workspace)
  const text = `INSERT INTO sessions (directory, id, shortId, cwd, ranIn, createdAt, lineage, isFork, indexed)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, 0)
    ON CONFLICT DO UPDATE SET lineage = coalesce(?7, lineage), isFork = isFork OR ?8, passedExclude = NULL`
  const descent = [lineage ? packed(lineage) : null, Number(lineage?.isFork === true)]
  sql.run(text, directory, id, shortId(id), cwd, workspace.cwd, createdAt, ...descent)
}

/**
 * Stores the record, and returns whether the session now counts as indexed. `nowIndexed` sets that flag. Without it, a
 * session that was indexed stays so only if its digest is unchanged.
 */
export function saveSession(sql: Sql, record: SessionRecord, nowIndexed?: boolean): boolean {
  const { directory, id, cwd, workspace, revision, createdAt, lineage, digest } = record
  sql.run('DELETE FROM writes WHERE id = ?', id)
  for (const { path, since, at, isForUser } of record.writes)
    sql.run('INSERT OR IGNORE INTO writes VALUES (?, ?, ?, ?, ?)', id, fileKeyOf(path), since, at, Number(isForUser))
  // A session loses its digest if all of its turns were undone.
  if (!digest) purgeSession(sql, id, ['digests'])
  const changed = digest !== undefined && saveJson(sql, 'digests', id, digest)
  if (changed) {
    for (const table of ['done', 'links']) sql.run(`DELETE FROM ${table} WHERE id = ?`, id)
    sql.run('INSERT INTO links SELECT ?, value FROM json_each(?)', id, JSON.stringify(candidatesOf(digest)))
    sql.run('INSERT INTO done SELECT key, ?, value FROM json_each(?)', id, JSON.stringify(digest.done))
  }
  const indexed = nowIndexed ?? (!digest || (!changed && indexedRevision(sql, directory, id) !== undefined))
  const { promptAt = null, tickets = [], repeatKey = null } = digest ?? {}
  const known = [directory, id, shortId(id), cwd, workspace.cwd, createdAt, lineage ? packed(lineage) : null]
  const read = [revision, promptAt, tickets.map((each) => `${each} `).join('') || null, repeatKey]
  const work = digest && workOf([digest])
  const marks = work ? [reasonsUnfinished(work).length > 0, isSideQuestion(work)] : [false, false]
  const values = [...known, Number(indexed), ...read, ...[...marks, lineage?.isFork === true].map(Number), null]
  sql.run(`REPLACE INTO sessions VALUES (${values.map(() => '?').join()})`, ...values)
  return indexed
}
