/** Finds the earlier chat that a first prompt is about. The rules are strict, as a wrong chat is worse than none. */
import type { IndexReader } from '../store/index-reader.ts'
import type { Work } from '../work/account.ts'
import type { Digest } from '../work/digest.ts'
import { isSideQuestion } from '../work/side-questions.ts'
import { countWords, straddles, subjectOf } from '../work/subject.ts'
import { candidates } from './candidates.ts'
import type { StoredChains } from './chains.ts'
import { MAX_TERMS } from './query.ts'
import { rank, type Ranked } from './rank.ts'
import { isRare, type Term, weigh, weightOf } from './score.ts'

const CANDIDATES = 8
/** A word is rare if it occurs in at most this share of all parts. The limit is stricter than for quoting a turn. */
const RARE_SHARE = 0.1
/**
 * The prompt is about a chat if it matches the chat's title, plan or a todo this well. `coverage` is the share of the
 * prompt's weight that must match. `words` is how many rare words must match, or `wordsIfAll` if no term is missing.
 */
const NAMED = { coverage: 0.35, words: 1.5, wordsIfAll: 1 }
/** A clear match must score at least this many times as much as any chat from another chain. */
const MIN_LEAD = 1.4

/** True if the prompt's `terms` match `name` well enough. `name` holds the terms of a title, a todo or a plan's title. */
function matchesName(terms: readonly Term[], name: readonly string[], partCount: number): boolean {
  const found = terms.filter(({ text }) => name.includes(text))
  const missed = terms.filter(({ text }) => !name.includes(text) && !straddles(text, name))
  // Limit the weight of a missing word. In a small index it would otherwise outweigh several words that match.
  const most = Math.max(0, ...found.map(({ weight }) => weight))
  const lacking = missed.reduce((sum, { weight }) => sum + Math.min(weight, most), 0)
  const rare = countWords(found.filter((term) => isRare(term, RARE_SHARE * partCount)).map(({ text }) => text))
  const enough = missed.length > 0 ? NAMED.words : NAMED.wordsIfAll
  return rare >= enough && weightOf(found) >= NAMED.coverage * (weightOf(found) + lacking)
}

/** Returns the chat that `subject` clearly refers to. It reads only the index, so it misses a chat not yet indexed. */
export function findRelated(
  index: IndexReader,
  chains: StoredChains,
  subject: readonly string[],
  isOffered: (id: string) => boolean,
): Digest | undefined {
  const sought = weigh(index, { words: '', terms: subject.slice(0, MAX_TERMS) })
  const terms = sought.terms.filter(({ parts }) => parts > 0)
  const found = terms.length > 0 ? candidates(index, terms, { commands: false }, CANDIDATES) : []
  // Building a chat's `Work` is slow, so each loop over the ranking stops as early as it can.
  const ranking = rank(index, found, { ...sought, terms }, Date.now()).filter(
    ({ document }) => isOffered(document.id) && index.digest(document),
  )
  const works = new Map<Ranked, Work>()
  const workOf = (ranked: Ranked): Work =>
    works.get(ranked) ?? works.set(ranked, chains.workOf(ranked.document)!).get(ranked)!
  const isNamed = ({ title, todos, plan }: Work): boolean =>
    [title, ...todos, /^.*/.exec(plan?.text ?? '')![0]].some((name) =>
      matchesName(sought.terms, subjectOf(name), index.partCount),
    )
  // Prefer a chat that did real work. A quick question about that work would match the same words.
  const isReal = (ranked: Ranked): boolean => !isSideQuestion(workOf(ranked))
  const best = [ranking.find(isReal), ranking[0]].find((ranked) => ranked && isNamed(workOf(ranked)))
  if (!best) return undefined
  const firstChatOf = (ranked: Ranked): string => workOf(ranked).sessions.at(-1)!.id
  const isRival = (other: Ranked): boolean =>
    MIN_LEAD * other.score > best.score && firstChatOf(other) !== firstChatOf(best) && (isReal(other) || !isReal(best))
  return ranking.some(isRival) ? undefined : workOf(best).sessions[0]
}
