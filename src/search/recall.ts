/** Searches and reads the index, first having it updated. */
import type { Scope } from '../config.ts'
import { Refusal } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import { hasFts5 } from '../platform/sqlite.ts'
import type { Kind } from '../protocol.ts'
import { idMatches } from '../sessions/ids.ts'
import type { Workspaces } from '../sessions/workspaces.ts'
import { IndexReader } from '../store/index-reader.ts'
import type { StoredDocument, Workspace } from '../store/rows.ts'
import type { Store } from '../store/store.ts'
import type { Clock } from '../text/time.ts'
import type { Query } from './query.ts'
import { isWithdrawn, type Results, search } from './search.ts'

export interface Asker {
  here: Workspace
  /** The folder that the asker has moved to, where its notes now go. */
  also?: Workspace
  /** The current session, which is never a result. */
  self?: string
  /** Every workspace, whatever `scope` says. Only a person may ask for that. */
  all?: boolean
  /** Look for this kind of document alone. */
  only?: Kind
  clock: Clock
  signal?: AbortSignal | undefined
}

export interface RefreshRequest {
  here: Workspace
  also: Workspace
  scope: Scope
  /** Sessions whose logs need not be read. */
  skipped: string[]
  clock: Clock
}

export interface Progress {
  /** Sessions still to be indexed. */
  missing: number
  unreadable: number
}

export const NOTHING_LEFT: Progress = { missing: 0, unreadable: 0 }

export interface Coverage extends Progress {
  /** The wait ran out, perhaps before everything was even counted. */
  unfinished: boolean
}

export interface SearchOutcome extends Results, Coverage {
  /** There was nothing to search. */
  empty: boolean
}

/** Updates the index for a search, for as long as its front end is willing to wait. */
export type Refresh = (request: RefreshRequest, signal: AbortSignal | undefined) => Promise<Coverage>

export class Recall {
  readonly #store: Store
  readonly #workspaces: Workspaces
  readonly #scope: Scope
  readonly #refresh: Refresh

  constructor(store: Store, workspaces: Workspaces, scope: Scope, refresh: Refresh) {
    this.#store = store
    this.#workspaces = workspaces
    this.#scope = scope
    this.#refresh = refresh
  }

  async search(asker: Asker, query: Query, limit: number, skipped?: ReadonlySet<string>): Promise<SearchOutcome> {
    const accepts = (document: StoredDocument): boolean => document.id !== asker.self && !skipped?.has(document.id)
    return this.withIndex(asker, (index, coverage) => ({
      ...search(index, query, { limit, now: asker.clock.now, accepts }),
      ...coverage,
      empty: index.partCount === 0,
    }))
  }

  async withIndex<T>(asker: Asker, use: (index: IndexReader, coverage: Coverage) => T): Promise<T> {
    if (!hasFts5()) throw new Refusal(SEARCH.noFts5)
    const { here, also = here, self, all, only, clock, signal } = asker
    const scope = all ? 'global' : this.#scope
    const coverage = await this.#refresh({ here, also, scope, skipped: self ? [self] : [], clock }, signal)
    const cwds = [...(await this.#workspaces.inScope(here, scope)), also].map(({ cwd }) => cwd)
    const outcome = this.#store.snapshot((sql) => ({ value: use(new IndexReader(sql, cwds, only), coverage) }))
    if (!outcome) throw new Refusal(SEARCH.locked)
    return outcome.value
  }
}

/** The documents that `typed` may mean: the one with just that id, or else the sessions whose id starts so. */
export function documentsNamed(index: IndexReader, typed: string, { here, self }: Asker): StoredDocument[] {
  const documents = index.documentsLike(typed).filter((document) => document.id !== self && !isWithdrawn(document))
  const exact = documents.filter(({ id }) => id.toLowerCase() === typed.toLowerCase())
  if (exact.length > 0) return [exact.find(({ cwd }) => cwd === here.cwd) ?? exact[0]!]
  return documents.filter(({ id, kind }) => kind === 'session' && idMatches(id, typed))
}
