/** Lists this workspace's sessions. If it has none, tries the repository and then everywhere, as `scope` allows. */
import { discoverWorkspaces, unknownDirectories } from '../catalogue/discovery.ts'
import type { Scope } from '../config.ts'
import type { Digest } from '../work/digest.ts'
import type { Optional } from './asker.ts'
import { History, type Lookup } from './history.ts'

export interface Histories {
  /** How far we had to look to find `nearest`. */
  scope: Scope
  nearest: History
  /** The session in `nearest` with the latest prompt. */
  latest: Digest | undefined
  /** The sessions that a prompt can refer to. They cover the whole repository, unless `scope` is set to `workspace`. */
  nameable: History
}

async function nearestKnown(lookup: Lookup, scope: Scope): Promise<Histories> {
  const nameable = await History.of(lookup, scope === 'workspace' ? scope : 'repository')
  const found = async (reach: Scope, nearest: History): Promise<Histories> => ({
    scope: reach,
    nearest,
    latest: (await nearest.latestFirst().next()).value,
    nameable: reach === 'global' ? nearest : nameable,
  })
  const own = await found(
    'workspace',
    scope === 'workspace'
      ? nameable
      : nameable.narrowedTo(await lookup.catalogue.workspaces.inScope(lookup.asker.here, 'workspace')),
  )
  if (own.latest || scope === 'workspace') return own
  const shared = await found('repository', nameable)
  return shared.latest || scope === 'repository' ? shared : found(scope, await History.of(lookup, scope))
}

export async function historiesOf(lookup: Lookup, scope: Scope, optional: Optional): Promise<Histories> {
  const { catalogue, asker } = lookup
  // Finding which workspace a log directory belongs to is slow. So we do it now only if some directory is new, or if the
  // known workspaces have no session. Otherwise the worker does it later.
  const hasNew = (await unknownDirectories(catalogue, asker.signal)).some(({ tried }) => !tried)
  const known = hasNew ? undefined : await nearestKnown(lookup, scope)
  if (known?.latest) return known
  await optional('other workspaces', (until) => discoverWorkspaces(catalogue, until))
  return nearestKnown(lookup, scope)
}
