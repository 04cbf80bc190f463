/** The queries about workspaces, and about log directories whose workspace we have looked for. */
import type { Workspace } from './rows.ts'
import type { Sql } from './sql.ts'

export const storedWorkspaces = (sql: Sql): Workspace[] => sql.all('SELECT cwd, real, repository FROM workspaces')

export const storedWorkspace = (sql: Sql, cwd: string): Workspace | undefined =>
  sql.get('SELECT cwd, real, repository FROM workspaces WHERE cwd = ?', cwd)

export const saveWorkspace = (sql: Sql, { cwd, real, repository }: Workspace): number =>
  sql.get<{ key: number }>(
    `INSERT INTO workspaces (cwd, real, repository) VALUES (?1, ?2, ?3)
     ON CONFLICT (cwd) DO UPDATE SET real = ?2, repository = ?3 RETURNING key`,
    cwd,
    real,
    repository,
  )!.key

/** The keys are hashes of the log directories that we have examined. A value of true means "do not examine again". */
export function storedDiscoveries(sql: Sql): Map<string, boolean> {
  const rows = sql.all<{ hash: string; done: number }>('SELECT hash, done FROM discoveries')
  return new Map(rows.map(({ hash, done }) => [hash, done === 1]))
}

export function saveDiscoveries(sql: Sql, hashes: readonly string[], done: boolean): void {
  const text = 'INSERT INTO discoveries VALUES (?1, ?2) ON CONFLICT DO UPDATE SET done = done | ?2'
  for (const hash of hashes) sql.run(text, hash, Number(done))
}

export const isKnownToBeExcluded = (sql: Sql, hash: string): boolean =>
  sql.get('SELECT 1 FROM discoveries WHERE hash = ? AND done', hash) !== undefined
