import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite'
import { DatabaseError, openSqlite } from '../platform/sqlite.ts'
import { compressed, decompressed } from '../platform/zstd.ts'

/** The value for one `?` placeholder, or an object with the values for all `:name` placeholders. */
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

/** Turns a value into compressed JSON, which keeps the store smaller than the logs. */
export const packed = (value: unknown): Buffer => compressed(JSON.stringify(value))

/** Only we write these columns. So if one cannot be read, the file is damaged. */
export function unpacked<T>(column: Uint8Array): T {
  try {
    return JSON.parse(decompressed(column)) as T
  } catch {
    throw new DatabaseError('corrupt', 'a stored row is damaged')
  }
}
