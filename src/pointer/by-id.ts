/** Sessions found by an id, in any workspace that is not excluded. */
import { MAX_CHAIN, takesUp } from '../work/chain.ts'
import type { Digest } from '../work/digest-type.ts'
import { idMatches, shortId } from '../work/ids.ts'
import type { History, SessionLookup } from './history.ts'

const MAX_CANDIDATES = 10

/** The sessions whose id starts as typed: this workspace's if it has any, else any workspace's. */
export async function findSessions(
  { catalogue, digests, here, self, signal }: SessionLookup,
  typed: string,
): Promise<Digest[]> {
  const found: Digest[] = []
  for (const scope of ['workspace', 'global'] as const) {
    const entries = await catalogue.scan(await catalogue.workspaces.inScope(here, scope), { signal })
    const matches = entries.filter(({ log }) => log.id !== self && idMatches(log.id, typed))
    const exact = matches.filter(({ log }) => log.id === typed)
    for (const entry of (exact.length > 0 ? exact : matches).slice(0, MAX_CANDIDATES)) {
      const digest = await digests.of(entry, signal)
      if (digest) found.push(digest)
    }
    if (found.length > 0) break
  }
  return found
}

/** The sessions that `latest` goes on with, each the one before the last. `history` spares a scan for those that it has. */
export async function* chainBefore(latest: Digest, lookup: SessionLookup, history?: History): AsyncGenerator<Digest> {
  const seen = new Set([shortId(latest.id)])
  for (let { link } = latest; link && seen.size < MAX_CHAIN;) {
    const id = link.shortId
    if (seen.has(id)) return
    seen.add(id)
    const entry = history?.withShortId(id)
    const [earlier, twin] = entry ? [await history!.digestOf(entry, lookup.signal)] : await findSessions(lookup, id)
    if (!earlier || twin || !takesUp(link, earlier)) return
    yield earlier
    link = earlier.link
  }
}
