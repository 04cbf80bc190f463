/** Finds the turns of earlier chats that match a first prompt. */
import type { IndexReader, StoredPart } from '../store/index-reader.ts'
import { hasConversation, type StoredDocument } from '../store/rows.ts'
import { termsOf } from '../text/terms.ts'
import { countWords } from '../work/subject.ts'
import type { Turn } from '../work/turns.ts'
import { candidates } from './candidates.ts'
import { scoreTurns, type Term, weigh, weightOf } from './score.ts'
import { storedTurns } from './stored-turns.ts'
const P = (k: string, d: number): number => (globalThis as any).P?.[k] ?? d

export interface MatchingTurn {
  sessionId: string
  turn: Turn
  score: number
  /** How many of the prompt's rare words the turn has. */
  rareWords: number
  coverage: number
}

function turnAt(index: IndexReader, { document, seq }: StoredPart, at: number): Turn | undefined {
  const parts = index.partsOf(document).filter(hasConversation)
  const start = parts.findLastIndex(
    (part) => part.seq <= seq && part.passages().some((each) => each.role === 'user' && !each.continues && each.at <= at),
  )
  const end = parts.findIndex(
    (part) => part.seq >= seq && part.passages().some((each) => each.role === 'user' && each.at > at),
  )
  return storedTurns(parts.slice(start, end < 0 ? undefined : end + 1)).findLast(({ prompt }) => prompt.at <= at)
}

export function findMatchingTurns(
  index: IndexReader,
  subject: readonly string[],
  chatsBack: (document: StoredDocument) => number | undefined,
): { terms: Term[]; turns: MatchingTurn[] } {
  const all = weigh(index, { words: '', terms: subject.slice(0, P('terms', 48)) }).terms
  const terms = all.filter(({ parts, prefix }) => parts > 0 && !prefix)
  const found = terms.length > 0 ? candidates(index, terms, { commands: false }, P('docs', 10), P('perDoc', 3)) : []
  const scored = found.flatMap((parts) => {
    const document = index.document(parts[0]!.document)
    const back = document.kind === 'session' ? chatsBack(document) : undefined
    if (back === undefined) return []
    const title = new Set(termsOf(document.title))
    return parts.filter(hasConversation).flatMap((part) =>
      scoreTurns(part, terms, title).map(({ at, score, matched }) => ({
        document,
        part,
        at,
        matched,
        score: score * (1 + P('prior', 2) / (1 + back)),
      })),
    )
  })
  const turns = new Map<number, MatchingTurn>()
  for (const { document, part, at, score, matched } of scored.sort((a, b) => b.score - a.score).slice(0, P('top', 6))) {
    const turn = turnAt(index, part, at)
    const rare = matched.filter(({ text, parts }) => text.length > 1 && parts <= Math.max(4, P('rare', 0.1) * index.partCount))
    const rareWords = countWords(rare.map(({ text }) => text))
    const coverage = countWords(matched.map(({ text }) => text)) / countWords(all.map(({ text }) => text))
    if (turn && !turns.has(turn.prompt.at)) turns.set(turn.prompt.at, { sessionId: document.id, turn, score, rareWords, coverage })
  }
  return { terms, turns: [...turns.values()] }
}
