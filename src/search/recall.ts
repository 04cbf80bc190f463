/** Searches and reads the index, first having it updated. */
import { Catalogue } from '../catalogue/catalogue.ts'
import type { Scope } from '../config.ts'
import { Refusal } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import { hasFts5 } from '../platform/sqlite.ts'
import type { Kind } from '../protocol.ts'
import { IndexReader } from '../store/index-reader.ts'
import type { Workspace } from '../store/rows.ts'
import type { Clock } from '../text/time.ts'
import { openMatters } from '../work/account.ts'
import type { Compacted } from './by-words.ts'
import type { OpenIn } from './by-work.ts'
import type { Query } from './query.ts'
import { type Results, search } from './search.ts'

export interface Asker {
  here: Workspace
  /** The folder that the asker has moved to, where its notes now go. */
  also?: Workspace
  /** The current session. Only what compaction has taken from it can be found. */
  self?: string
  compacted?(): Promise<Compacted | undefined>
  archived?: ReadonlySet<string>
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
  /** Nothing matches here, and something does in another folder of the repository. */
  elsewhere?: boolean
}

export interface PageWanted {
  limit: number
  page?: number
  /** Sessions to leave out. */
  hidden?: Iterable<string>
  openIn?: OpenIn
}

/** Updates the index for a search, for as long as its front end is willing to wait. */
type Refresh = (request: RefreshRequest, signal: AbortSignal | undefined) => Promise<Coverage>

/** The only way to the index. Each read sees one state of it, and gives undefined if the store cannot answer. */
export async function indexReaderOf(
  catalogue: Catalogue,
  cwds: readonly string[],
  only?: Kind,
): Promise<<T>(use: (index: IndexReader) => T) => T | undefined> {
  const gate = await catalogue.gate()
  return (use) => catalogue.store.snapshot((sql) => use(new IndexReader(sql, cwds, gate.barredDocuments(sql), only)))
}

export class Recall {
  readonly #catalogue: Catalogue
  readonly #scope: Scope
  readonly #refresh: Refresh

  constructor(catalogue: Catalogue, scope: Scope, refresh: Refresh) {
    this.#catalogue = catalogue
    this.#scope = scope
    this.#refresh = refresh
  }

  async search(asker: Asker, query: Query, wanted: PageWanted): Promise<SearchOutcome> {
    const { limit, page = 1, hidden = [], openIn = openMatters } = wanted
    const { self, clock, here, only, archived = new Set() } = asker
    const own = only ? undefined : await asker.compacted?.()
    // Open work must not vanish from its list because this is its latest chat.
    const skipped = new Set([...hidden, ...(self && (only || query.list !== 'open') ? [self] : [])])
    const { read, ...coverage } = await this.indexFor(asker)
    return read((index) => ({
      ...search(index, query, { limit, page, now: clock.now, cwd: here.cwd, skipped, own, archived, openIn }),
      ...coverage,
      empty: index.partCount === 0,
    }))
  }

  within(scope: Scope): Recall {
    return new Recall(this.#catalogue, scope, this.#refresh)
  }

  /** Updates the index. Each `read` then sees one state of it. */
  async indexFor(asker: Asker): Promise<Coverage & { read<T>(use: (index: IndexReader) => T): T }> {
    if (!hasFts5()) throw new Refusal(SEARCH.noFts5)
    const { here, also = here, self, all, only, clock, signal } = asker
    const scope = all ? 'global' : this.#scope
    const coverage = await this.#refresh({ here, also, scope, skipped: self ? [self] : [], clock }, signal)
    const cwds = [...(await this.#catalogue.workspaces.inScope(here, scope)), also].map(({ cwd }) => cwd)
    const readIndex = await indexReaderOf(this.#catalogue, cwds, only)
    const read = <T>(use: (index: IndexReader) => T): T => {
      const outcome = readIndex((index) => ({ value: use(index) }))
      if (!outcome) throw new Refusal(SEARCH.locked)
      return outcome.value
    }
    return { ...coverage, read }
  }
}
