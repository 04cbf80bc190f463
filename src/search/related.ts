/** Which indexed sessions a first prompt may be about, by all that was said in them, and whether one clearly is. */
import { hasFts5 } from '../platform/sqlite.ts'
import { IndexReader } from '../store/index-reader.ts'
import type { Store } from '../store/store.ts'
import { termsOf } from '../text/terms.ts'
import type { FirstPrompt } from '../work/first-prompt.ts'
import { countWords, hasEnoughRareWords, straddles } from '../work/subject.ts'
import { candidates } from './candidates.ts'
import { rank, type Ranked } from './rank.ts'
import { type Sought, type Term, weigh, weightOf } from './score.ts'

const MAX_TERMS = 16
const CANDIDATES = 8
/** The share of the prompt's weight that one exchange and the title must hold between them. */
const MIN_COVERAGE = 0.7
/** A word is rare if at most this share of the parts have it. */
const RARE_SHARE = 0.1
/** How far ahead of every other session, the previous one included, it must be. */
const MIN_LEAD = 1.4

/** Whether a session that holds the `matched` terms is surely meant. `signals` picks those that count for more. */
function isClear(
  terms: readonly Term[],
  total: number,
  matched: readonly string[],
  signals: (term: string) => boolean,
): boolean {
  const found = terms.filter(({ text }) => matched.includes(text))
  const missed = terms.filter(({ text }) => !matched.includes(text) && !straddles(text, matched))
  const rare = found.flatMap(({ text, parts }) =>
    text.length > 1 && parts <= Math.max(3, RARE_SHARE * total) ? text : [],
  )
  const specific = hasEnoughRareWords(countWords(rare), countWords(rare.filter(signals)))
  return specific && weightOf(found) >= MIN_COVERAGE * weightOf([...found, ...missed])
}

function rankSessions(index: IndexReader, sought: Sought, now: number): Ranked[] {
  return rank(index, candidates(index, sought.terms, { commands: false }, CANDIDATES), sought, now)
}

export interface Related {
  /** Session ids, best first. */
  likely(): string[]
  clear?: string | undefined
}

/** Reads only the index, as far as it has got. Ranking is most of the cost, so it waits until it is needed. */
export function findRelated(
  store: Store,
  cwds: readonly string[],
  { subject, looksBack, asksAnew }: FirstPrompt,
  eligible: (id: string) => boolean,
  now: number,
): Related {
  const read = <T>(use: (index: IndexReader) => T): T | undefined =>
    store.snapshot((sql) => use(new IndexReader(sql, cwds, 'session')))
  const query = { words: '', terms: subject.slice(0, MAX_TERMS) }
  const isSought = subject.length > 0 && !asksAnew && hasFts5()
  const weighed = isSought ? read((index) => ({ sought: weigh(index, query), total: index.partCount })) : undefined
  const found = weighed?.sought.terms.filter(({ parts }) => parts > 0) ?? []
  if (!weighed || found.length === 0) return { likely: () => [] }

  const { sought, total } = weighed
  let ranked: Ranked[] | undefined
  const ranking = (): Ranked[] =>
    (ranked ??=
      read((index) => rankSessions(index, { ...sought, terms: found }, now))?.filter(({ document }) =>
        eligible(document.id),
      ) ?? [])
  const likely = (): string[] => ranking().map(({ document }) => document.id)
  // If all sessions together would not be a clear match, none alone is.
  const foundAnywhere = found.map(({ text }) => text)
  if (!isClear(sought.terms, total, foundAnywhere, () => true)) return { likely }

  const [best, next] = ranking()
  if (!best || (next && best.score < MIN_LEAD * next.score)) return { likely }
  const title = termsOf(best.document.title)
  const signals = (term: string): boolean => looksBack || title.includes(term)
  return { likely, clear: isClear(sought.terms, total, [...best.matched], signals) ? best.document.id : undefined }
}
