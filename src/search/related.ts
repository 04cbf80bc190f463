/** Finds the earlier chat that a first prompt is about. The rules are strict, as a wrong chat is worse than none. */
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
/** A word is rare if it occurs in at most this share of all parts. */
const RARE_SHARE = 0.1
/** A word that occurs in at most this many parts is always rare, even in a small index. */
const RARE_PARTS = 4
/**
 * The prompt is about a chat if it matches the chat's title, plan or a todo this well. `coverage` is the share of the
 * prompt's weight that must match. `words` is how many rare words must match, or `wordsIfAll` if no term is missing.
 */
const NAMED = { coverage: 0.35, words: 1.5, wordsIfAll: 1 }
/** A clear match must score at least this many times as much as any chat from another chain. */
const MIN_LEAD = 1.4

interface Fit {
  work: Work
  score: number
  isMeant: boolean
}

function fitOf(work: Work, { score }: Ranked, terms: readonly Term[], parts: number): Fit {
  const isRare = (term: Term): boolean => term.text.length > 1 && term.parts <= Math.max(RARE_PARTS, RARE_SHARE * parts)
  const reaches = (present: readonly string[], { coverage, words, wordsIfAll }: typeof NAMED): boolean => {
    const found = terms.filter(({ text }) => present.includes(text))
    const missed = terms.filter(({ text }) => !present.includes(text) && !straddles(text, present))
    // Limit the weight of a missing word. In a small index it would otherwise outweigh several words that match.
    const most = Math.max(0, ...found.map(({ weight }) => weight))
    const lacking = missed.reduce((sum, { weight }) => sum + Math.min(weight, most), 0)
    const rare = countWords(found.filter(isRare).map(({ text }) => text))
    return rare >= (missed.length > 0 ? words : wordsIfAll) && weightOf(found) >= coverage * (weightOf(found) + lacking)
  }
  const names = [work.title, ...work.todos, /^.*/.exec(work.plan?.text ?? '')![0]].map(subjectOf)
  const isMeant = names.some((name) => reaches(name, NAMED))
  return { work, score, isMeant }
}

/** Reads only the index, so it does not find a session that is not indexed yet. */
export function findRelated(
  index: IndexReader,
  chains: StoredChains,
  subject: readonly string[],
  isOffered: (id: string) => boolean,
): Digest | undefined {
  const sought = weigh(index, { words: '', terms: subject.slice(0, MAX_TERMS) })
  const terms = sought.terms.filter(({ parts }) => parts > 0)
  const found = terms.length > 0 ? candidates(index, terms, { commands: false }, CANDIDATES) : []
  const fits = rank(index, found, { ...sought, terms }, Date.now()).flatMap((ranked) => {
    const work = isOffered(ranked.document.id) ? chains.workOf(ranked.document) : undefined
    return work ? fitOf(work, ranked, sought.terms, index.partCount) : []
  })
  // Prefer a chat that did real work. A quick question about that work would match the same words.
  const real = fits.filter(({ work }) => !isSideQuestion(work))
  const [best, ...others] = real[0]?.isMeant ? real : fits
  const isRival = ({ work, score }: Fit): boolean =>
    work.sessions.at(-1)!.id !== best!.work.sessions.at(-1)!.id && MIN_LEAD * score > best!.score
  return best?.isMeant && !others.some(isRival) ? best.work.sessions[0] : undefined
}
