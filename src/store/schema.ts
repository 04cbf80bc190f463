/** The store's tables. Raise the version on any change to them, to a digest or to how text becomes terms. */
export const SCHEMA_VERSION = 2

export const SCHEMA = `
-- "unindexed" is how many of its sessions the search index lacked when they were last counted.
CREATE TABLE workspaces (
  key INTEGER PRIMARY KEY, cwd TEXT NOT NULL UNIQUE, real TEXT NOT NULL, repository TEXT, unindexed INTEGER,
  parts INTEGER NOT NULL DEFAULT 0
);
-- Directories (the host's folders of logs) whose workspace we have tried to learn. Hashed, as some are excluded.
CREATE TABLE discoveries (hash TEXT PRIMARY KEY, done INTEGER NOT NULL) WITHOUT ROWID;
-- One row for each log seen. "promptAt" is null for one that is never served, so that it is not read again.
CREATE TABLE sessions (
  directory TEXT NOT NULL, id TEXT NOT NULL, cwd TEXT, revision TEXT, promptAt REAL, createdAt REAL NOT NULL,
  indexed INTEGER NOT NULL, PRIMARY KEY (directory, id)
) WITHOUT ROWID;
CREATE UNIQUE INDEX sessions_by_id ON sessions (id);
CREATE TABLE digests (id TEXT PRIMARY KEY, json TEXT NOT NULL);
-- Why each chat got the pointer that it did.
CREATE TABLE reports (id TEXT PRIMARY KEY, json TEXT NOT NULL);

-- The search index: a document (session, stash, ...) is cut into parts of similar size.
CREATE TABLE documents (
  key INTEGER PRIMARY KEY, id TEXT NOT NULL, cwd TEXT NOT NULL, kind TEXT NOT NULL, title TEXT NOT NULL,
  time REAL NOT NULL, path TEXT, revision TEXT, supersededBy TEXT, UNIQUE (id, cwd)
);
CREATE INDEX documents_by_place ON documents (cwd, kind);
-- The high 32 bits of a part's key are its workspace's key, so a search within a workspace reads one range.
CREATE TABLE parts (
  key INTEGER PRIMARY KEY, document INTEGER NOT NULL, seq INTEGER NOT NULL, entry INTEGER,
  since REAL NOT NULL, until REAL NOT NULL, UNIQUE (document, seq)
);
CREATE TABLE texts (key INTEGER PRIMARY KEY, terms TEXT NOT NULL, passages TEXT NOT NULL);
CREATE VIRTUAL TABLE search USING fts5(terms, content=texts, content_rowid=key, tokenize=ascii);
-- FTS5 merges by the page, so smaller pages make shorter stalls.
INSERT INTO search (search, rank) VALUES ('pgsz', 2000);
-- Has a row while the terms of deleted text may still be in the index.
CREATE TABLE erasing (pending INTEGER PRIMARY KEY);
CREATE TRIGGER index_text AFTER INSERT ON texts BEGIN
  INSERT INTO search (rowid, terms) VALUES (new.key, new.terms);
  UPDATE workspaces SET parts = parts + 1 WHERE key = new.key >> 32;
END;
CREATE TRIGGER drop_part AFTER DELETE ON parts BEGIN
  INSERT INTO search (search, rowid, terms) SELECT 'delete', key, terms FROM texts WHERE key = old.key;
  DELETE FROM texts WHERE key = old.key;
  UPDATE workspaces SET parts = parts - 1 WHERE key = old.key >> 32;
END;
`
