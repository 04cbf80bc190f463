import type * as Sqlite from 'node:sqlite'

/** SQLite's primary result codes, as far as we tell them apart. */
const RESULT_CODES = new Map<number, 'busy' | 'corrupt'>([
  [1, 'corrupt'], // a table or column is not as we made it
  [5, 'busy'],
  [6, 'busy'],
  [11, 'corrupt'],
  [15, 'busy'],
  [26, 'corrupt'],
])

export function troubleOf(error: unknown): 'busy' | 'corrupt' | undefined {
  if (error instanceof SyntaxError) return 'corrupt'
  return RESULT_CODES.get(Number((error as { errcode?: number } | null)?.errcode) & 0xff)
}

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
