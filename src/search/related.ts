/** Which indexed sessions a first prompt may be about, by all that was said in them, and whether one clearly is. */
import { hasFts5 } from '../platform/sqlite.ts'
import { asksAnew, looksBack } from '../sessions/prompt-kinds.ts'
import { countWords, hasEnoughRareWords, straddles, subjectOf } from '../sessions/subject.ts'
import { IndexReader } from '../store/index-reader.ts'
import type { Store } from '../store/store.ts'
import { termsOf } from '../text/terms.ts'
import { candidates } from './candidates.ts'
import { rank, type Ranked } from './rank.ts'
import { type Term, weigh, weightOf } from './score.ts'

const MAX_TERMS = 16
const CANDIDATES = 8
/** The share of the prompt's weight that one exchange and the title must hold between them. */
const MIN_COVERAGE = 0.7
/** A word is rare if at most this share of the parts have it. */
const RARE_SHARE = 0.1
/** How far ahead of every other session, the previous one included, it must be. */
const MIN_LEAD = 1.4

function isClear({ matched, document }: Ranked, terms: readonly Term[], total: number, isReturn: boolean): boolean {
  const found = terms.filter(({ text }) => matched.has(text))
  const missed = terms.filter(({ text }) => !matched.has(text) && !straddles(text, [...matched]))
  const rare = found.flatMap(({ text, parts }) =>
    text.length > 1 && parts <= Math.max(3, RARE_SHARE * total) ? text : [],
  )
  const title = new Set(termsOf(document.title))
  const signalled = isReturn ? rare : rare.filter((text) => title.has(text))
  const specific = hasEnoughRareWords(countWords(rare), countWords(signalled))
  return specific && weightOf(found) >= MIN_COVERAGE * weightOf([...found, ...missed])
}

export interface Related {
  /** Session ids, best first. */
  likely: string[]
  clear?: string | undefined
}

/** Reads only the index, as far as it has got. */
export function findRelated(
  store: Store,
  cwds: readonly string[],
  prompt: string,
  eligible: (id: string) => boolean,
  now: number,
): Related {
  const words = subjectOf(prompt).slice(0, MAX_TERMS)
  if (words.length === 0 || asksAnew(prompt) || !hasFts5()) return { likely: [] }
  const related = store.snapshot((sql): Related => {
    const index = new IndexReader(sql, cwds, 'session')
    const sought = weigh(index, { words: '', terms: words })
    const { terms } = sought
    const found = terms.filter(({ parts }) => parts > 0)
    if (found.length === 0) return { likely: [] }
    const chosen = candidates(index, found, { commands: false }, CANDIDATES)
    const ranked = rank(index, chosen, { ...sought, terms: found }, now).filter(({ document }) => eligible(document.id))
    const [best, next] = ranked
    const leads = best && (!next || best.score >= MIN_LEAD * next.score)
    const clear = leads && isClear(best, terms, index.partCount, looksBack(prompt)) ? best.document.id : undefined
    return { likely: ranked.map(({ document }) => document.id), clear }
  })
  return related ?? { likely: [] }
}
