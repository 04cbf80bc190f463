/** Removing text from the store so that no byte of it stays. It goes in short steps, which any process can take up. */
import { yieldIfDue } from '../platform/event-loop.ts'
import { hasFts5 } from '../platform/sqlite.ts'
import { JSON_TABLES, sessionsSharingRoot } from './sessions.ts'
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

/** Removes documents from the index, a part at a time, since a long session has hundreds. */
export async function dropDocuments(store: Store, where: 'key' | 'id' | 'cwd', value: number | string): Promise<void> {
  const dropPart = `DELETE FROM parts WHERE key =
    (SELECT p.key FROM documents d JOIN parts p ON p.document = d.key WHERE d.${where} = ? LIMIT 1)`
  const step = (sql: Sql): boolean => {
    if (sql.run(dropPart, value) > 0) return true
    sql.run(`DELETE FROM documents WHERE ${where} = ?`, value)
    return false
  }
  do await yieldIfDue()
  while (await store.write(step))
}

export async function forgetDocuments(store: Store, documents: readonly { key: number }[]): Promise<void> {
  for (const { key } of documents) await dropDocuments(store, 'key', key)
  if (documents.length > 0) await startErasing(store)
}

/** The session's own row goes last: while it stands, an interrupted removal is taken up again. `wholly` waits for every byte to go. */
export async function forgetSessions(store: Store, ids: readonly string[], how?: 'wholly'): Promise<void> {
  const holdsText = 'SELECT 1 FROM digests WHERE id = ?1 UNION SELECT 1 FROM documents WHERE id = ?1'
  let hadText = false
  for (const id of ids) {
    hadText ||= store.read((sql) => sql.get(holdsText, id)) !== undefined
    await dropDocuments(store, 'id', id)
    await store.write((sql) => {
      if (sql.get('SELECT 1 FROM documents WHERE id = ?', id)) return
      for (const table of [...JSON_TABLES, 'sessions']) sql.run(`DELETE FROM ${table} WHERE id = ?`, id)
    })
  }
  if (hadText) await startErasing(store)
  if (how === 'wholly') await continueErasing(store)
}

/** With the forks of the session whose first prompt was at `rootAt`. They are then read again, with or without its part. */
export const forgetWithForks = (store: Store, id: string, rootAt: number | undefined): Promise<void> =>
  forgetSessions(store, [id, ...(store.read((sql) => sessionsSharingRoot(sql, rootAt)) ?? [])], 'wholly')

export async function forgetWorkspace(store: Store, cwd: string): Promise<void> {
  await dropDocuments(store, 'cwd', cwd)
  const rows = store.read((sql) => sql.all<{ id: string }>('SELECT id FROM sessions WHERE ranIn = ?', cwd))
  await forgetSessions(store, rows?.map(({ id }) => id) ?? [])
  await store.write((sql) => {
    if (sql.get('SELECT 1 FROM sessions WHERE ranIn = ?1 UNION SELECT 1 FROM documents WHERE cwd = ?1', cwd)) return
    sql.run('DELETE FROM workspaces WHERE cwd = ?', cwd)
  })
  await startErasing(store)
}

/** A deleted row's terms stay in the index until it is merged into one piece. This starts that merge, and runs it briefly. */
async function startErasing(store: Store): Promise<void> {
  await store.write((sql) => {
    sql.run('REPLACE INTO erasing VALUES (1)')
    merge(sql, -MERGE_PAGES)
  })
  await continueErasing(store, MOMENT_MS)
}

/** Goes on with that merge for at most `ms`. */
export async function continueErasing(store: Store, ms = Infinity): Promise<void> {
  if (!store.read((sql) => sql.get('SELECT 1 FROM erasing'))) return
  const deadline = performance.now() + ms
  const step = (sql: Sql): boolean => {
    const merged = merge(sql, MERGE_PAGES)
    if (!merged) sql.run('DELETE FROM erasing')
    return merged
  }
  do await yieldIfDue()
  while ((await store.write(step)) && performance.now() < deadline)
  // Deleted text also lingers in SQLite's write-ahead log.
  store.read((sql) => sql.get('PRAGMA wal_checkpoint(TRUNCATE)'))
}
