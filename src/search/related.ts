/** Which indexed work a first prompt may be about, and whether one clearly is. A wrong switch is worse than none. */
import type { IndexReader } from '../store/index-reader.ts'
import type { Work } from '../work/account.ts'
import { isSideQuestion } from '../work/side-questions.ts'
import type { Digest } from '../work/digest.ts'
import { countWords, straddles, subjectOf } from '../work/subject.ts'
import { candidates } from './candidates.ts'
import type { StoredChains } from './chains.ts'
import { rank, type Ranked } from './rank.ts'
import { type Term, weigh, weightOf } from './score.ts'

const MAX_TERMS = 32
const CANDIDATES = 8
/** A word is rare if at most this share of the parts have it, or this many. */
const RARE_SHARE = 0.1
const RARE_PARTS = 4
/**
 * A work is meant if it has this share of the prompt's weight and this many rare words: in its title, plan and open
 * todos, or in one exchange. With less it is only listed. `wordsIfAll` will do if it has the whole prompt.
 */
const NAMED = { coverage: 0.35, words: 1.5, wordsIfAll: 1 }
const CONCERNED = { coverage: 0.6, words: 3, wordsIfAll: 3 }
const NEAR = { coverage: 0.15, words: 1, wordsIfAll: 1 }
/** How far ahead of any other work it must be. */
const MIN_LEAD = 1.4

export interface Related {
  clear?: Digest | undefined
  /** Session ids, best first. */
  near: string[]
}

interface Fit {
  work: Work
  score: number
  isMeant: boolean
  isNear: boolean
}

function fitOf(work: Work, { matched, score }: Ranked, terms: readonly Term[], parts: number): Fit {
  const isRare = (term: Term): boolean => term.text.length > 1 && term.parts <= Math.max(RARE_PARTS, RARE_SHARE * parts)
  const reaches = (held: readonly string[], { coverage, words, wordsIfAll }: typeof NEAR): boolean => {
    const found = terms.filter(({ text }) => held.includes(text))
    const missed = terms.filter(({ text }) => !held.includes(text) && !straddles(text, held))
    // In a small index, a word that is nowhere would outweigh several that are.
    const most = Math.max(0, ...found.map(({ weight }) => weight))
    const lacking = missed.reduce((sum, { weight }) => sum + Math.min(weight, most), 0)
    const rare = countWords(found.filter(isRare).map(({ text }) => text))
    return rare >= (missed.length > 0 ? words : wordsIfAll) && weightOf(found) >= coverage * (weightOf(found) + lacking)
  }
  const names = [work.title, ...work.todos, /^.*/.exec(work.plan?.text ?? '')![0]].map(subjectOf)
  const isNamed = names.some((name) => reaches(name, NAMED))
  const isMeant = isNamed || reaches([...matched], CONCERNED)
  return { work, score, isMeant, isNear: isMeant || reaches([...matched], NEAR) }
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
  const found = terms.length > 0 ? candidates(index, terms, { commands: false }, CANDIDATES) : []
  const fits = rank(index, found, { ...sought, terms }, Date.now()).flatMap((ranked) => {
    const work = isOffered(ranked.document.id) ? chains.workOf(ranked.document) : undefined
    return work ? fitOf(work, ranked, sought.terms, index.partCount) : []
  })
  // A chat that only asked about a work has its words too.
  const real = fits.filter(({ work }) => !isSideQuestion(work))
  const [best, ...others] = real[0]?.isMeant ? real : fits
  const isRival = ({ work, score }: Fit): boolean =>
    work.sessions.at(-1)!.id !== best!.work.sessions.at(-1)!.id && MIN_LEAD * score > best!.score
  return {
    clear: best?.isMeant && !others.some(isRival) ? best.work.sessions[0] : undefined,
    near: fits.filter(({ isNear }) => isNear).map(({ work }) => work.id),
  }
}
