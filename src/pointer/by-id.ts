/** Sessions found by an id, in any workspace that is not excluded. */
import type { CatalogueEntry } from '../catalogue/catalogue.ts'
import type { Digest } from '../work/digest.ts'
import { idMatches } from '../work/ids.ts'
import type { SessionLookup } from './history.ts'

const MAX_CANDIDATES = 10

/** Returns a function from the start of an id to its sessions: those `near` if there are any, else any workspace's. */
export function sessionFinder(
  { catalogue, digests, here, self, signal: ownSignal }: SessionLookup,
  near?: readonly CatalogueEntry[],
): (typed: string, signal?: AbortSignal) => Promise<Digest[]> {
  const scans = { workspace: near, global: undefined as typeof near }
  return async (typed, signal = ownSignal) => {
    for (const scope of ['workspace', 'global'] as const) {
      scans[scope] ??= (await catalogue.scan(await catalogue.workspaces.inScope(here, scope), signal)).entries
      const matches = scans[scope].filter(({ log }) => log.id !== self && idMatches(log.id, typed))
      const exact = matches.filter(({ log }) => log.id === typed)
      const found: Digest[] = []
      for (const entry of (exact.length > 0 ? exact : matches).slice(0, MAX_CANDIDATES))
        found.push(...[await digests.of(entry, signal)].filter((digest) => digest !== undefined))
      if (found.length > 0) return found
    }
    return []
  }
}

export const onlyOne = ([one, another]: readonly Digest[] = []): Digest | undefined => (another ? undefined : one)
