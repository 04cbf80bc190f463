/** The folders that sessions ran in. No excluded one gets past this file. */
import type { Scope } from '../config.ts'
import { forgetWorkspace } from '../store/erasing.ts'
import type { Workspace } from '../store/rows.ts'
import type { Store } from '../store/store.ts'
import { saveWorkspace, storedWorkspace, storedWorkspaces } from '../store/workspaces.ts'
import { type Excluded, excluder } from './exclusion.ts'
import { inScope, workspaceAt } from './workspace.ts'

export class Workspaces {
  readonly exclude: readonly string[]
  readonly #store: Store
  /** Those met by this process, so that a failing store hides none of them. */
  readonly #met = new Map<string, Workspace>()
  /** A folder on a dead network share never answers, and must tie up only one of the threads that DSH needs too. */
  readonly #resolving = new Map<string, Promise<Workspace>>()
  #excluded: Promise<Excluded> | undefined

  constructor(store: Store, exclude: readonly string[]) {
    this.#store = store
    this.exclude = exclude
  }

  /** Looks at the folder as it is now. Undefined if it is excluded. */
  async resolve(cwd: string): Promise<Workspace | undefined> {
    if (!this.#resolving.has(cwd))
      this.#resolving.set(
        cwd,
        workspaceAt(cwd).finally(() => this.#resolving.delete(cwd)),
      )
    const workspace = await this.#resolving.get(cwd)!
    return (await this.#excluder())(workspace) ? undefined : workspace
  }

  /** Resolves the folder and remembers it. */
  async add(cwd: string): Promise<Workspace | undefined> {
    const workspace = await this.resolve(cwd)
    if (!workspace) return void this.#met.delete(cwd)
    const stored = this.#store.read((sql) => storedWorkspace(sql, cwd))
    workspace.repository ??= stored?.repository ?? null
    this.#met.set(cwd, workspace)
    if (stored?.real !== workspace.real || stored.repository !== workspace.repository) {
      void this.#store.write((sql) => saveWorkspace(sql, workspace))
    }
    return workspace
  }

  async get(cwd: string): Promise<Workspace | undefined> {
    return this.#met.get(cwd) ?? this.add(cwd)
  }

  async all(): Promise<Workspace[]> {
    const excluded = await this.#excluder()
    const stored = this.#stored().filter((workspace) => !this.#met.has(workspace.cwd) && !excluded(workspace))
    return [...this.#met.values(), ...stored]
  }

  /** `here` first, then the other workspaces that `scope` lets it see. */
  async inScope(here: Workspace, scope: Scope): Promise<Workspace[]> {
    const known = await this.all()
    // A link that led here when it was stored may lead elsewhere now.
    const links = known.filter(({ cwd, real }) => real === here.real && cwd !== here.cwd)
    for (const { cwd } of links) await this.add(cwd)
    const workspaces = links.length > 0 ? await this.all() : known
    return [here, ...workspaces.filter((workspace) => workspace.cwd !== here.cwd && inScope(scope, here, workspace))]
  }

  /** Removes what was stored of a workspace before it was excluded. */
  async forgetExcluded(): Promise<void> {
    for (const { cwd } of this.#stored().filter(await this.#excluder())) await forgetWorkspace(this.#store, cwd)
  }

  #stored(): Workspace[] {
    return this.#store.read(storedWorkspaces) ?? []
  }

  #excluder(): Promise<Excluded> {
    return (this.#excluded ??= excluder(this.exclude))
  }
}
