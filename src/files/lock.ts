/**
 * A lock between processes. The lock is an open SQLite transaction on an empty file. The operating system releases it
 * when its process dies, so a crash never leaves the lock held.
 */
import { rm } from 'node:fs/promises'
import { join, posix } from 'node:path'
import type { DatabaseSync } from 'node:sqlite'
import { setTimeout } from 'node:timers/promises'
import { FILES } from '../messages/files.ts'
import { Refusal } from '../messages/phrase.ts'
import { openSqlite, databaseProblemOf } from '../platform/sqlite.ts'
import { assertWritable, type Folder, resolveInside } from './inside.ts'
import { statFile } from './read.ts'
import { makeFolder, removeDrafts } from './write.ts'

const WAIT_MS = 5000

function tryLock(db: DatabaseSync): boolean {
  try {
    db.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE')
    return true
  } catch (error) {
    if (databaseProblemOf(error) === 'busy') return false
    throw error
  }
}

interface Lock {
  file: string
  /** The text of the `.gitignore` in the lock file's folder. It must make git ignore itself and our helper files. */
  gitignore: string
}

/** Runs `work` while no other process has the lock. The lock file's folder is created if it is missing. */
export async function withLock<T>(
  workspace: Folder,
  { file: lockFile, gitignore }: Lock,
  work: () => Promise<T>,
): Promise<T> {
  assertWritable(workspace)
  const folder = await resolveInside(workspace.root, posix.dirname(lockFile))
  await makeFolder(folder, gitignore)
  const path = await resolveInside(workspace.root, lockFile)
  if ((await statFile(path))?.size) throw new Refusal(FILES.lockNotEmpty(lockFile))
  const db = openSqlite(path)
  try {
    const deadline = performance.now() + WAIT_MS
    while (!tryLock(db)) {
      if (performance.now() >= deadline) throw new Refusal(FILES.lockHeld(lockFile, WAIT_MS / 1000))
      await setTimeout(5 + Math.random() * 20)
    }
    await removeDrafts(folder)
    // Remove the lock file that releases up to 0.4.0 left behind, because git does not ignore it.
    const oldLock = join(await resolveInside(workspace.root, '.dsh'), '.handoff.lock')
    await rm(oldLock, { force: true }).catch(() => 'the next note removes it')
    return await work()
  } finally {
    db.close()
  }
}
