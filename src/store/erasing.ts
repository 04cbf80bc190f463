/** Removing text from the store so that no byte of it stays. It goes in short steps, which any process can take up. */
import { yieldIfDue } from '../platform/event-loop.ts'
import { hasFts5 } from '../platform/sqlite.ts'
import { JSON_TABLES } from './schema.ts'
import type { Sql } from './sql.ts'
import type { Store } from './store.ts'

/** A few milliseconds' work. */
const MERGE_PAGES = 64
const MOMENT_MS = 60

/** Returns whether there was anything to merge. A negative count asks FTS5 to merge everything, however uneven. */
function merge(sql: Sql, pages: number): boolean {
  const changes = (): number => sql.get<{ n: number }>('SELECT total_changes() n')!.n
  const before = changes()
  if (hasFts5()) sql.run(`INSERT INTO search (search, rank) VALUES ('merge', ${pages})`)
  return changes() - before > 1
}

/**
 * FTS5 drops a deleted term only in a merge into its last level, and skips empty levels only if it merges two. So this gives it
 * a second level, or rebuilds an index too small to have one. Returns whether there is more to merge.
 */
function reachLastLevel(sql: Sql): boolean {
  if (!hasFts5() || !sql.get("SELECT 1 FROM search_data WHERE id = 10 AND substr(block, -2) = x'0000'")) return false
  const isSmall = !sql.get('SELECT 1 FROM search_data LIMIT 1 OFFSET 8')
  if (isSmall) sql.run("INSERT INTO search (search) VALUES ('rebuild')")
  else
    sql.db.exec(
      "INSERT INTO search (rowid, terms) VALUES (-1, 'x'); INSERT INTO search (search, rowid, terms) VALUES ('delete', -1, 'x')",
    )
  if (!isSmall) noteErasure(sql)
  return !isSmall
}

/** A deleted row's terms stay in the index until that is merged into one piece. Call this in the transaction that deletes. */
export const noteErasure = (sql: Sql): unknown => sql.run("REPLACE INTO erasing VALUES (1, 'due')")

/** Removes documents from the index, a part at a time, since a long session has hundreds. */
async function dropDocuments(store: Store, where: 'key' | 'id' | 'cwd', value: number | string): Promise<void> {
  const dropPart = `DELETE FROM parts WHERE key =
    (SELECT p.key FROM documents d JOIN parts p ON p.document = d.key WHERE d.${where} = ? LIMIT 1)`
  const step = (sql: Sql): boolean => {
    // Should this be cut short, what is left must not pass for the whole.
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

/** All of a session's text at once, and its row in each of `tables`. */
export function purgeSession(sql: Sql, id: string, tables: readonly string[] = [...JSON_TABLES, 'sessions']): void {
  sql.run('DELETE FROM parts WHERE document IN (SELECT key FROM documents WHERE id = ?)', id)
  const had = ['documents', ...tables].filter((table) => sql.run(`DELETE FROM ${table} WHERE id = ?`, id) > 0)
  if (had.some((table) => table !== 'sessions')) noteErasure(sql)
}

/** The session's own row goes last: while it stands, an interrupted removal is taken up again. */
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

/** Merges deleted terms out of the index for at most `ms`. Returns whether they are all gone. */
export async function continueErasing(store: Store, ms = MOMENT_MS): Promise<boolean> {
  const isPending = (): boolean => store.read((sql) => sql.get('SELECT 1 FROM erasing') === undefined) !== true
  if (!isPending()) return true
  const deadline = performance.now() + ms
  const step = (sql: Sql): boolean => {
    const isDue = sql.run("UPDATE erasing SET state = 'merging' WHERE state = 'due'") > 0
    return merge(sql, isDue ? -MERGE_PAGES : MERGE_PAGES) || reachLastLevel(sql)
  }
  let more: boolean | undefined
  do await yieldIfDue()
  while ((more = await store.write(step)) && performance.now() < deadline)
  // Deleted text also lingers in SQLite's write-ahead log, which another process's read can keep from being emptied.
  const emptied = store.read((sql) => sql.get<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)'))?.busy === 0
  if (more === false && emptied) await store.write((sql) => sql.run("DELETE FROM erasing WHERE state = 'merging'"))
  return !isPending()
}
