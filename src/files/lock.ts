/**
 * A lock between processes: an open SQLite transaction on an empty file. The system releases it the moment its
 * holder dies, so there is no stale lock to guess at and no race to take one over.
 */
import { setTimeout } from 'node:timers/promises'
import { FILES } from '../messages/files.ts'
import { Refusal } from '../messages/phrase.ts'
import { openSqlite, troubleOf } from '../platform/sqlite.ts'
import { inside } from './inside.ts'
import { statFile } from './read.ts'

const WAIT_MS = 5000

export async function withLock<T>(root: string, lockFile: string, work: () => Promise<T>): Promise<T> {
  const path = await inside(root, lockFile)
  if ((await statFile(path))?.size) {
    throw new Refusal(FILES.lockNotEmpty(lockFile))
  }
  const db = openSqlite(path)
  const acquire = (): boolean => {
    try {
      db.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE')
      return true
    } catch (error) {
      if (troubleOf(error) === 'busy') return false
      throw error
    }
  }
  try {
    for (const deadline = performance.now() + WAIT_MS; !acquire(); await setTimeout(5 + Math.random() * 20)) {
      if (performance.now() < deadline) continue
      throw new Refusal(FILES.lockHeld(lockFile, WAIT_MS / 1000))
    }
    return await work()
  } finally {
    db.close()
  }
}
