/** A SQLite file that is only ever a cache: no fault of it is an error to the caller, and no call waits for a lock. */
import { closeSync, openSync, rmSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite'
import { setTimeout } from 'node:timers/promises'
import type { Faults } from '../faults.ts'
import { makePrivateFolder } from '../files/home.ts'
import { messageOf } from '../platform/errors.ts'
import { openSqlite, troubleOf } from '../platform/sqlite.ts'
import { SCHEMA, SCHEMA_VERSION } from './schema.ts'

const BUSY_RETRIES = 40
const BUSY_PAUSE_MS = 25
/** How long memory stands in for an unusable file before the file is tried again. */
const RETRY_DISK_MS = 300_000

/** A value for a `?`, or the values for `:name`s. */
type Value = SQLInputValue | Record<string, SQLInputValue>

/** An open database, with its statements prepared once. */
export class Sql {
  readonly db: DatabaseSync
  readonly #statements = new Map<string, StatementSync>()

  constructor(path: string) {
    this.db = openSqlite(path)
  }

  #prepare(text: string): StatementSync {
    if (!this.#statements.has(text)) this.#statements.set(text, this.db.prepare(text))
    return this.#statements.get(text)!
  }

  all<Row>(text: string, ...values: Value[]): Row[] {
    return this.#prepare(text).all(...(values as SQLInputValue[])) as Row[]
  }

  get<Row>(text: string, ...values: Value[]): Row | undefined {
    return this.#prepare(text).get(...(values as SQLInputValue[])) as Row | undefined
  }

  /** Returns how many rows changed. */
  run(text: string, ...values: Value[]): number {
    return Number(this.#prepare(text).run(...(values as SQLInputValue[])).changes)
  }

  transaction<T>(work: (sql: Sql) => T, mode: 'IMMEDIATE' | 'DEFERRED' = 'IMMEDIATE'): T {
    this.db.exec(`BEGIN ${mode}`)
    try {
      const result = work(this)
      this.db.exec('COMMIT')
      return result
    } finally {
      if (this.db.isTransaction) this.db.exec('ROLLBACK')
    }
  }
}

function open(path: string): Sql {
  const sql = new Sql(path)
  const version = (): number => sql.get<{ user_version: number }>('PRAGMA user_version')!.user_version
  try {
    // No fsync: a crash of the process is safe without it, and after a power cut the file can be rebuilt.
    sql.db.exec(
      'PRAGMA synchronous = OFF; PRAGMA secure_delete = ON; PRAGMA cache_size = -8000; PRAGMA wal_autocheckpoint = 500',
    )
    if (version() === 0) {
      sql.db.exec('PRAGMA journal_mode = WAL')
      sql.transaction(() => version() === 0 && sql.db.exec(`${SCHEMA}; PRAGMA user_version = ${SCHEMA_VERSION}`))
    }
    if (version() > SCHEMA_VERSION) throw new Error('it was written by a later version of the plugin')
    if (version() < SCHEMA_VERSION) throw new SyntaxError('it is in an earlier format')
    return sql
  } catch (error) {
    sql.db.close()
    throw error
  }
}

export class Database {
  readonly path: string
  readonly #faults: Faults
  #sql: Sql | undefined
  #inode: number | undefined
  #diskFailedAt = -Infinity
  #closed = false

  /** With no path, it lives in memory. */
  constructor(path: string | undefined, faults: Faults) {
    this.path = path ?? ''
    if (path === undefined) this.#diskFailedAt = Infinity
    this.#faults = faults
  }

  /** False while memory stands in for a file that cannot be used. */
  get onDisk(): boolean {
    return performance.now() - this.#diskFailedAt > RETRY_DISK_MS
  }

  /** Undefined when the store cannot answer just now. */
  read<T>(query: (sql: Sql) => T): T | undefined {
    const outcome = this.#attempt(query)
    if (outcome === 'busy') this.#faults.note('store', 'locked by another process')
    return typeof outcome === 'object' ? outcome.value : undefined
  }

  /** Like `read`, for several queries that must see the same data while other processes write. */
  snapshot<T>(queries: (sql: Sql) => T): T | undefined {
    return this.read((sql) => sql.transaction(queries, 'DEFERRED'))
  }

  /** One transaction, tried at once and again for a moment if another process holds the lock. Never rejects. */
  async write<T>(change: (sql: Sql) => T): Promise<T | undefined> {
    for (let retry = 0; retry < BUSY_RETRIES; retry++) {
      const outcome = this.#attempt((sql) => sql.transaction(change))
      if (outcome !== 'busy') return outcome?.value
      await setTimeout(BUSY_PAUSE_MS, undefined, { ref: false })
    }
    this.#faults.note('store', 'locked by another process')
    return undefined
  }

  close(): void {
    this.#closed = true
    this.#disconnect()
  }

  /** Tries the file, then a new file if that one is corrupt, then memory. */
  #attempt<T>(work: (sql: Sql) => T): { value: T } | 'busy' | undefined {
    for (let attempt = 0; attempt < 3 && !this.#closed; attempt++) {
      try {
        return { value: work(this.#connect()) }
      } catch (error) {
        const trouble = troubleOf(error)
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
    if (!this.onDisk) return (this.#sql ??= open(':memory:'))
    const inode = (): number | undefined => statSync(this.path, { throwIfNoEntry: false })?.ino
    if (this.#sql && this.#inode !== undefined && this.#inode === inode()) return this.#sql
    if (this.#inode !== undefined) this.#faults.note('store', 'deleted or replaced while in use; rebuilt it')
    this.#disconnect()
    makePrivateFolder(dirname(this.path))
    // SQLite gives its side files the mode of this one.
    if (inode() === undefined) closeSync(openSync(this.path, 'a', 0o600))
    this.#sql = open(this.path)
    this.#inode = inode()
    return this.#sql
  }

  #disconnect(): void {
    const sql = this.#sql
    this.#sql = this.#inode = undefined
    try {
      sql?.db.close()
    } catch (error) {
      this.#faults.note('store', error)
    }
  }

  #discard(): boolean {
    try {
      for (const suffix of ['-wal', '-shm', '']) rmSync(this.path + suffix, { force: true })
      return true
    } catch {
      return false
    }
  }
}
