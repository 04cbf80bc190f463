/** The folders that sessions ran in. No excluded one gets past this file. */
import type { Scope } from '../config.ts'
import { type Store, upsertPlace } from './store.ts'
import { type Excluded, excluder, inScope, type Place, placeOf } from './workspace.ts'

export class Places {
  readonly exclude: readonly string[]
  readonly #store: Store
  /** Those met by this process, so that a failing store hides none of them. */
  readonly #met = new Map<string, Place>()
  /** A folder on a dead network share never answers, and must tie up only one of the threads that DSH needs too. */
  readonly #resolving = new Map<string, Promise<Place>>()
  #excluded: Promise<Excluded> | undefined

  constructor(store: Store, exclude: readonly string[]) {
    this.#store = store
    this.exclude = exclude
  }

  /** Looks at the folder as it is now. Undefined if it is excluded. */
  async resolve(cwd: string): Promise<Place | undefined> {
    if (!this.#resolving.has(cwd))
      this.#resolving.set(
        cwd,
        placeOf(cwd).finally(() => this.#resolving.delete(cwd)),
      )
    const place = await this.#resolving.get(cwd)!
    return (await this.#excluder())(place) ? undefined : place
  }

  /** Resolves the folder and remembers it. */
  async add(cwd: string): Promise<Place | undefined> {
    const place = await this.resolve(cwd)
    if (!place) return void this.#met.delete(cwd)
    const stored = this.#store.places().find((each) => each.cwd === cwd)
    place.repository ??= stored?.repository ?? null
    this.#met.set(cwd, place)
    if (stored?.workspace !== place.workspace || stored.repository !== place.repository) {
      void this.#store.db.write((sql) => upsertPlace(sql, place))
    }
    return place
  }

  async get(cwd: string): Promise<Place | undefined> {
    return this.#met.get(cwd) ?? this.add(cwd)
  }

  async all(): Promise<Place[]> {
    const excluded = await this.#excluder()
    const stored = this.#store.places().filter((place) => !this.#met.has(place.cwd) && !excluded(place))
    return [...this.#met.values(), ...stored]
  }

  /** `here` first, then the other places that `scope` lets it see. */
  async reach(here: Place, scope: Scope): Promise<Place[]> {
    const known = await this.all()
    // A link that led here when it was stored may lead elsewhere now.
    const links = known.filter(({ cwd, workspace }) => workspace === here.workspace && cwd !== here.cwd)
    for (const { cwd } of links) await this.add(cwd)
    const places = links.length > 0 ? await this.all() : known
    return [here, ...places.filter((place) => place.cwd !== here.cwd && inScope(scope, here, place))]
  }

  /** Removes what was stored of a workspace before it was excluded. */
  async purge(): Promise<void> {
    for (const { cwd } of this.#store.places().filter(await this.#excluder())) await this.#store.forgetPlace(cwd)
  }

  #excluder(): Promise<Excluded> {
    return (this.#excluded ??= excluder(this.exclude))
  }
}
