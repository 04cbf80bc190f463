/** The index's queries. They see only the given workspaces. */
import type { Kind } from '../protocol.ts'
import type { Period } from '../text/time.ts'
import type { Digest, Passage, StoredDocument } from './rows.ts'
import { isMarkedIndexed, storedDigest } from './sessions.ts'
import { parseColumn, type Sql } from './sql.ts'

/** A part's key starts with its workspace's. The range lets SQLite skip other workspaces; the list, if there is one, is exact. */
const inWorkspaces = (key: string): string =>
  `${key} > :first << 32 AND ${key} < (:last + 1) << 32
   AND (:workspaces IS NULL OR ${key} >> 32 IN (SELECT value FROM json_each(:workspaces)))`
const IN_PERIOD = 'since < :until AND until >= :since'

/** A label (seq < 0) has no time of its own: it counts if anything in its document was said in the period. */
const MATCH_IN_PERIOD = `EXISTS (SELECT 1 FROM parts p WHERE p.key = search.rowid AND (${IN_PERIOD} OR p.seq < 0 AND
  EXISTS (SELECT 1 FROM parts WHERE document = p.document AND seq >= 0 AND ${IN_PERIOD})))`

export interface MatchingPart {
  key: number
  document: number
  kind: Kind
}

export interface SoughtTerm {
  text: string
  prefix: boolean
}

/** Terms hold only letters and digits, and are quoted besides, so nothing typed is ever FTS5 syntax. */
const matchOf = ({ text, prefix }: SoughtTerm): string => `"${text}"${prefix ? '*' : ''}`

export class IndexReader {
  readonly partCount: number
  /** A search finds no other kind of document. */
  readonly only: Kind | null
  readonly #sql: Sql
  readonly #range: { first: number; last: number; workspaces: string | null }
  readonly #cwds: string

  constructor(sql: Sql, cwds: readonly string[], only?: Kind) {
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

  partsWith(term: SoughtTerm): number {
    const text = `SELECT count(*) n FROM search WHERE search MATCH :match AND ${inWorkspaces('rowid')}`
    return this.#sql.get<{ n: number }>(text, { ...this.#range, match: matchOf(term) })!.n
  }

  /** The parts that hold a term of every group, best first by FTS5's own score. With no `limit`, all of them. */
  partsMatching(groups: readonly (readonly SoughtTerm[])[], period: Period | undefined, limit = -1): MatchingPart[] {
    const match = groups.map((terms) => `(${terms.map(matchOf).join(' OR ')})`).join(' AND ')
    const text = `SELECT parts.key, document, kind FROM (
        SELECT rowid key, bm25(search) score FROM search WHERE search MATCH :match AND ${inWorkspaces('rowid')}
        ${period ? `AND ${MATCH_IN_PERIOD}` : ''} ORDER BY score, rowid DESC LIMIT :limit
      ) JOIN parts USING (key) JOIN documents ON documents.key = document ORDER BY score, until DESC`
    const dates = period && { since: period.since, until: period.until }
    return this.#sql.all<MatchingPart>(text, { ...this.#range, ...dates, match, limit })
  }

  /** Documents with something said in the period, latest first, each with its last part in the period. */
  latest({ since, until }: Period, limit: number): { document: StoredDocument; part: number; score: 0 }[] {
    const text = `SELECT document, key, max(min(until, :until)) latest FROM parts
      WHERE ${inWorkspaces('key')} AND seq >= 0 AND ${IN_PERIOD}
      AND (:only IS NULL OR :only = (SELECT kind FROM documents WHERE documents.key = document))
      GROUP BY document ORDER BY latest DESC LIMIT :limit`
    const rows = this.#sql.all<{ document: number; key: number }>(text, {
      ...this.#range,
      since,
      until,
      limit,
      only: this.only,
    })
    return rows.map(({ document, key }) => ({ document: this.document(document), part: key, score: 0 }))
  }

  document(key: number): StoredDocument {
    return this.#sql.get<StoredDocument>('SELECT * FROM documents WHERE key = ?', key)!
  }

  digest(id: string): Digest | undefined {
    return storedDigest(this.#sql, id)
  }

  /** False for a session that has more in its log than in the index. */
  isComplete(id: string): boolean {
    return isMarkedIndexed(this.#sql, id)
  }

  /** Documents whose id holds the text, in any letter case. */
  documentsLike(text: string): StoredDocument[] {
    const query = 'SELECT * FROM documents WHERE cwd IN (SELECT value FROM json_each(?)) AND instr(lower(id), lower(?))'
    return this.#sql.all(`${query} ORDER BY time DESC`, this.#cwds, text)
  }

  /** The keys of a document's parts: its labels, and then its body in order. */
  partsOf(document: number): { key: number; seq: number }[] {
    return this.#sql.all('SELECT key, seq FROM parts WHERE document = ? ORDER BY seq', document)
  }

  /** A line of terms for each passage. */
  terms(part: number): string {
    return this.#sql.get<{ terms: string }>('SELECT terms FROM texts WHERE key = ?', part)!.terms
  }

  passages(part: number): Passage[] {
    return parseColumn(this.#sql.get<{ passages: string }>('SELECT passages FROM texts WHERE key = ?', part)!.passages)
  }
}
