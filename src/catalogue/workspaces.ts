/** A workspace is a folder in which sessions ran. This file resolves and lists them, and never returns an excluded one. */
import { resolve } from 'node:path'
import type { Scope } from '../config.ts'
import { comparable, realPath } from '../files/paths.ts'
import type { Exclusion } from '../files/profiles.ts'
import { exists } from '../files/read.ts'
import { checkoutAt, outermostCheckout } from '../git/repository.ts'
import type { Workspace } from '../store/rows.ts'
import type { Store } from '../store/store.ts'
import { saveWorkspace, storedWorkspace, storedWorkspaces } from '../store/workspaces.ts'
import { type Excluded, excluder } from './exclusion.ts'

export async function workspaceAt(cwd: string): Promise<Workspace> {
  const real = await realPath(resolve(cwd))
  const own = await checkoutAt(real)
  const checkout = own && (await outermostCheckout(own))
  return {
    cwd,
    real: comparable(real),
    repository: checkout ? comparable(checkout.commonDir) : null,
  }
}

export function inScope(scope: Scope, here: Workspace, other: Workspace): boolean {
  if (scope === 'global' || other.real === here.real) return true
  return scope === 'repository' && here.repository !== null && other.repository === here.repository
}

const isSameWorkspace = (a: Workspace, b: Workspace): boolean => a.real === b.real && a.repository === b.repository

export class Workspaces {
  readonly #patterns: () => Exclusion
  readonly #store: Store
  /** The workspaces that this process has seen. They stay known even if the store fails. */
  readonly #met = new Map<string, Workspace>()
  /**
   * The lookups in progress. A folder on a dead network share never answers, and each new lookup of it would block
   * another of the threads that DSH also needs.
   */
  readonly #resolving = new Map<string, Promise<Workspace>>()
  #excluded: { patterns: readonly string[]; test: Promise<Excluded> } | undefined

  constructor(store: Store, exclude: () => Exclusion) {
    this.#store = store
    this.#patterns = exclude
  }

  /** The patterns of all profiles together. They change when any profile is edited. */
  get exclude(): Exclusion {
    return this.#patterns()
  }

  readonly isExcluded = (folder: string): Promise<boolean> => this.excludesAny([folder])

  /** Reads the folder's current real path and repository from the disk. Undefined if the folder is excluded. */
  async resolve(cwd: string): Promise<Workspace | undefined> {
    const resolving = this.#resolving.get(cwd) ?? workspaceAt(cwd).finally(() => this.#resolving.delete(cwd))
    this.#resolving.set(cwd, resolving)
    const workspace = await resolving
    return (await this.excluder())(workspace) ? undefined : workspace
  }

  /** Resolves the folder and remembers it. A deleted folder keeps the repository that was last stored for it. */
  async add(cwd: string): Promise<Workspace | undefined> {
    const resolved = await this.resolve(cwd)
    const stored = this.#store.read((sql) => storedWorkspace(sql, cwd))
    const hasChanged = resolved && !(stored && isSameWorkspace(stored, resolved))
    const workspace = hasChanged && stored?.repository && !(await exists(cwd)) ? stored : resolved
    if (!workspace || (await this.excluder())(workspace)) return void this.#met.delete(cwd)
    this.#met.set(cwd, workspace)
    if (hasChanged && workspace === resolved) void this.#store.write((sql) => saveWorkspace(sql, workspace))
    return workspace
  }

  async excludesAny(folders: readonly string[]): Promise<boolean> {
    return this.exclude.length > 0 && (await Promise.all(folders.map((cwd) => this.resolve(cwd)))).includes(undefined)
  }

  async get(cwd: string): Promise<Workspace | undefined> {
    const met = this.#met.get(cwd)
    return met && !(await this.excluder())(met) ? met : this.add(cwd)
  }

  async all(): Promise<Workspace[]> {
    const excluded = await this.excluder()
    const stored = this.#stored().filter(({ cwd }) => !this.#met.has(cwd))
    return [...this.#met.values(), ...stored].filter((workspace) => !excluded(workspace))
  }

  /** Gives `here` first, and then the other workspaces that `scope` makes visible from it. */
  async inScope(here: Workspace, scope: Scope): Promise<Workspace[]> {
    const known = await this.all()
    // A symbolic link that pointed to this folder when it was stored may point elsewhere now.
    const links = known.filter(({ cwd, real }) => real === here.real && cwd !== here.cwd)
    for (const { cwd } of links) await this.add(cwd)
    const workspaces = links.length > 0 ? await this.all() : known
    return [here, ...workspaces.filter((workspace) => workspace.cwd !== here.cwd && inScope(scope, here, workspace))]
  }

  async storedButExcluded(): Promise<Workspace[]> {
    return this.exclude.doubt ? [] : this.#stored().filter(await this.excluder())
  }

  #stored(): Workspace[] {
    return this.#store.read(storedWorkspaces) ?? []
  }

  excluder(): Promise<Excluded> {
    const patterns = this.exclude
    if (this.#excluded?.patterns !== patterns) this.#excluded = { patterns, test: excluder(patterns) }
    return this.#excluded.test
  }
}
