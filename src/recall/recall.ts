/** Search and reading as every door uses them: what is within reach, brought up to date for a bounded time. */
import type { Settings } from '../config.ts'
import type { Faults } from '../faults.ts'
import { idMatches } from '../history/digest.ts'
import type { History } from '../history/history.ts'
import type { Places } from '../history/places.ts'
import type { Store } from '../history/store.ts'
import { survey } from '../history/survey.ts'
import type { Place } from '../history/workspace.ts'
import { Refusal } from '../text/language.ts'
import type { Clock } from '../text/time.ts'
import { atMost } from '../waiting.ts'
import { Backlog, type Progress } from './backlog.ts'
import { IndexReader, type StoredDocument } from './index-reader.ts'
import type { Kind } from './index-writer.ts'
import { Notes } from './notes.ts'
import type { Query } from './query.ts'
import { isDeleted, type Results, search } from './search.ts'

/** The longest that a search waits for the index to catch up. */
export const WAIT_MS = 3000
/** Another workspace found complete is not looked at again for this long. This one always is. */
const SETTLED_MS = 30_000

export interface Asker {
  here: Place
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

export type Found = Results & Coverage

export class Recall {
  readonly #store: Store
  readonly #places: Places
  readonly #settings: Settings
  readonly #notes: Notes
  readonly #host: { history: History; backlog: Backlog } | undefined
  readonly #settledAt = new Map<string, number>()

  /** Without `history`, as on the command line, sessions are searched as far as DSH has indexed them. */
  constructor(parts: { store: Store; places: Places; settings: Settings; faults: Faults; history?: History }) {
    const { store, places, settings, faults, history } = parts
    this.#store = store
    this.#places = places
    this.#settings = settings
    this.#notes = new Notes(store, settings, faults)
    this.#host = history && { history, backlog: new Backlog(history) }
  }

  async search(asker: Asker, query: Query, limit: number, skipped?: ReadonlySet<string>): Promise<Found> {
    const accepts = (document: StoredDocument): boolean => document.id !== asker.self && !skipped?.has(document.id)
    return this.withIndex(asker, (index, coverage) => ({
      ...search(index, query, { limit, now: asker.clock.now, accepts }),
      ...coverage,
    }))
  }

  async withIndex<T>(asker: Asker, use: (index: IndexReader, coverage: Coverage) => T): Promise<T> {
    const progress: Progress = { missing: 0, unreadable: 0 }
    const finished = await atMost(WAIT_MS, asker.signal, (signal) => this.#refresh(asker, progress, signal))
    const cwds = (await this.#reach(asker)).map(({ cwd }) => cwd)
    const coverage = { ...progress, unfinished: !finished }
    const outcome = this.#store.db.snapshot((sql) => ({ value: use(new IndexReader(sql, cwds, asker.only), coverage) }))
    if (outcome) return outcome.value
    throw new Refusal('The search index is locked by another process. Try again.', '搜索索引正被其他进程占用，请重试。')
  }

  /** Indexes all history, for as long as `signal` allows. */
  async sweep(signal: AbortSignal): Promise<void> {
    if (!this.#host) return
    await survey(this.#host.history, signal)
    await this.#host.backlog.catchUp(await this.#places.all(), { missing: 0, unreadable: 0 }, signal)
  }

  #reach({ here, all }: Asker): Promise<Place[]> {
    return this.#places.reach(here, all ? 'global' : this.#settings.scope)
  }

  async #refresh(asker: Asker, progress: Progress, signal: AbortSignal): Promise<true> {
    if (this.#host) await survey(this.#host.history, signal)
    const now = performance.now()
    const places = (await this.#reach(asker)).filter(
      ({ cwd, workspace }) =>
        workspace === asker.here.workspace || now > (this.#settledAt.get(cwd) ?? -Infinity) + SETTLED_MS,
    )
    const files = async (): Promise<void> => {
      for (const place of places) await this.#notes.sync(place, asker.clock, signal)
    }
    if (!this.#host) for (const { cwd } of places) progress.missing += this.#store.unindexed(cwd) ?? 0
    await Promise.all([files(), this.#host?.backlog.catchUp(places, progress, signal, asker.self)])
    await this.#host?.history.tidied()
    if (progress.missing + progress.unreadable === 0) for (const { cwd } of places) this.#settledAt.set(cwd, now)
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
