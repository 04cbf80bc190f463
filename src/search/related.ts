/** Which indexed work a first prompt may be about, and whether one clearly is. A wrong switch is worse than none. */
import type { IndexReader } from '../store/index-reader.ts'
import { isAside } from '../work/asides.ts'
import type { Digest } from '../work/digest.ts'
import { countWords, straddles } from '../work/words.ts'
import { candidates } from './candidates.ts'
import type { StoredChains } from './chains.ts'
import { rank, type Ranked } from './rank.ts'
import { type Term, weigh, weightOf } from './score.ts'

const MAX_TERMS = 32
const CANDIDATES = 8
/** A word is rare if at most this share of the parts have it, or this many. */
const RARE_SHARE = 0.1
const RARE_PARTS = 4
/** Unless it has the whole prompt. Three Chinese characters count as this many. */
const MIN_RARE_WORDS = 1.5
/** The share of the prompt's weight that one exchange and the title must hold between them: to be chosen, and to be listed. */
const CLEAR_COVERAGE = 0.6
const NEAR_COVERAGE = 0.15
/** How far ahead of any other work it must be. */
const MIN_LEAD = 1.4

export interface Related {
  clear?: Digest | undefined
  /** Session ids, best first. */
  near: string[]
}

function fitOf({ matched }: Ranked, terms: readonly Term[], parts: number): { coverage: number; rareWords: number } {
  const found = terms.filter(({ text }) => matched.has(text))
  const missed = terms.filter(({ text }) => !matched.has(text) && !straddles(text, [...matched]))
  const rare = found.filter((term) => term.text.length > 1 && term.parts <= Math.max(RARE_PARTS, RARE_SHARE * parts))
  // In a small index, a word that is nowhere would outweigh several that are.
  const most = Math.max(...found.map(({ weight }) => weight))
  const lacking = missed.reduce((sum, { weight }) => sum + Math.min(weight, most), 0)
  return {
    coverage: weightOf(found) / (weightOf(found) + lacking),
    rareWords: countWords(rare.map(({ text }) => text)),
  }
}

/** Reads only the index, as far as it has got. */
export function findRelated(
  index: IndexReader,
  chains: StoredChains,
  subject: readonly string[],
  isOffered: (id: string) => boolean,
): Related {
  const sought = weigh(index, { words: '', terms: subject.slice(0, MAX_TERMS) })
  const terms = sought.terms.filter(({ parts }) => parts > 0)
  const found = terms.length > 0 ? candidates(index, terms, { commands: false }, CANDIDATES) : new Map()
  const ranked = rank(index, found, { ...sought, terms }, Date.now()).flatMap((each) => {
    const work = isOffered(each.document.id) ? chains.workOf(each.document) : undefined
    return work ? { work, score: each.score, ...fitOf(each, sought.terms, index.partCount) } : []
  })
  // A chat that only asked about a work has its words too.
  const real = ranked.filter(({ work }) => !isAside(work))
  const [best, ...others] = (real[0]?.coverage ?? 0) >= CLEAR_COVERAGE ? real : ranked
  const near = ranked.filter(({ coverage, rareWords }) => coverage >= NEAR_COVERAGE && rareWords >= 1)
  const isRival = ({ work, score }: (typeof ranked)[number]): boolean =>
    work.sessions.at(-1)!.id !== best!.work.sessions.at(-1)!.id && MIN_LEAD * score > best!.score
  const isClear =
    best &&
    best.coverage >= CLEAR_COVERAGE &&
    best.rareWords >= (best.coverage === 1 ? 1 : MIN_RARE_WORDS) &&
    !others.some(isRival)
  return { clear: isClear ? best.work.sessions[0] : undefined, near: near.map(({ work }) => work.id) }
}
