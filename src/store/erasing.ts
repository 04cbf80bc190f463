/**
 * Removes text from the store. Deleting its rows is quick, and hides the text at once. But its bytes stay in the search
 * index and in unused parts of the file, so the file must also be rewritten. Any process can do that later.
 */
import { yieldIfDue } from '../platform/event-loop.ts'
import { DatabaseError } from '../platform/sqlite.ts'
import { JSON_TABLES } from './schema.ts'
import type { Sql } from './sql.ts'
import type { Store } from './store.ts'

/** A store of this size is rewritten in a few tens of milliseconds. */
const SMALL_STORE_BYTES = 1024 * 1024

/** Records that the file must be rewritten. Call this in the transaction that deletes. */
export const noteErasure = (sql: Sql): unknown => sql.run("REPLACE INTO erasing VALUES (1, 'due')")

/** Removes documents from the index, a part at a time, since a long session has hundreds. */
async function dropDocuments(store: Store, where: 'key' | 'id' | 'cwd', value: number | string): Promise<void> {
  const dropPart = `DELETE FROM parts WHERE key =
    (SELECT p.key FROM documents d JOIN parts p ON p.document = d.key WHERE d.${where} = ? LIMIT 1)`
  const step = (sql: Sql): boolean => {
    // Mark the session as not indexed, in case the removal is interrupted and some parts remain.
    if (where === 'id') sql.run('UPDATE sessions SET indexed = 0 WHERE id = ?', value)
    const dropped = sql.run(dropPart, value) > 0
    if (dropped) noteErasure(sql)
    else sql.run(`DELETE FROM documents WHERE ${where} = ?`, value)
    return dropped
  }
  do await yieldIfDue()
  while (await store.write(step))
}

export async function forgetDocuments(store: Store, keys: readonly number[]): Promise<void> {
  for (const key of keys) await dropDocuments(store, 'key', key)
}

/** Deletes all of a session's text at once, and its rows in each of `tables`. */
export function purgeSession(
  sql: Sql,
  id: string,
  tables: readonly string[] = [...JSON_TABLES, 'writes', 'sessions'],
): void {
  sql.run('DELETE FROM parts WHERE document IN (SELECT key FROM documents WHERE id = ?)', id)
  const had = ['documents', ...tables].filter((table) => sql.run(`DELETE FROM ${table} WHERE id = ?`, id) > 0)
  if (had.some((table) => table !== 'sessions')) noteErasure(sql)
}

/** The session's own row is deleted last. If the removal is interrupted, that row makes the next `tidy` try again. */
export async function forgetSessions(store: Store, ids: readonly string[]): Promise<void> {
  for (const id of ids) {
    await dropDocuments(store, 'id', id)
    await store.write((sql) => purgeSession(sql, id))
  }
}

export async function forgetWorkspace(store: Store, cwd: string): Promise<void> {
  await dropDocuments(store, 'cwd', cwd)
  await store.write((sql) => {
    if (sql.get('SELECT 1 FROM sessions WHERE ranIn = ?1 UNION SELECT 1 FROM documents WHERE cwd = ?1', cwd)) return
    sql.run('DELETE FROM workspaces WHERE cwd = ?', cwd)
    noteErasure(sql)
  })
}

/** Returns whether every byte of deleted text is gone. With `onlyIfQuick`, it does not rewrite a large store. */
export async function finishErasing(store: Store, onlyIfQuick: boolean): Promise<boolean> {
  const isDone = (): boolean => store.read((sql) => sql.get('SELECT 1 FROM erasing') === undefined) === true
  if (isDone()) return true
  const size = 'SELECT page_count * page_size bytes FROM pragma_page_count, pragma_page_size'
  if (onlyIfQuick && store.read((sql) => sql.get<{ bytes: number }>(size)!.bytes <= SMALL_STORE_BYTES) !== true)
    return false

  // Any step can fail on a lock. `state` records the last finished step, so that the next try continues from there.
  const advance = (sql: Sql, from: string, to: string): boolean =>
    sql.run('UPDATE erasing SET state = ? WHERE state = ?', to, from) > 0
  await store.writeInSteps((sql) => {
    // FTS5's own merges can leave a deleted term in the index. A rebuild cannot.
    sql.transaction(() => advance(sql, 'due', 'rebuilt') && sql.run("INSERT INTO search (search) VALUES ('rebuild')"))
    if (sql.get("SELECT 1 FROM erasing WHERE state = 'rebuilt'")) sql.db.exec('VACUUM')
    advance(sql, 'rebuilt', 'vacuumed')
    // The write-ahead log has old pages too. It cannot be emptied while another process is reading.
    if (sql.get<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')!.busy) throw new DatabaseError('busy', 'in use')
    sql.run("DELETE FROM erasing WHERE state = 'vacuumed'")
  })
  return isDone()
}
