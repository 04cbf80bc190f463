/** Chooses the kind of search that fits the query, runs it over the index, and returns one page of hits. */
import type { IndexReader } from '../store/index-reader.ts'
import { searchedText, type StoredDocument } from '../store/rows.ts'
import { isWithin } from '../text/time.ts'
import { idMatches } from '../work/ids.ts'
import { REPEATED_RUNS } from '../work/digest.ts'
import { byCommit } from './by-commit.ts'
import { byPath, pathIn } from './by-path.ts'
import { byWords, type Compacted } from './by-words.ts'
import { byPeriod, type OpenIn, unfinished } from './by-work.ts'
import { folded } from './exact.ts'
import { withForksMerged } from './forks.ts'
import { type Hit, isDeleted, type Match, matchOf, MAX_COUNTED } from './hits.ts'
import { ALL_TIME, type Query } from './query.ts'
import { firstSnippet } from './snippet.ts'

const LITERAL_PARTS = 20
const ID = /\b(?:session-)?[0-9a-f]{8}(?:-[0-9a-f-]{4,})?\b|^(?:d-|hf-|stash:)\d+(?:@\w+)?$/i

export interface Results extends Query {
  hits: Hit[]
  /** How many hits are on the earlier pages. */
  before: number
  /** How many hits follow this page. If `counted` is false, the real number is higher. */
  more: number
  counted: boolean
  /** Nothing matched inside the period, so the hits are from outside it. */
  outside: boolean
}

interface SearchOptions {
  limit: number
  page: number
  now: number
  cwd: string
  /** Ids that are never a result. */
  skipped: ReadonlySet<string>
  own: Compacted | undefined
  archived: ReadonlySet<string>
  openIn: OpenIn
}

/**
 * Finds documents by id. An exact match wins. Otherwise `typed` may be the start of a session's id, or a journal id
 * without its suffix: `d-3` finds `d-3@1a2b`.
 */
export function documentsNamed(index: IndexReader, typed: string, cwd: string): StoredDocument[] {
  const documents = index.documentsLike(typed).filter((document) => !isDeleted(document))
  const exact = documents.filter(({ id }) => id.toLowerCase() === typed.toLowerCase())
  if (exact.length > 0) return [exact.find((document) => document.cwd === cwd) ?? exact[0]!]
  return documents.filter(({ id, kind }) =>
    kind === 'session' ? idMatches(id, typed) : id.startsWith(`${typed.toLowerCase()}@`),
  )
}

interface Matches {
  matches: Iterable<Match>
  /** The ids of the matches. They are used for counting when it would be slow to go through `matches`. */
  ids?: string[]
  /** Maps the id of each run of a repeating task to the ids of all its runs. Those runs are shown as one hit. */
  runs?: Map<string, string[]> | undefined
  cut?: Query['cut']
}

function matchesOf(
  index: IndexReader,
  query: Query,
  { now, cwd, own, archived, openIn }: SearchOptions,
  accepts: (document: StoredDocument) => boolean,
): Matches {
  const { words, terms, period, inTitle, list } = query
  if (list === 'open') {
    const { matches, cut } = unfinished(index, archived, openIn)
    return { matches: matches.filter(({ document }) => isWithin(period, document.time)), cut }
  }
  // Runs are not merged in a search by title, because the user must be able to pick any of them.
  const runs = inTitle === undefined ? index.repeatedRuns(REPEATED_RUNS, period ?? ALL_TIME) : undefined
  if (terms.length === 0 && period) return { matches: byPeriod(index, period, accepts, openIn), runs }
  const listed = (documents: readonly StoredDocument[]): Match[] =>
    documents
      .filter(({ kind, time }) => (index.only ?? kind) === kind && isWithin(period, time))
      .map((document) => matchOf(document, () => ({ snippet: firstSnippet(index.partsOf(document.key)) })))

  const hasTitle = ({ title }: StoredDocument): boolean => folded(title).includes(folded(inTitle!))
  const titled = inTitle === undefined ? [] : listed(index.documentsOf('session').filter(hasTitle))
  if (terms.length === 0) return { matches: titled }

  const standing = list ? listed(index.documentsOf('decision').filter((each) => !each.supersededBy)) : []
  if (standing.length > 0) return { matches: standing }
  const path = pathIn(words, cwd)
  const byEach = path?.spellings.values().map((each) => byPath(index, each, query, own))
  const touching = byEach?.find((matches) => matches.length > 0) ?? []
  if (path?.isSure || touching[0]?.hit().file === 'changed') return { matches: [...titled, ...touching] }

  const [id] = ID.exec(words) ?? []
  const named = [...(id ? listed(documentsNamed(index, id, cwd)) : []), ...byCommit(index, query), ...titled]
  const isMinorChat = (each: string): boolean => runs?.has(each) || index.hasMark(each, 'isSideQuestion')
  const { matches, ids } = byWords(index, query, now, own, isMinorChat)
  return {
    runs,
    matches: [named, matches].values().flatMap((each) => each),
    ids: [...new Set([...named.map(({ document }) => document.id), ...ids])],
  }
}

function pageOf(index: IndexReader, query: Query, options: SearchOptions): Omit<Results, 'outside'> {
  const { limit, page, skipped, own } = options
  const accepts = (document: StoredDocument): boolean =>
    document === own?.document || (!skipped.has(document.id) && !isDeleted(document))
  const { matches, ids, runs, cut = query.cut } = matchesOf(index, query, options, accepts)
  const end = page * limit
  // Read one extra match, to learn whether another page follows. With no `ids`, read more in order to count them.
  const enough = ids ? end + 1 : Math.max(end, MAX_COUNTED) + 1
  const found = new Map<string, Match>()
  const accepted = Iterator.from(matches).filter(({ document }) => accepts(document))
  const merged = new Set<string>()
  // Forks are not merged in a search by title, because the user must be able to pick any of them.
  for (const match of query.inTitle === undefined ? withForksMerged(index, accepted, merged) : accepted) {
    // A file is indexed once for each path to its folder. The copies have the same id and time, so they are merged.
    const name = runs?.get(match.document.id)?.[0] ?? `${match.document.id} ${match.document.time}`
    if (!found.has(name) && found.set(name, match).size === enough) break
  }

  const hits = [...found.values()]
    .slice(end - limit, end)
    .map(({ document, hit }) => ({ ...hit(), runs: runs?.get(document.id)?.length }))
  const isCut = found.size === enough
  const all = isCut
    ? ids?.filter((id) => !skipped.has(id) && !merged.has(id)).map((id) => runs?.get(id)?.[0] ?? id)
    : []
  const total = Math.max(found.size, new Set(all).size)
  const counted = !isCut || (ids !== undefined && ids.length <= MAX_COUNTED)
  const more = Math.max(0, (counted ? total : total - 1) - end)
  return { ...query, cut, hits, before: Math.min(end - limit, found.size), more, counted }
}

/** Treats the date phrase as ordinary words if some passage contains the whole query as it was typed. */
export function literalIfFound(index: IndexReader, query: Query): Query {
  const { literal } = query
  if (!literal) return query
  const groups = literal.terms.map((text) => [{ text }])
  const passages = index.partsMatching({ groups }, 'best', LITERAL_PARTS).flatMap((part) => part.passages())
  return passages.some((passage) => folded(searchedText(passage)).includes(folded(literal.words))) ? literal : query
}

export function search(index: IndexReader, typed: Query, options: SearchOptions): Results {
  const query = literalIfFound(index, typed)
  const inside = pageOf(index, query, options)
  const isEmpty = ({ before, hits }: typeof inside): boolean => before + hits.length === 0
  const mayWiden = isEmpty(inside) && query.period?.phrase && query.terms.length > 0
  const wider = mayWiden ? pageOf(index, { ...query, period: undefined }, options) : inside
  return { ...wider, period: query.period, outside: wider !== inside && !isEmpty(wider) }
}
