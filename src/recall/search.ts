/** One search over the index: what every door shows. */
import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { shortId } from '../history/digest.ts'
import { boundary, bytes, clip } from '../text/budget.ts'
import { type Language, Refusal } from '../text/language.ts'
import { oneLine } from '../text/quote.ts'
import type { Clock, Period } from '../text/time.ts'
import { splitDate } from './dates.ts'
import type { IndexReader, StoredDocument } from './index-reader.ts'
import type { Kind } from './index-writer.ts'
import type { Passage } from './parts.ts'
import { rank, weigh } from './rank.ts'
import { positionsOf, queryTerms } from './terms.ts'

const MAX_QUERY_CHARS = 1000
const MAX_TERMS = 32
/** How many documents are ranked in full, beyond those asked for. */
const EXTRA_CANDIDATES = 25
const SNIPPET_BYTES = 240
const SNIPPET_LEAD_CHARS = 30
/** "what did we discuss yesterday" and 昨天做了什么 are a date alone. */
const ABOUT_A_DAY =
  /\b(?:work(?:ed|ing)?|done|happened|discuss(?:ed)?|talk(?:ed)?|sessions?|chats?|conversations?)\b|会话|对话|工作|讨论|内容|[都在做干聊过些啥]/gi
export const ALL_TIME: Period = { since: 0, until: Number.MAX_SAFE_INTEGER }

export interface Query {
  terms: string[]
  period?: (Period & { phrase?: string }) | undefined
}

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

/** `bounds` narrow whatever period the words name. */
export function parseQuery(text: string, clock: Clock, bounds?: Period): Query {
  if (text.length > MAX_QUERY_CHARS) {
    throw new Refusal(
      `The query is over the limit of ${MAX_QUERY_CHARS} characters.`,
      `查询超过了 ${MAX_QUERY_CHARS} 个字符的上限。`,
    )
  }
  const { words, date } = splitDate(text, clock)
  const isDateAlone = date && queryTerms(words.replace(ABOUT_A_DAY, ' ')).length === 0
  const period =
    date && bounds
      ? { ...date, since: Math.max(date.since, bounds.since), until: Math.min(date.until, bounds.until) }
      : (date ?? bounds)
  if (period && period.since >= period.until)
    throw new Refusal('Those dates leave no time to search.', '这些日期之间没有可搜索的时段。')
  return { terms: isDateAlone ? [] : queryTerms(words).slice(0, MAX_TERMS), period }
}

/** The stretch of a passage that holds the most of the terms. */
function snippetOf(passage: string, terms: readonly string[]): string {
  const text = oneLine(passage)
  if (bytes(text) <= SNIPPET_BYTES) return text
  const positions = positionsOf(text, terms)
  const windows = positions.map(({ index }) => {
    const lead = Math.max(0, index - SNIPPET_LEAD_CHARS)
    const space = text.indexOf(' ', lead)
    const start = lead === 0 ? 0 : space >= 0 && space < index ? space + 1 : boundary(text, lead)
    const snippet = (start > 0 ? '…' : '') + clip(text.slice(start), SNIPPET_BYTES)
    const held = positions.filter((each) => each.index >= start && each.index < start + snippet.length - 2)
    return { snippet, count: new Set(held.map(({ term }) => term)).size }
  })
  return windows.sort((a, b) => b.count - a.count)[0]?.snippet ?? clip(text, SNIPPET_BYTES)
}

/** A deleted session's folder is gone while the host's store remains. Without that store there is no telling. */
export const isDeleted = ({ path }: StoredDocument): boolean =>
  path !== null && !existsSync(path) && existsSync(dirname(dirname(path)))

export const refOf = ({ id, kind }: Pick<StoredDocument, 'id' | 'kind'>): string =>
  kind === 'session' ? shortId(id) : id

const KINDS_ZH: Record<Kind, string> = {
  session: '会话',
  handoff: '交接文件',
  stash: '暂存',
  decision: '决定',
  journal: '日志',
}

export const kindName = (kind: Kind, language: Language): string => (language === 'zh' ? KINDS_ZH[kind] : kind)

export interface SearchOptions {
  limit: number
  now: number
  accepts(document: StoredDocument): boolean
}

export function search(index: IndexReader, query: Query, { limit, now, accepts }: SearchOptions): Results {
  const { terms } = query
  const count = limit + EXTRA_CANDIDATES
  const weighed = weigh(index, terms)

  const within = (period: Period | undefined): Hit[] => {
    const inPeriod = ({ at }: Passage): boolean => !period || (at >= period.since && at < period.until)
    const found =
      terms.length > 0
        ? rank(index, weighed, { period, count, now })
        : index.latest(period ?? ALL_TIME, count).map(({ document, key }) => {
            return { document: index.document(document), score: 0, part: key, passage: undefined }
          })
    const hits: Hit[] = []
    for (const { document, score, part, passage } of found) {
      const { id, kind, title, cwd, supersededBy } = document
      // Two spellings of one folder hold the same files.
      const repeats = hits.some((hit) => hit.id === id && hit.time === document.time)
      if (hits.length === limit) break
      if (repeats || !accepts(document) || isDeleted(document)) continue
      const passages = index.passages(part)
      const said = passages.filter(inPeriod)
      let shown = passage === undefined ? (said.findLast(({ role }) => role === 'user') ?? said[0]) : passages[passage]
      // The title is shown anyway, so the snippet is better spent on how the document goes on.
      if (shown?.role === 'title') shown = bodyNear(index, document, terms, inPeriod) ?? shown
      if (!shown) continue
      const time = period && !inPeriod({ ...shown, at: document.time }) ? shown.at : document.time
      hits.push({
        id,
        ref: refOf(document),
        kind,
        title,
        time,
        score,
        snippet: snippetOf(shown.text, terms),
        cwd,
        supersededBy,
      })
    }
    return hits
  }

  if (terms.length === 0 && !query.period) return { ...query, hits: [], outside: false }
  const hits = within(query.period)
  const wider = hits.length === 0 && query.period?.phrase && terms.length > 0 ? within(undefined) : []
  return { ...query, hits: wider.length > 0 ? wider : hits, outside: wider.length > 0 }
}

/** The first passage of a document's body in the period, preferring one that holds a term. */
function bodyNear(
  index: IndexReader,
  document: StoredDocument,
  terms: readonly string[],
  inPeriod: (passage: Passage) => boolean,
): Passage | undefined {
  for (const { key, seq } of index.partsOf(document.key)) {
    if (seq < 0) continue
    const lines = index.terms(key).split('\n')
    const passages = index.passages(key)
    const holdsTerm = (passage: Passage, line: number): boolean =>
      inPeriod(passage) && terms.some((term) => lines[line]!.includes(` ${term} `))
    const passage = passages.find(holdsTerm) ?? passages.find(inPeriod)
    if (passage) return passage
  }
  return undefined
}
