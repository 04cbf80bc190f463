/** The queries that read the search index. They see only the given workspaces, and no hidden documents. */
import type { Kind } from '../protocol.ts'
import type { Period } from '../text/time.ts'
import type { DoneQuery } from '../work/account.ts'
import type { Digest } from '../work/digest.ts'
import { FIRST_COMMAND_SEQ, type IndexedPart, type Passage, type StoredDocument } from './rows.ts'
import { isDone, storedDigest } from './sessions.ts'
import { type Sql, unpacked } from './sql.ts'

/**
 * Builds an SQL condition that keeps only parts in the searched workspaces. The high 32 bits of a part's key are its
 * workspace's key, and the next bit is 1 for commands. So a range of keys lets SQLite skip most other workspaces.
 */
function inWorkspaces(key: string, commands?: boolean): string {
  const [from, to] = [commands === true ? 1 : 0, commands === false ? 1 : 2]
  return `${key} > (2 * :first + ${from}) << 31 AND ${key} < (2 * :last + ${to}) << 31
    AND (:workspaces IS NULL OR ${key} >> 32 IN (SELECT value FROM json_each(:workspaces)))
    ${commands === undefined ? '' : `AND ${key} >> 31 & 1 = ${Number(commands)}`}`
}

const IS_WANTED_KIND = '(:only IS NULL OR kind = :only)'
const IN_PERIOD = 'since < :until AND until >= :since'

/** A part with titles, files or todos (seq < 0) is also in the period if any other part of its document is. */
const MATCH_IN_PERIOD = `EXISTS (SELECT 1 FROM parts p WHERE p.key = search.rowid AND (${IN_PERIOD} OR p.seq < 0 AND
  EXISTS (SELECT 1 FROM parts WHERE document = p.document AND seq >= 0 AND ${IN_PERIOD})))`

interface PartKeys {
  key: number
  seq: number
  document: number
}

export type StoredPart = PartKeys & IndexedPart

const SELECT_PARTS = 'SELECT parts.key, seq, document FROM parts JOIN documents ON documents.key = document'

/**
 * Three ways to pick some of the parts that match. The first two apply the limit before any join, because a common word
 * can be in tens of thousands of parts.
 */
const PICKS = {
  /** Picks the parts with the best score from FTS5. */
  best: (condition: string) => `JOIN (
      SELECT rowid hit, bm25(search) score FROM search WHERE ${condition} ORDER BY score, rowid DESC LIMIT :limit
    ) ON parts.key = hit WHERE ${IS_WANTED_KIND} ORDER BY score, until DESC`,
  /** Picks the most recently indexed parts. This is faster than `best`, which must score every matching part. */
  lastIndexed: (condition: string) => `WHERE parts.key IN (
      SELECT rowid FROM search WHERE ${condition} ORDER BY rowid DESC LIMIT :limit
    ) AND ${IS_WANTED_KIND} ORDER BY until DESC`,
  /** Picks the parts with titles, files and todos first, and then the latest parts. */
  latest: (condition: string) => `WHERE parts.key IN (SELECT rowid FROM search WHERE ${condition})
    AND ${IS_WANTED_KIND} ORDER BY seq >= 0, until DESC LIMIT :limit`,
}

/** Asks for the parts that have at least one term from every group. */
export interface PartsWanted {
  groups: readonly (readonly SearchTerm[])[]
  period?: Period | undefined
  /** True asks only for commands, and false only for the other parts. */
  commands?: boolean | undefined
}

export interface SearchTerm {
  /** One term, or several terms that must be next to each other. */
  text: string
  prefix?: boolean
}

/** Terms contain no ASCII punctuation, and we put them in quotes. So FTS5 cannot read a user's input as syntax. */
const matchOf = ({ text, prefix }: SearchTerm): string => `"${text}"${prefix ? '*' : ''}`

export class IndexReader {
  readonly partCount: number
  /** If this is set, a search finds only documents of this kind. */
  readonly only: Kind | null
  readonly #sql: Sql
  readonly #range: { first: number; last: number; workspaces: string | null }
  readonly #cwds: string
  readonly #barred: ReadonlySet<number>
  readonly #digests = new Map<string, Digest | undefined>()

  /** `barred` has the keys of the documents that must stay hidden. */
  constructor(sql: Sql, cwds: readonly string[], barred: ReadonlySet<number>, only?: Kind) {
    this.#barred = barred
    this.only = only ?? null
    this.#sql = sql
    this.#cwds = JSON.stringify(cwds)
    const text = 'SELECT key, parts FROM workspaces WHERE cwd IN (SELECT value FROM json_each(?)) ORDER BY key'
    const workspaces = sql.all<{ key: number; parts: number }>(text, this.#cwds)
    const keys = workspaces.map(({ key }) => key)
    const [first = 0, last = 0] = [keys[0], keys.at(-1)]
    this.#range = { first, last, workspaces: last - first < keys.length ? null : JSON.stringify(keys) }
    this.partCount = workspaces.reduce((sum, { parts }) => sum + parts, 0)
  }

  /** Runs a query and drops the rows of hidden documents. Every query that can reveal a document must use it. */
  #rows<Row extends { document: number } | { key: number }>(...query: Parameters<Sql['all']>): Row[] {
    return this.#sql.all<Row>(...query).filter((row) => !this.#barred.has('document' in row ? row.document : row.key))
  }

  partsWith(term: SearchTerm): number {
    const text = `SELECT count(*) n FROM search WHERE search MATCH :match AND ${inWorkspaces('rowid')}`
    return this.#sql.get<{ n: number }>(text, { ...this.#range, match: matchOf(term) })!.n
  }

  /** Builds the SQL condition on the table `search`, and the values for it. */
  #matching({ groups, period, commands }: PartsWanted): [string, Record<string, string | number | null>] {
    const match = groups.map((terms) => `(${terms.map(matchOf).join(' OR ')})`).join(' AND ')
    return [
      `search MATCH :match AND ${inWorkspaces('search.rowid', commands)} ${period ? `AND ${MATCH_IN_PERIOD}` : ''}`,
      { ...this.#range, ...(period && { since: period.since, until: period.until }), match, only: this.only },
    ]
  }

  /** Without a `limit`, this gives all matching parts. */
  partsMatching(wanted: PartsWanted, pick: keyof typeof PICKS, limit = -1): StoredPart[] {
    const [condition, values] = this.#matching(wanted)
    const rows = this.#rows<PartKeys>(`${SELECT_PARTS} ${PICKS[pick](condition)}`, { ...values, limit })
    return rows.map((row) => this.#part(row))
  }

  /** Gives the ids of some matching documents. It is quick, because it scores nothing. */
  idsMatching(wanted: PartsWanted, limit: number): string[] {
    const [condition, values] = this.#matching(wanted)
    const text = `SELECT id, key FROM (
        SELECT DISTINCT document FROM search CROSS JOIN parts ON parts.key = search.rowid WHERE ${condition}
      ) CROSS JOIN documents ON key = document WHERE ${IS_WANTED_KIND} LIMIT :limit`
    return this.#rows<{ id: string; key: number }>(text, { ...values, limit }).map(({ id }) => id)
  }

  /** The keys of the documents that have a message or a note's text in the period, latest first. */
  latest({ since, until }: Period): number[] {
    const text = `SELECT document FROM parts
      WHERE ${inWorkspaces('key')} AND seq >= 0 AND seq < ${FIRST_COMMAND_SEQ} AND ${IN_PERIOD}
      AND (:only IS NULL OR :only = (SELECT kind FROM documents WHERE documents.key = document))
      GROUP BY document ORDER BY max(min(until, :until)) DESC, document DESC`
    const rows = this.#rows<{ document: number }>(text, { ...this.#range, since, until, only: this.only })
    return rows.map(({ document }) => document)
  }

  /** Gives the workspaces' documents that meet the condition, latest first. */
  #documents(condition: string, ...values: string[]): StoredDocument[] {
    const text = `SELECT * FROM documents WHERE cwd IN (SELECT value FROM json_each(?)) AND ${condition}`
    return this.#rows(`${text} ORDER BY time DESC, key DESC`, this.#cwds, ...values)
  }

  documentsOf(kind: Kind): StoredDocument[] {
    return this.#documents('kind = ?', kind)
  }

  /** Gives the documents whose id contains the text, in any letter case. */
  documentsLike(text: string): StoredDocument[] {
    return this.#documents('instr(lower(id), lower(?))', text)
  }

  session(id: string): StoredDocument | undefined {
    return this.#documents('id = ?', id)[0]
  }

  sessionsWithShortId(id: string): StoredDocument[] {
    return this.#documents('id IN (SELECT id FROM sessions WHERE shortId = ?)', id)
  }

  /** Gives the sessions that left something unfinished. A later chat may have finished it. */
  sessionsLeftOpen(): StoredDocument[] {
    return this.#documents('id IN (SELECT id FROM sessions WHERE isOpen)')
  }

  /**
   * Finds prompts that were repeated at least `count` times in the period, such as a nightly report. It maps the id of
   * each such session to the ids of all sessions with the same prompt.
   */
  repeatedRuns(count: number, { since, until }: Period): Map<string, string[]> {
    const text = `SELECT id, key, repeatKey FROM sessions CROSS JOIN documents USING (id)
      WHERE repeatKey IN (SELECT repeatKey FROM sessions WHERE repeatKey NOT NULL GROUP BY repeatKey HAVING count(*) >= ?)
      AND documents.cwd IN (SELECT value FROM json_each(?)) AND time >= ? AND time < ?`
    const rows = this.#rows<{ id: string; key: number; repeatKey: string }>(text, count, this.#cwds, since, until)
    const jobs = Array.from(Map.groupBy(rows, ({ repeatKey }) => repeatKey).values(), (runs) =>
      runs.map(({ id }) => id),
    )
    return new Map(jobs.flatMap((ids) => (ids.length >= count ? ids.map((id) => [id, ids]) : [])))
  }

  document(key: number): StoredDocument {
    return this.#sql.get<StoredDocument>('SELECT * FROM documents WHERE key = ?', key)!
  }

  digest({ id }: StoredDocument): Digest | undefined {
    if (!this.#digests.has(id)) this.#digests.set(id, storedDigest(this.#sql, id))
    return this.#digests.get(id)
  }

  isDone(query: DoneQuery, isServed: (document: StoredDocument) => boolean): boolean {
    return isDone(this.#sql, query, (id) => this.#documents('id = ?', id).some(isServed))
  }

  /** Returns the ids of the sessions that were forked from this session, got a pointer to it, or recalled it. */
  mayContinue(shortId: string): string[] {
    return this.#sql.all<{ id: string }>('SELECT id FROM links WHERE earlier = ?', shortId).map(({ id }) => id)
  }

  /** Reads a flag in the session's row. `indexed` is false while the log has events that the index lacks. */
  hasMark(id: string, mark: 'indexed' | 'isSideQuestion'): boolean {
    return this.#sql.get(`SELECT 1 FROM sessions WHERE id = ? AND ${mark}`, id) !== undefined
  }

  /** Gives a document's parts in order: first its title, files and todos, then its text, and then its commands. */
  partsOf(document: number): IndexedPart[] {
    const text = `${SELECT_PARTS} WHERE document = ? ORDER BY seq`
    return this.#sql.all<PartKeys>(text, document).map((row) => this.#part(row))
  }

  /** The part's text is read only when it is asked for. */
  #part(row: PartKeys): StoredPart {
    const column = <T>(name: string): T =>
      this.#sql.get<{ value: T }>(`SELECT ${name} value FROM texts WHERE key = ?`, row.key)!.value
    let passages: Passage[] | undefined
    return {
      ...row,
      lines: () => column<string>('terms').split('\n'),
      passages: () => (passages ??= unpacked<Passage[]>(column('passages'))),
    }
  }
}
