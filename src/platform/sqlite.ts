import type * as Sqlite from 'node:sqlite'
import { fieldsOf } from './fields.ts'

/** What is wrong with a database. An error that is none of these is a mistake in our own code. */
type Trouble = 'busy' | 'corrupt' | 'unusable'

/** The keys are SQLite's primary result codes. */
const TROUBLES = new Map<number, Trouble>([
  [3, 'unusable'], // PERM
  [5, 'busy'], // BUSY
  [6, 'busy'], // LOCKED
  [8, 'unusable'], // READONLY
  [10, 'unusable'], // IOERR
  [11, 'corrupt'], // CORRUPT
  [13, 'unusable'], // FULL
  [14, 'unusable'], // CANTOPEN
  [15, 'busy'], // PROTOCOL
  [26, 'corrupt'], // NOTADB
])

/** A problem with a database that our own code found, where SQLite reported no error. */
export class DatabaseError extends Error {
  readonly trouble: Trouble

  constructor(trouble: Trouble, message: string) {
    super(message)
    this.trouble = trouble
  }
}

export const databaseProblemOf = (error: unknown): Trouble | undefined =>
  error instanceof DatabaseError ? error.trouble : TROUBLES.get(Number(fieldsOf(error).errcode) & 0xff)

let sqlite: typeof Sqlite | undefined

/** Node 22 announces on stderr that SQLite is experimental. That one warning is dropped. */
function load(): typeof Sqlite {
  const { emitWarning } = process
  process.emitWarning = (warning, ...rest: unknown[]): void => {
    if (!String(warning).startsWith('SQLite is an experimental'))
      Reflect.apply(emitWarning, process, [warning, ...rest])
  }
  try {
    return process.getBuiltinModule('node:sqlite')
  } finally {
    process.emitWarning = emitWarning
  }
}

/** Opens a database that never waits for a lock: a synchronous wait would stall all of DSH. */
export const openSqlite = (path: string): Sqlite.DatabaseSync => new (sqlite ??= load()).DatabaseSync(path)
