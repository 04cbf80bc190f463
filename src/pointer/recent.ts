/** The latest pieces of work, a chain counted once, as far as they are known without reading whole logs. */
import { takesUp, type Work, workOf } from '../work/chain.ts'
import type { Digest } from '../work/digest-type.ts'
import { shortId } from '../work/ids.ts'
import type { History } from './history.ts'

/** Each session with those that it goes on with. One that another goes on with is not listed by itself. */
export function worksAmong(digests: readonly Digest[], history: History): Work[] {
  const byShortId = new Map(digests.map((digest) => [shortId(digest.id), digest]))
  const chains = digests
    .filter(({ id }) => !history.isPassedOver(id))
    .map((digest) => {
      const chain = [digest]
      for (;;) {
        const { link } = chain.at(-1)!
        const earlier = link && byShortId.get(link.shortId)
        if (!earlier || chain.includes(earlier) || !takesUp(link, earlier)) return chain
        chain.push(earlier)
      }
    })
  // Of two chats that went on with the same session, the later stands for the work.
  return Array.from(Map.groupBy(chains, (chain) => chain.at(-1)).values(), ([latest]) => workOf(latest!))
}

/** Adds to `into`, latest first, so that what was found stays if time runs out. */
export async function glanceAtRecent(
  history: History,
  count: number,
  into: Digest[],
  signal: AbortSignal,
): Promise<void> {
  let open = 0
  for (const entry of history.likelyLatest()) {
    const digest = await history.glanceAt(entry)
    signal.throwIfAborted()
    if (!digest) continue
    into.push(digest)
    if (!history.isPassedOver(digest.id)) open++
    if (open === count || into.length === 2 * count) return
  }
}
