/** The nearest history that has a session: this workspace's, and then as far out as `scope` allows. */
import { discoverWorkspaces, unknownDirectories } from '../catalogue/discovery.ts'
import type { Scope, Settings } from '../config.ts'
import { atMost } from '../platform/deadlines.ts'
import type { Digest } from '../work/digest-type.ts'
import { History, type SessionLookup } from './history.ts'

/** How long to look for other spellings of this workspace's path among directories we do not know. */
const DISCOVERY_MS = 200
const SCOPES: Scope[] = ['workspace', 'repository', 'global']

export interface NearestHistory {
  history: History
  /** The session with the latest prompt. */
  latest: Digest | undefined
}

async function historyIn(lookup: SessionLookup, scope: Scope): Promise<NearestHistory> {
  const history = await History.of(lookup, scope)
  return { history, latest: (await history.latestFirst().next()).value }
}

export async function nearestHistory(lookup: SessionLookup, settings: Settings): Promise<NearestHistory> {
  const { catalogue, here, now, signal } = lookup
  if (settings.scope !== 'workspace') await catalogue.workspaces.followMove(here)
  let nearest = await historyIn(lookup, 'workspace')

  // Each new directory may delay one first step that already has an answer. After that it is left to the worker.
  if (!nearest.latest || (await unknownDirectories(catalogue, signal)).some(({ tried }) => !tried)) {
    const spare = Math.max(1, Math.min(DISCOVERY_MS, (now + settings.timeoutMs - Date.now()) / 3))
    await atMost(spare, signal, (brief) => discoverWorkspaces(catalogue, brief))
    const spellings = await catalogue.workspaces.inScope(here, 'workspace')
    if (spellings.length > nearest.history.cwds.size) nearest = await historyIn(lookup, 'workspace')
  }

  for (const scope of SCOPES.slice(1, SCOPES.indexOf(settings.scope) + 1)) {
    if (nearest.latest) break
    await discoverWorkspaces(catalogue, signal)
    nearest = await historyIn(lookup, scope)
  }
  return nearest
}
