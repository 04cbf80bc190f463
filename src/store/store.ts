/**
 * The SQLite file, which is only a cache. No call blocks on a lock. A corrupt or outdated file is rebuilt. If the file
 * cannot be used, a database in memory replaces it. An error in our own code never causes a rebuild.
 */
import { closeSync, openSync, rmSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { Faults } from '../faults.ts'
import { makePrivateFolder } from '../files/home.ts'
import { messageOf } from '../platform/errors.ts'
import { DatabaseError, databaseProblemOf } from '../platform/sqlite.ts'
import { lacksTable, openWithSchema } from './schema.ts'
import type { Sql } from './sql.ts'

const BUSY_RETRIES = 40
const BUSY_PAUSE_MS = 25
const STILL_LOCKED_MS = 1000
/** How long an unusable file is left alone before it is tried again. */
const RETRY_DISK_MS = 300_000

export class Store {
  readonly #path: string | undefined
  readonly #faults: Faults
  readonly #mayUseMemory: boolean
  #sql: Sql | undefined
  #inode: number | undefined
  #diskFailedAt = -Infinity
  #gaveUpAt = -Infinity
  #closed = false
  #replacements = 0

  /** Without a path, the store is in memory. The worker must not use memory, which no other thread can search. */
  constructor(path: string | undefined, faults: Faults, { mayUseMemory = true } = {}) {
    this.#path = path
    this.#faults = faults
    this.#mayUseMemory = mayUseMemory
  }

  /** False while the file is known to be unusable. */
  get onDisk(): boolean {
    return this.#path !== undefined && performance.now() - this.#diskFailedAt > RETRY_DISK_MS
  }

  /** Gives undefined if the store cannot answer now. If `query` itself has a mistake, its error is thrown. */
  read<T>(query: (sql: Sql) => T): T | undefined {
    const outcome = this.#attempt(query)
    if (outcome === 'busy') this.#faults.note('store', 'locked by another process')
    return typeof outcome === 'object' ? outcome.value : undefined
  }

  /** Like `read`, for several queries that must see the same data while others write. */
  snapshot<T>(queries: (sql: Sql) => T): T | undefined {
    return this.read((sql) => sql.transaction(queries, 'DEFERRED'))
  }

  /** Runs one transaction, and retries for a second if the file is locked. A failure is recorded and gives undefined. */
  write<T>(change: (sql: Sql) => T): Promise<T | undefined> {
    return this.writeInSteps((sql) => sql.transaction(change))
  }

  /** Like `write`, for work that cannot be in one transaction. It must be safe to run again from its start. */
  writeInSteps<T>(work: (sql: Sql) => T): Promise<T | undefined> {
    return this.#faults.guard('store', async () => {
      // One command makes many writes. If we have just given up on a lock, the next write does not wait for it again.
      const retries = performance.now() - this.#gaveUpAt < STILL_LOCKED_MS ? 1 : BUSY_RETRIES
      for (let retry = 0; retry < retries; retry++) {
        const outcome = this.#attempt(work)
        if (outcome !== 'busy') return outcome?.value
        await setTimeout(BUSY_PAUSE_MS)
      }
      if (retries > 1) this.#gaveUpAt = performance.now()
      throw new Error('locked by another process')
    })
  }

  /**
   * The file can fail in the middle of `work`, for example on a full disk. Its replacement starts empty, so what `work`
   * read earlier is no longer true. In that case `work` runs once more.
   */
  async repeatIfReplaced<T>(work: () => Promise<T>): Promise<T> {
    const before = this.#replacements
    const first = work()
    await first.catch(() => 'the caller gets this error, unless the work is repeated')
    return this.#replacements === before ? first : work()
  }

  close(): void {
    this.#closed = true
    this.#disconnect()
  }

  /** Tries the file, then a new file if that one is corrupt, then memory. */
  #attempt<T>(work: (sql: Sql) => T): { value: T } | 'busy' | undefined {
    for (let attempt = 0; attempt < 3; attempt++) {
      if (this.#closed || (!this.onDisk && !this.#mayUseMemory)) break
      try {
        return { value: work(this.#connect()) }
      } catch (error) {
        const trouble = lacksTable(error) ? 'corrupt' : databaseProblemOf(error)
        if (trouble === undefined) throw error
        if (trouble === 'busy') return trouble
        this.#disconnect()
        const rebuilt = trouble === 'corrupt' && attempt === 0 && this.onDisk && this.#discard()
        if (!rebuilt) this.#diskFailedAt = performance.now()
        this.#faults.note('store', `${messageOf(error)}; ${rebuilt ? 'rebuilt it' : 'working without it'}`)
      }
    }
    return undefined
  }

  #connect(): Sql {
    if (!this.onDisk) return (this.#sql ??= openWithSchema(':memory:'))
    const inode = ensureFile(this.#path!)
    if (this.#sql && this.#inode === inode) return this.#sql
    if (this.#inode !== undefined) this.#faults.note('store', 'deleted or replaced while in use; rebuilt it')
    this.#disconnect()
    this.#sql = openWithSchema(this.#path!)
    this.#inode = inode
    return this.#sql
  }

  #disconnect(): void {
    const sql = this.#sql
    if (sql) this.#replacements++
    this.#sql = this.#inode = undefined
    try {
      sql?.db.close()
    } catch (error) {
      this.#faults.note('store', error)
    }
  }

  #discard(): boolean {
    try {
      for (const suffix of ['-wal', '-shm', '']) rmSync(this.#path + suffix, { force: true })
      return true
    } catch {
      return false
    }
  }
}

/** Returns the file's inode. A missing file is created with mode 0600, which SQLite copies to its side files. */
function ensureFile(path: string): number {
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    if (stats) return stats.ino
    makePrivateFolder(dirname(path))
    closeSync(openSync(path, 'a', 0o600))
    return statSync(path).ino
  } catch (error) {
    throw new DatabaseError('unusable', messageOf(error))
  }
}
