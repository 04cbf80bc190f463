/** Follows chains through the sessions that the index holds. */
import type { IndexReader } from '../store/index-reader.ts'
import type { StoredDocument } from '../store/rows.ts'
import { MAX_CHAIN, takesUp, type Work, workOf } from '../work/chain.ts'
import type { Digest } from '../work/digest-type.ts'
import { shortId } from '../work/ids.ts'
import { documentRef, isWithdrawn } from './hits.ts'

/** Returns a function from a session to the work that it is the latest of. */
export function workFinder(index: IndexReader): (latest: Digest) => Work {
  let byShortId: Map<string, StoredDocument[]> | undefined
  const named = (id: string): Digest | undefined => {
    byShortId ??= Map.groupBy(index.documentsOf('session'), documentRef)
    const document = byShortId.get(id)?.find((each) => !isWithdrawn(each))
    return document && index.digest(document.id)
  }
  return (latest) => {
    const chain = [latest]
    for (let { link } = latest; link && chain.length < MAX_CHAIN; { link } = chain.at(-1)!) {
      const earlier = named(link.shortId)
      if (!earlier || chain.some(({ id }) => id === earlier.id) || !takesUp(link, earlier)) break
      chain.push(earlier)
    }
    return workOf(chain)
  }
}

/** The latest session that went on with this one, directly or not. The asker's own does not count. */
export function lastSuccessor(index: IndexReader, first: Digest, asker: string | undefined): Digest | undefined {
  const isOffered = (id: string): boolean => id !== asker && index.documentsLike(id).some((each) => !isWithdrawn(each))
  const reached = new Map([[first.id, first]])
  for (const earlier of reached.values()) {
    for (const id of index.linkedTo(shortId(earlier.id))) {
      const later = reached.size < MAX_CHAIN && isOffered(id) ? index.digest(id) : undefined
      if (later?.link && takesUp(later.link, earlier)) reached.set(id, later)
    }
  }
  return [...reached.values()]
    .filter(({ promptAt }) => promptAt > first.promptAt)
    .sort((a, b) => b.promptAt - a.promptAt)[0]
}
