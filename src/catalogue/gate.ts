/**
 * The gate alone decides whether a session may be stored or shown. Code must ask the gate before it reads a session's
 * text, and inside each transaction that writes such text. So a chat is hidden at once, even if erasing comes later.
 */
import { dirname } from 'node:path'
import { comparable } from '../files/paths.ts'
import { isPrivate, type MarksReader, marksReader, privateIds } from '../files/private-marks.ts'
import { documentKeysOf, fileDocuments } from '../store/documents.ts'
import { purgeSession } from '../store/erasing.ts'
import type { Lineage } from '../store/rows.ts'
import {
  lineagesToCheck,
  notePassedExclude,
  noteSession,
  type SessionRecord,
  sessionsThatRanIn,
  storedAmong,
  storedLineage,
} from '../store/sessions.ts'
import type { Sql } from '../store/sql.ts'
import { isKnownToBeExcluded, storedWorkspaces } from '../store/workspaces.ts'
import type { Excluded } from './exclusion.ts'
import { hiddenSince } from './forks.ts'
import { versionOf } from './writes.ts'

interface ExcludeSetting {
  test: Excluded
  /** Hashes an excluded session's id or file version for the store. `hashOf('')` identifies the `exclude` setting. */
  hashOf(name: string): string
}

export class Gate {
  /** Undefined if nothing is excluded. */
  readonly #exclude: ExcludeSetting | undefined

  constructor(exclude?: ExcludeSetting) {
    this.#exclude = exclude
  }

  /** True if the session may be shown. Private marks are read on each call, as another process may have added one. */
  mayServe({ id, lineage }: Pick<SessionRecord, 'id' | 'lineage'>): boolean {
    return !isPrivate(id) && (!lineage || this.#isStoredRightly(lineage, marksReader()))
  }

  /** Call this first in a transaction that stores a session's text. If it returns false, store nothing. */
  prepareWrite(sql: Sql, record: SessionRecord): boolean {
    if (!this.mayServe(record) || this.#exclude?.test(record.workspace)) return false
    const stored = storedLineage(sql, record.id)
    if (stored && !this.#isStoredRightly(stored, marksReader())) purgeSession(sql, record.id)
    noteSession(sql, record)
    return true
  }

  /** The ids of the sessions whose stored text must stay hidden. */
  barredSessions(sql: Sql): Set<string> {
    const marks = marksReader()
    const excluded = (this.#exclude ? storedWorkspaces(sql).filter(this.#exclude.test) : []).map(({ cwd }) => cwd)
    const rows = lineagesToCheck(sql, this.#exclude?.hashOf(''))
    const outdated = rows.flatMap(({ id, lineage }) => (this.#isStoredRightly(lineage, marks) ? [] : id))
    return new Set([...privateIds(), ...outdated, ...sessionsThatRanIn(sql, excluded)])
  }

  get hasExclude(): boolean {
    return this.#exclude !== undefined
  }

  /** Records which sessions used no excluded folder, so that `barredSessions` need not check their folders again. */
  rememberPassed(sql: Sql): void {
    notePassedExclude(sql, this.#exclude!.hashOf(''), [...this.barredSessions(sql)])
  }

  /** True if old text that quotes these sessions may be shown again. False if `ids` is undefined, meaning unknown. */
  mayRepeat(sql: Sql, ids: readonly string[] | undefined): boolean {
    const barred = this.barredSessions(sql)
    const isWhole = (id: string): boolean => !barred.has(id) && storedLineage(sql, id)?.hiddenSince == null
    return ids !== undefined && storedAmong(sql, ids).length === ids.length && ids.every(isWhole)
  }

  /** The keys of the documents that must stay hidden: hidden sessions, and files that `exclude` covers. */
  barredDocuments(sql: Sql): Set<number> {
    const files = (this.#exclude ? fileDocuments(sql) : []).filter(({ kind, path, revision }) => {
      const { test, hashOf } = this.#exclude!
      const isByExcludedChat = kind === 'handoff' && isKnownToBeExcluded(sql, hashOf(versionOf(path, revision)))
      return isByExcludedChat || test({ cwd: dirname(path), real: comparable(dirname(path)) })
    })
    return new Set([...documentKeysOf(sql, [...this.barredSessions(sql)]), ...files.map(({ key }) => key)])
  }

  /**
   * True if the stored copy omits exactly what the current private marks require, and the session used no excluded
   * folder. If `exclude` is set, a log that was only partly read gives false, because its folders are not all known.
   */
  #isStoredRightly(lineage: Lineage, marks: MarksReader): boolean {
    const isExcluded = this.#exclude && (lineage.isPartial || lineage.visited.some(this.#exclude.test))
    return !isExcluded && hiddenSince(lineage, marks) === lineage.hiddenSince
  }
}
