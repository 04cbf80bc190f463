/** The nearest history that has a session: this workspace's, and then as far out as `scope` allows. */
import { discoverWorkspaces, unknownDirectories } from '../catalogue/discovery.ts'
import type { Scope } from '../config.ts'
import type { Workspace } from '../store/rows.ts'
import type { Digest } from '../work/digest.ts'
import { History, type SessionLookup } from './history.ts'
import type { Optional } from './request.ts'

export interface Histories {
  /** How far it is to `nearest`. */
  scope: Scope
  nearest: History
  /** The session in it with the latest prompt. */
  latest: Digest | undefined
  /** What a prompt can name: with a wider scope, the whole repository's. */
  nameable: History
}

export async function historiesOf(lookup: SessionLookup, scope: Scope, optional: Optional): Promise<Histories> {
  const { catalogue, here, signal } = lookup
  const within = (each: Scope): Promise<Workspace[]> => catalogue.workspaces.inScope(here, each)
  const discover = (): Promise<unknown> => optional('other workspaces', (until) => discoverWorkspaces(catalogue, until))
  // A directory that has been tried before is left to the worker.
  if ((await unknownDirectories(catalogue, signal)).some(({ tried }) => !tried)) await discover()

  const nameable = await History.of(lookup, await within(scope === 'workspace' ? scope : 'repository'))
  const own = nameable.narrowedTo(await within('workspace'))
  const found = async (reach: Scope, nearest: History): Promise<Histories> => ({
    scope: reach,
    nearest,
    latest: (await nearest.latestFirst().next()).value,
    nameable: reach === 'global' ? nearest : nameable,
  })
  let histories = await found('workspace', own)
  if (!histories.latest && scope !== 'workspace') histories = await found('repository', nameable)
  if (!histories.latest && scope === 'global') {
    await discover()
    histories = await found(scope, await History.of(lookup, await within(scope)))
  }
  return histories
}
