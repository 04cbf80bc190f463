/** Runs one query over the index, and gives its hits with their snippets. */
import { existsSync } from 'node:fs'
import type { Kind } from '../protocol.ts'
import { shortId } from '../sessions/ids.ts'
import { isPrivate } from '../sessions/privacy.ts'
import type { IndexReader } from '../store/index-reader.ts'
import type { StoredDocument } from '../store/rows.ts'
import { isWithin, type Period } from '../text/time.ts'
import { ALL_TIME, type Query } from './query.ts'
import { rank, weigh } from './rank.ts'
import { passageOf, snippetOf } from './snippet.ts'

/** How many documents are ranked in full, beyond those asked for. */
const EXTRA_CANDIDATES = 25

export interface Hit {
  id: string
  /** What a person or the model types to name it. */
  ref: string
  kind: Kind
  title: string
  time: number
  score: number
  snippet: string
  cwd: string
  supersededBy: string | null
}

export interface Results extends Query {
  hits: Hit[]
  /** Nothing matched inside the period, so the hits are from outside it. */
  outside: boolean
}

/** Deleted or private. The index may not have been told yet: it can be locked, or the workspace not due for another look. */
export const isWithdrawn = ({ id, kind, path }: StoredDocument): boolean =>
  (path !== null && !existsSync(path)) || (kind === 'session' && isPrivate(id))

export const documentRef = ({ id, kind }: Pick<StoredDocument, 'id' | 'kind'>): string =>
  kind === 'session' ? shortId(id) : id

interface SearchOptions {
  limit: number
  now: number
  accepts(document: StoredDocument): boolean
}

export function search(index: IndexReader, query: Query, { limit, now, accepts }: SearchOptions): Results {
  const { terms } = query
  const count = limit + EXTRA_CANDIDATES
  const weighed = weigh(index, terms)

  const within = (period: Period | undefined): Hit[] => {
    const matches =
      terms.length > 0 ? rank(index, weighed, { period, count, now }) : index.latest(period ?? ALL_TIME, count)
    const hits: Hit[] = []
    for (const match of matches) {
      const { document, score } = match
      const { id, kind, title, cwd, supersededBy } = document
      // Two spellings of one folder hold the same files.
      const repeats = hits.some((hit) => hit.id === id && hit.cwd !== cwd && hit.time === document.time)
      const shown =
        !repeats && accepts(document) && !isWithdrawn(document) && passageOf(index, match, { terms, period })
      if (!shown) continue
      const time = isWithin(period, document.time) ? document.time : shown.at
      const snippet = snippetOf(shown.text, terms)
      if (hits.push({ id, ref: documentRef(document), kind, title, time, score, snippet, cwd, supersededBy }) === limit)
        break
    }
    return hits
  }

  if (terms.length === 0 && !query.period) return { ...query, hits: [], outside: false }
  const hits = within(query.period)
  const wider = hits.length === 0 && query.period?.phrase && terms.length > 0 ? within(undefined) : []
  return { ...query, hits: wider.length > 0 ? wider : hits, outside: wider.length > 0 }
}
