/**
 * The store's tables. Raise the version when you change the tables, the contents of a digest, or how text becomes
 * terms. The store is then rebuilt from the logs.
 */
import { messageOf } from '../platform/errors.ts'
import { DatabaseError } from '../platform/sqlite.ts'
import { Sql } from './sql.ts'

const VERSION = 13

/** Tables that hold one JSON value for a session. */
export const JSON_TABLES = ['digests', 'runners', 'reports', 'outcomes'] as const

const TABLES = `
CREATE TABLE workspaces (
  key INTEGER PRIMARY KEY, cwd TEXT NOT NULL UNIQUE, real TEXT NOT NULL, repository TEXT,
  parts INTEGER NOT NULL DEFAULT 0
);
-- Log directories whose workspace we have tried to learn, sessions found to be excluded, and the files that those wrote.
-- Their names are hashed, to keep them private.
CREATE TABLE discoveries (hash TEXT PRIMARY KEY, done INTEGER NOT NULL) WITHOUT ROWID;
-- One row for each log seen. "cwd" is null for a log that is never shown, such as a subagent's, so it is not read again.
-- "passedExclude" is a hash of the "exclude" setting under which its folders were last checked.
CREATE TABLE sessions (
  directory TEXT NOT NULL, id TEXT NOT NULL, shortId TEXT NOT NULL, cwd TEXT, ranIn TEXT NOT NULL, createdAt REAL NOT NULL, lineage BLOB,
  indexed INTEGER NOT NULL, revision TEXT, promptAt REAL, tickets TEXT, repeatKey TEXT,
  isOpen INTEGER, isSideQuestion INTEGER, isFork INTEGER NOT NULL, passedExclude TEXT, PRIMARY KEY (directory, id)
) WITHOUT ROWID;
CREATE UNIQUE INDEX sessions_by_id ON sessions (id);
CREATE INDEX sessions_by_short_id ON sessions (shortId);
CREATE INDEX sessions_with_lineage ON sessions (isFork, passedExclude) WHERE lineage IS NOT NULL;
CREATE INDEX sessions_with_tickets ON sessions (cwd) WHERE tickets IS NOT NULL;
CREATE INDEX sessions_by_repeat_key ON sessions (repeatKey) WHERE repeatKey IS NOT NULL;
CREATE TABLE digests (id TEXT PRIMARY KEY, json BLOB NOT NULL);
-- The shell commands that succeeded in each session, and the todos that it completed. "key" is a hash.
CREATE TABLE done (key TEXT NOT NULL, id TEXT NOT NULL, at REAL NOT NULL, PRIMARY KEY (id, key)) WITHOUT ROWID;
CREATE INDEX done_by_key ON done (key, at);
-- The chats that each session may continue. "earlier" is a short id.
CREATE TABLE links (id TEXT NOT NULL, earlier TEXT NOT NULL, PRIMARY KEY (id, earlier)) WITHOUT ROWID;
CREATE INDEX links_by_earlier ON links (earlier);
CREATE TRIGGER drop_digest AFTER DELETE ON digests BEGIN
  DELETE FROM done WHERE id = old.id;
  DELETE FROM links WHERE id = old.id;
END;
-- The process that began each session's last turn.
CREATE TABLE runners (id TEXT PRIMARY KEY, json BLOB NOT NULL);
-- Each session's last write of each file, and its last writes of folders. "file" is a hash of the real path.
CREATE TABLE writes (id TEXT NOT NULL, file TEXT NOT NULL, since REAL NOT NULL, at REAL NOT NULL, isForUser INTEGER NOT NULL, PRIMARY KEY (id, file, at)) WITHOUT ROWID;
CREATE INDEX writes_by_file ON writes (file);
-- The results of a chat's commands with --write, in which the agent writes a note.
CREATE TABLE outcomes (id TEXT PRIMARY KEY, json BLOB NOT NULL);
-- Why each chat got the pointer that it did.
CREATE TABLE reports (id TEXT PRIMARY KEY, json BLOB NOT NULL);

-- The search index: a document (session, stash, ...) is cut into parts of similar size.
CREATE TABLE documents (
  key INTEGER PRIMARY KEY, id TEXT NOT NULL, cwd TEXT NOT NULL, kind TEXT NOT NULL, title TEXT NOT NULL,
  time REAL NOT NULL, path TEXT, revision TEXT, supersededBy TEXT, UNIQUE (id, cwd)
);
CREATE INDEX documents_by_workspace ON documents (cwd, kind);
-- The high 32 bits of a part's key are its workspace's key, so a search within a workspace reads one range.
-- The next bit is set for commands, so that they are looked for apart from what was said.
CREATE TABLE parts (
  key INTEGER PRIMARY KEY, document INTEGER NOT NULL, seq INTEGER NOT NULL,
  since REAL NOT NULL, until REAL NOT NULL, UNIQUE (document, seq)
);
CREATE TABLE texts (key INTEGER PRIMARY KEY, terms TEXT NOT NULL, passages BLOB NOT NULL);
-- Has a row while bytes of deleted text may still be in the file.
CREATE TABLE erasing (pending INTEGER PRIMARY KEY, state TEXT NOT NULL);
CREATE VIRTUAL TABLE search USING fts5(terms, content=texts, content_rowid=key, tokenize=ascii);
-- FTS5 merges by the page, so smaller pages make shorter stalls.
INSERT INTO search (search, rank) VALUES ('pgsz', 2000);
CREATE TRIGGER drop_part AFTER DELETE ON parts BEGIN
  INSERT INTO search (search, rowid, terms) SELECT 'delete', key, terms FROM texts WHERE key = old.key;
  DELETE FROM texts WHERE key = old.key;
  UPDATE workspaces SET parts = parts - 1 WHERE key = old.key >> 32;
END;
`

/** Opens the database, making its tables if it is new. */
export function openWithSchema(path: string): Sql {
  const sql = new Sql(path)
  const version = (): number => sql.get<{ user_version: number }>('PRAGMA user_version')!.user_version
  try {
    // We do not wait for the disk (fsync). A crash of the process is safe without that, and after a power cut the file
    // can be rebuilt.
    sql.db.exec(
      'PRAGMA synchronous = OFF; PRAGMA secure_delete = ON; PRAGMA cache_size = -8000; PRAGMA wal_autocheckpoint = 500',
    )
    if (version() === 0) {
      sql.db.exec('PRAGMA journal_mode = WAL')
      sql.transaction(() => version() === 0 && sql.db.exec(`${TABLES}; PRAGMA user_version = ${VERSION}`))
    }
    if (version() > VERSION) throw new DatabaseError('unusable', 'it was written by a later version of the plugin')
    if (version() < VERSION) throw new DatabaseError('corrupt', 'it is in an earlier format')
    return sql
  } catch (error) {
    sql.db.close()
    throw error
  }
}

/** True if the error says that one of our tables is missing, which means damage. An unknown table is a typo in SQL. */
export const lacksTable = (error: unknown): boolean =>
  TABLES.includes(`TABLE ${/^no such table: (?:main\.)?(\w+)$/.exec(messageOf(error))?.[1]} `)

export const isSound = (sql: Sql): boolean =>
  sql.get<{ quick_check: string }>('PRAGMA quick_check(1)')!.quick_check === 'ok'
