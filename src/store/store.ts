/** What we remember of the host's sessions. All of it can be made again from the logs. */
import { yieldIfDue } from '../platform/event-loop.ts'
import type { Database, Sql } from './database.ts'
import type { Digest, SessionRow, Workspace } from './rows.ts'

/** A few milliseconds' work. */
const MERGE_PAGES = 64
const ERASE_MS = 60

/** Returns the workspace's key. A folder since deleted keeps the repository that it was known to have. */
export const upsertWorkspace = (sql: Sql, { cwd, real, repository }: Workspace): number =>
  sql.get<{ key: number }>(
    `INSERT INTO workspaces (cwd, real, repository) VALUES (?, ?, ?) ON CONFLICT (cwd) DO UPDATE
     SET real = excluded.real, repository = coalesce(excluded.repository, repository) RETURNING key`,
    cwd,
    real,
    repository,
  )!.key

const isIndexed = (sql: Sql, id: string): boolean =>
  sql.get('SELECT 1 FROM sessions WHERE id = ? AND indexed', id) !== undefined

/** Returns whether there was anything to merge. A negative count asks FTS5 to merge everything, however uneven. */
function merge(sql: Sql, pages: number): boolean {
  const changes = (): number => sql.get<{ n: number }>('SELECT total_changes() n')!.n
  const before = changes()
  sql.run(`INSERT INTO search (search, rank) VALUES ('merge', ${pages})`)
  return changes() - before > 1
}

export class Store {
  readonly db: Database

  constructor(db: Database) {
    this.db = db
  }

  workspaces(): Workspace[] {
    return this.db.read((sql) => sql.all<Workspace>('SELECT cwd, real, repository FROM workspaces')) ?? []
  }

  /** For each directory tried, whether we learnt whose logs it holds. */
  discoveries(): Map<string, boolean> {
    const rows = this.db.read((sql) => sql.all<{ hash: string; done: number }>('SELECT * FROM discoveries'))
    return new Map(rows?.map(({ hash, done }) => [hash, done === 1]))
  }

  async saveDiscoveries(hashes: readonly string[], done: boolean): Promise<void> {
    const text = 'INSERT INTO discoveries VALUES (?1, ?2) ON CONFLICT DO UPDATE SET done = done | ?2'
    await this.db.write((sql) => hashes.map((hash) => sql.run(text, hash, Number(done))))
  }

  /** Undefined if nobody has counted. */
  unindexed(cwd: string): number | undefined {
    const text = 'SELECT unindexed FROM workspaces WHERE cwd = ?'
    return this.db.read((sql) => sql.get<{ unindexed: number | null }>(text, cwd))?.unindexed ?? undefined
  }

  async saveUnindexed(cwd: string, count: number): Promise<void> {
    if (this.unindexed(cwd) === count) return
    await this.db.write((sql) => sql.run('UPDATE workspaces SET unindexed = ? WHERE cwd = ?', count, cwd))
  }

  sessions(directory: string): SessionRow[] {
    const text = 'SELECT id, cwd, revision, promptAt, createdAt, indexed FROM sessions WHERE directory = ?'
    return this.db.read((sql) => sql.all<SessionRow>(text, directory)) ?? []
  }

  digest(id: string): Digest | undefined {
    return this.#json('digests', id)
  }

  /** A session stays indexed for as long as its digest is the same. */
  async saveSession(directory: string, row: Omit<SessionRow, 'indexed'>, digest: Digest | undefined): Promise<void> {
    const { id, cwd, revision, promptAt, createdAt } = row
    await this.db.write((sql) => {
      const upsert = 'INSERT INTO digests VALUES (?1, ?2) ON CONFLICT DO UPDATE SET json = ?2 WHERE json != ?2'
      const changed = digest !== undefined && sql.run(upsert, id, JSON.stringify(digest)) > 0
      const indexed = !digest || (!changed && isIndexed(sql, id))
      const values = [directory, id, cwd, revision, promptAt, createdAt, indexed ? 1 : 0]
      sql.run('REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?)', ...values)
    })
  }

  isIndexed(id: string): boolean {
    return this.db.read((sql) => isIndexed(sql, id)) ?? false
  }

  /** Does nothing if the session has moved on from `digest`. */
  async markIndexed(digest: Digest): Promise<void> {
    const text = 'UPDATE sessions SET indexed = 1 WHERE id = (SELECT id FROM digests WHERE id = ? AND json = ?)'
    await this.db.write((sql) => sql.run(text, digest.id, JSON.stringify(digest)))
  }

  report<Report>(id: string): Report | undefined {
    return this.#json('reports', id)
  }

  async saveReport(id: string, report: unknown): Promise<void> {
    await this.db.write((sql) => sql.run('REPLACE INTO reports VALUES (?, ?)', id, JSON.stringify(report)))
  }

  /** Removes documents from the index, a part at a time, since a long session has hundreds. */
  async dropDocuments(where: 'key' | 'id' | 'cwd', value: number | string): Promise<void> {
    const dropPart = `DELETE FROM parts WHERE key =
      (SELECT p.key FROM documents d JOIN parts p ON p.document = d.key WHERE d.${where} = ? LIMIT 1)`
    const step = (sql: Sql): boolean => {
      if (sql.run(dropPart, value) > 0) return true
      sql.run(`DELETE FROM documents WHERE ${where} = ?`, value)
      return false
    }
    do await yieldIfDue()
    while (await this.db.write(step))
  }

  /** The session's own row goes last: while it stands, an interrupted removal is taken up again. */
  async forgetSessions(ids: readonly string[]): Promise<void> {
    let hadText = false
    for (const id of ids) {
      hadText ||= this.digest(id) !== undefined
      await this.dropDocuments('id', id)
      await this.db.write((sql) => {
        if (sql.get('SELECT 1 FROM documents WHERE id = ?', id)) return
        for (const table of ['digests', 'reports', 'sessions']) sql.run(`DELETE FROM ${table} WHERE id = ?`, id)
      })
    }
    if (hadText) await this.startErasing()
  }

  async forgetWorkspace(cwd: string): Promise<void> {
    await this.dropDocuments('cwd', cwd)
    const rows = this.db.read((sql) => sql.all<{ id: string }>('SELECT id FROM sessions WHERE cwd = ?', cwd))
    await this.forgetSessions(rows?.map(({ id }) => id) ?? [])
    await this.db.write((sql) => {
      if (sql.get('SELECT 1 FROM sessions WHERE cwd = ?1 UNION SELECT 1 FROM documents WHERE cwd = ?1', cwd)) return
      sql.run('DELETE FROM workspaces WHERE cwd = ?', cwd)
    })
    await this.startErasing()
  }

  /** A deleted row's terms stay in the index until it is merged into one piece. This starts that, and gives it a moment. */
  async startErasing(): Promise<void> {
    await this.db.write((sql) => {
      sql.run('REPLACE INTO erasing VALUES (1)')
      merge(sql, -MERGE_PAGES)
    })
    await this.erase()
  }

  /** Goes on with that merge, whichever process began it: for a moment, or else until `signal` stops it. */
  async erase(signal?: AbortSignal): Promise<void> {
    if (!this.db.read((sql) => sql.get('SELECT 1 FROM erasing'))) return
    const deadline = signal ? Infinity : performance.now() + ERASE_MS
    const step = (sql: Sql): boolean => {
      const merged = merge(sql, MERGE_PAGES)
      if (!merged) sql.run('DELETE FROM erasing')
      return merged
    }
    do await yieldIfDue(signal)
    while ((await this.db.write(step)) && performance.now() < deadline)
    this.#emptyLog()
  }

  /** Deleted text also lingers in SQLite's write-ahead log. */
  #emptyLog(): void {
    this.db.read((sql) => sql.get('PRAGMA wal_checkpoint(TRUNCATE)'))
  }

  #json<T>(table: string, id: string): T | undefined {
    return this.db.read((sql) => {
      const row = sql.get<{ json: string }>(`SELECT json FROM ${table} WHERE id = ?`, id)
      return row && (JSON.parse(row.json) as T)
    })
  }
}
