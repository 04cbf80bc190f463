/** Search and reading as every door uses them: what is within reach, brought up to date for a bounded time. */
import type { Settings } from '../config.ts'
import type { Faults } from '../faults.ts'
import { Refusal } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import { atMost } from '../platform/deadlines.ts'
import type { Kind } from '../protocol.ts'
import type { Query } from '../search/query.ts'
import { isDeleted, type Results, search } from '../search/search.ts'
import type { Catalogue } from '../sessions/catalogue.ts'
import { discoverWorkspaces } from '../sessions/discovery.ts'
import { idMatches } from '../sessions/ids.ts'
import type { Workspaces } from '../sessions/workspaces.ts'
import { IndexReader } from '../store/index-reader.ts'
import type { StoredDocument, Workspace } from '../store/rows.ts'
import type { Store } from '../store/store.ts'
import type { Clock } from '../text/time.ts'
import { Backfill, type Progress } from './backfill.ts'
import { Notes } from './notes.ts'

/** The longest that a search waits for the index to catch up. */
export const WAIT_MS = 3000
/** Another workspace found complete is not looked at again for this long. This one always is. */
const SETTLED_MS = 30_000

export interface Asker {
  here: Workspace
  /** The current session, which is never a result. */
  self?: string
  /** Every workspace, whatever `scope` says. Only a person may ask for that. */
  all?: boolean
  /** Look for this kind of document alone. */
  only?: Kind
  clock: Clock
  signal?: AbortSignal
}

export interface Coverage extends Progress {
  /** The wait ran out, perhaps before everything was even counted. */
  unfinished: boolean
}

export type SearchOutcome = Results & Coverage

export class Recall {
  readonly #store: Store
  readonly #workspaces: Workspaces
  readonly #settings: Settings
  readonly #notes: Notes
  readonly #host: { catalogue: Catalogue; backfill: Backfill } | undefined
  readonly #settledAt = new Map<string, number>()

  /** Without `history`, as on the command line, sessions are searched as far as DSH has indexed them. */
  constructor(parts: {
    store: Store
    workspaces: Workspaces
    settings: Settings
    faults: Faults
    catalogue?: Catalogue
  }) {
    const { store, workspaces, settings, faults, catalogue } = parts
    this.#store = store
    this.#workspaces = workspaces
    this.#settings = settings
    this.#notes = new Notes(store, settings, faults)
    this.#host = catalogue && { catalogue, backfill: new Backfill(catalogue) }
  }

  async search(asker: Asker, query: Query, limit: number, skipped?: ReadonlySet<string>): Promise<SearchOutcome> {
    const accepts = (document: StoredDocument): boolean => document.id !== asker.self && !skipped?.has(document.id)
    return this.withIndex(asker, (index, coverage) => ({
      ...search(index, query, { limit, now: asker.clock.now, accepts }),
      ...coverage,
    }))
  }

  async withIndex<T>(asker: Asker, use: (index: IndexReader, coverage: Coverage) => T): Promise<T> {
    const progress: Progress = { missing: 0, unreadable: 0 }
    const finished = await atMost(WAIT_MS, asker.signal, (signal) => this.#refresh(asker, progress, signal))
    const cwds = (await this.#inScope(asker)).map(({ cwd }) => cwd)
    const coverage = { ...progress, unfinished: !finished }
    const outcome = this.#store.db.snapshot((sql) => ({ value: use(new IndexReader(sql, cwds, asker.only), coverage) }))
    if (outcome) return outcome.value
    throw new Refusal(SEARCH.locked)
  }

  /** Indexes all history, for as long as `signal` allows. */
  async sweep(signal: AbortSignal): Promise<void> {
    if (!this.#host) return
    await discoverWorkspaces(this.#host.catalogue, signal)
    await this.#host.backfill.catchUp(await this.#workspaces.all(), { missing: 0, unreadable: 0 }, signal)
  }

  #inScope({ here, all }: Asker): Promise<Workspace[]> {
    return this.#workspaces.inScope(here, all ? 'global' : this.#settings.scope)
  }

  async #refresh(asker: Asker, progress: Progress, signal: AbortSignal): Promise<true> {
    if (this.#host) await discoverWorkspaces(this.#host.catalogue, signal)
    const now = performance.now()
    const workspaces = (await this.#inScope(asker)).filter(
      ({ cwd, real }) => real === asker.here.real || now > (this.#settledAt.get(cwd) ?? -Infinity) + SETTLED_MS,
    )
    const files = async (): Promise<void> => {
      for (const workspace of workspaces) await this.#notes.sync(workspace, asker.clock, signal)
    }
    if (!this.#host) for (const { cwd } of workspaces) progress.missing += this.#store.unindexed(cwd) ?? 0
    await Promise.all([files(), this.#host?.backfill.catchUp(workspaces, progress, signal, asker.self)])
    await this.#host?.catalogue.tidied()
    if (progress.missing + progress.unreadable === 0) for (const { cwd } of workspaces) this.#settledAt.set(cwd, now)
    return true
  }
}

/** The documents that `typed` may mean: the one with just that id, or else the sessions whose id starts so. */
export function documentsNamed(index: IndexReader, typed: string, { here, self }: Asker): StoredDocument[] {
  const documents = index.documentsLike(typed).filter((document) => document.id !== self && !isDeleted(document))
  const exact = documents.filter(({ id }) => id.toLowerCase() === typed.toLowerCase())
  if (exact.length > 0) return [exact.find(({ cwd }) => cwd === here.cwd) ?? exact[0]!]
  return documents.filter(({ id, kind }) => kind === 'session' && idMatches(id, typed))
}
