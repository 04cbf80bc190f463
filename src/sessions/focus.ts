/** Finds what a first prompt is about: the matching turns of the chosen work, and of other chats. */
import type { Catalogue } from '../catalogue/catalogue.ts'
import { findMatchingTurns } from '../search/matching-turns.ts'
import type { Work } from '../work/account.ts'
import type { Focus } from '../work/quotation.ts'
import { countWords, subjectOf } from '../work/subject.ts'
import type { History } from './history.ts'
const P = (k: string, d: number): number => (globalThis as any).P?.[k] ?? d

export async function focusOf(
  catalogue: Catalogue,
  history: History,
  work: Work,
  prompt: string,
  signal: AbortSignal,
): Promise<Focus | undefined> {
  const subject = subjectOf(prompt)
  if (subject.length === 0) return undefined
  const ownChat = (id: string) => work.sessions.find((each) => each.id === id)
  const recent = history.latestAtHand(20).map(({ log }) => log.id)
  const read = await catalogue.indexReader([...history.workspaces, ...work.sessions].map(({ cwd }) => cwd), 'session')
  const found = read((index) =>
    findMatchingTurns(index, subject, ({ id }) => {
      const entry = history.withId(id)
      if (ownChat(id)) return 0
      if (!entry || !history.isOffered(entry)) return undefined
      return recent.includes(id) ? recent.indexOf(id) : Infinity
    }),
  )
  const matches: Focus['matches'] = []
  const certainty = Math.min(1, countWords(subject) / P('few', 4))
  for (const { sessionId, turn, score, rareWords, coverage } of found?.turns ?? []) {
    const own = ownChat(sessionId)
    const relevance = certainty * (score / found!.turns[0]!.score) ** P('pow', 2)
    if (!own && ((rareWords < P('floor', 1.5) && coverage < P('all', 1)) || coverage < P('cov', 0) || relevance < P('minRel', 0.2))) continue
    const chat = own ?? (await history.digestOf(history.withId(sessionId)!, signal))
    if (chat) matches.push({ chat, turn, relevance, isGood: rareWords >= 2 && coverage >= 0.5 })
  }
  return found && { terms: found.terms, matches }
}
