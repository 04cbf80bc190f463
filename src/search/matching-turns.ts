/** Finds the turns of earlier chats that match a first prompt. */
import type { IndexReader } from '../store/index-reader.ts'
import { hasConversation } from '../store/rows.ts'
import { bytes } from '../text/budget.ts'
import { termsOf } from '../text/terms.ts'
import { countWords, subjectOf } from '../work/subject.ts'
import { answerOf, isRequest, isSameTurn, type Turn } from '../work/turns.ts'
import { candidates } from './candidates.ts'
import { MAX_TERMS } from './query.ts'
import { isRare, scoreTurns, type Term, weigh } from './score.ts'
import { storedTurnAfter, storedTurnWith } from './stored-turns.ts'

const [MAX_CHATS, MAX_TURNS] = [10, 10]
/**
 * A short prompt such as "still broken" names no subject, but its answer may correct the previous answer. So if such a
 * turn follows one of the best turns, it gets the same score, unless its answer is very short too.
 */
const FOLLOW_UP = { afterBestTurns: 3, mostWords: 2, leastAnswerBytes: 40 }
/** A word is rare if it occurs in at most this share of all parts. */
const RARE_SHARE = 0.2

export interface ScoredTurn {
  sessionId: string
  turn: Turn
  score: number
  /** How many of the prompt's rare words the turn has. */
  rareWords: number
  /** The share of all the prompt's words that the turn has. */
  coverage: number
}

const isFollowUp = (turn: Turn): boolean =>
  isRequest(turn) &&
  countWords(subjectOf(turn.prompt.text)) <= FOLLOW_UP.mostWords &&
  bytes(answerOf(turn) ?? '') >= FOLLOW_UP.leastAnswerBytes

const wordsIn = (terms: readonly Term[]): number => countWords(terms.map(({ text }) => text))

/**
 * Returns the best turns, best first, and the terms of `subject` that occur in the index. `chatsBack` returns how many
 * chats are newer than a chat (recent chats score higher), or undefined if that chat must not be used.
 */
export function findMatchingTurns(
  index: IndexReader,
  subject: readonly string[],
  chatsBack: (sessionId: string) => number | undefined,
): { terms: Term[]; turns: ScoredTurn[] } {
  const sought = weigh(index, { words: '', terms: subject.slice(0, MAX_TERMS) }).terms
  const terms = sought.filter(({ parts, prefix }) => parts > 0 && !prefix)
  const found = terms.length > 0 ? candidates(index, terms, { commands: false }, MAX_CHATS) : []
  const scored = found.flatMap((parts) => {
    const { id, title } = index.document(parts[0]!.document)
    const back = chatsBack(id)
    if (back === undefined) return []
    const recency = 1 + 2 / (1 + back)
    return parts
      .filter(hasConversation)
      .flatMap((part) =>
        scoreTurns(part, terms, termsOf(title)).map((each) => ({ ...each, id, part, score: recency * each.score })),
      )
  })

  const turns: ScoredTurn[] = []
  // A turn is found twice if it lies in two parts, or if a fork has a copy of it.
  const isNew = (turn: Turn): boolean => !turns.some((each) => isSameTurn(each.turn, turn))
  for (const { id, part, place, score, matched } of scored.sort((a, b) => b.score - a.score).slice(0, MAX_TURNS)) {
    const parts = index.partsOf(part.document)
    const turn = storedTurnWith(parts, part, place)
    if (!turn || !isNew(turn)) continue
    const rareWords = wordsIn(matched.filter((term) => isRare(term, RARE_SHARE * index.partCount)))
    const match = { sessionId: id, turn, score, rareWords, coverage: wordsIn(matched) / wordsIn(sought) }
    const next = turns.length < FOLLOW_UP.afterBestTurns ? storedTurnAfter(parts, turn) : undefined
    turns.push(match)
    if (next && isFollowUp(next) && isNew(next)) turns.push({ ...match, turn: next })
  }
  return { terms, turns }
}
