/** Finds the earlier turns that match a new chat's first prompt, in the chosen chain of chats and in other chats. */
import type { Catalogue } from '../catalogue/catalogue.ts'
import { StoredChains } from '../search/chains.ts'
import { findMatchingTurns, type ScoredTurn } from '../search/matching-turns.ts'
import { withoutForkParents, type Work } from '../work/account.ts'
import type { Digest } from '../work/digest.ts'
import type { Focus, MatchedTurn } from '../work/quotation.ts'
import { countWords, subjectOf } from '../work/subject.ts'
import { isSameTurn, type Turn, turnsOf } from '../work/turns.ts'
import type { History } from './history.ts'

/** Only this many of the latest chats get a higher score for being recent. */
const RECENT_CHATS = 20
/** A prompt with fewer words than this may match a turn by chance, so its matches get a lower relevance. */
const ENOUGH_WORDS = 2

/** The score cannot tell how good a match is, because every score is low in a small history. So we count words. */
function strengthOf({ rareWords, coverage }: ScoredTurn): MatchedTurn['strength'] {
  if (rareWords >= 2 && coverage >= 0.5) return 'strong'
  return rareWords >= 1.5 || coverage === 1 ? 'fair' : 'weak'
}

/**
 * Adds how the turn ended, which only the digest records. The digest has answers only for recent turns, so an older
 * turn keeps the answers that it has from the index.
 */
function withEnding(stored: Turn, chat: Digest): Turn {
  const known = turnsOf(chat.entries).find((turn) => isSameTurn(turn, stored))
  return known?.answers[0] ? known : { ...stored, end: known?.end }
}

/** Reads only the index, so it does not find a turn that is not indexed yet. */
export async function focusOf(
  catalogue: Catalogue,
  history: History,
  work: Work,
  prompt: string,
  signal: AbortSignal,
): Promise<Focus | undefined> {
  const subject = subjectOf(prompt)
  if (subject.length === 0) return undefined
  const ownChats = new Map(withoutForkParents(work.sessions).map((chat) => [chat.id, chat]))
  const recent = history.latestAtHand(RECENT_CHATS).map(({ log }) => log.id)
  const chatsBack = (id: string): number | undefined => {
    if (ownChats.has(id)) return 0
    return history.offers(id) ? (recent.includes(id) ? recent.indexOf(id) : Infinity) : undefined
  }
  const cwds = [...history.workspaces, ...work.sessions].map(({ cwd }) => cwd)
  const read = await catalogue.indexReader(cwds, 'session')
  const found = read((index) => findMatchingTurns(index, subject, chatsBack))
  if (!found) return undefined

  const certainty = Math.min(1, countWords(subject) / ENOUGH_WORDS)
  const matches: MatchedTurn[] = []
  for (const each of found.turns) {
    // The index may be behind the log. Reading the digest makes sure that the chat may still be shown.
    const chat = ownChats.get(each.sessionId) ?? (await history.digestOf(history.withId(each.sessionId)!, signal))
    const relevance = (certainty * each.score) / found.turns[0]!.score
    if (chat) matches.push({ chat, turn: withEnding(each.turn, chat), relevance, strength: strengthOf(each) })
  }
  const quotable = matches.filter(({ chat, strength }) => strength !== 'weak' && !ownChats.has(chat.id))
  if (quotable.length > 0)
    read((index) => {
      const chains = new StoredChains(index)
      for (const [chat, own] of Map.groupBy(quotable, (match) => match.chat)) {
        const successor = chains.lastSuccessor(chat, (id) => chatsBack(id) !== undefined)
        for (const match of own) match.successor = successor
      }
    })
  return { terms: found.terms, matches }
}
