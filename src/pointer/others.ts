/** Picks the other chats that a pointer lists, in case we chose the wrong chat. */
import { DAY } from '../text/time.ts'
import type { Work } from '../work/account.ts'
import { isSideQuestion } from '../work/side-questions.ts'
import type { Digest } from '../work/digest.ts'
import type { Choice } from './choose.ts'

/** How far back a chat is still recent. We measure from the latest session, so a holiday does not empty the list. */
const RECENT_MS = 14 * DAY

export interface Others {
  works: Work[]
  /** True if the first of `works` is later than the chosen chat. */
  passedOver: boolean
}

export function othersOf(
  { work, nameable: history, latest, recent, near }: Choice,
  matching: readonly Digest[],
): Others {
  const works = (digests: readonly Digest[]): Work[] => digests.map((digest) => history.workAtHand(digest))
  const isListed = ({ id }: Digest): boolean => history.offers(id) && !history.withId(id)!.unconfirmed
  const lately = works(recent.filter((each) => isListed(each) && each.activeAt > (latest?.promptAt ?? 0) - RECENT_MS))
  const later = works(latest && latest.promptAt >= work.promptAt ? [latest] : [])
  const ranked = [
    ...later,
    ...works([...near, ...matching].filter(isListed)),
    ...lately.filter((each) => !isSideQuestion(each) && !history.isRepeatingTask(each)),
    ...lately,
  ]
  // A chain is listed only once, as its latest chat. A repeating task is also listed only once.
  const named = [work]
  for (const each of ranked) {
    const isSame = (other: Work): boolean =>
      each.sessions.some(({ id }) => id === other.id) ||
      other.sessions.some(({ id }) => id === each.id) ||
      (each.repeatKey !== undefined && other.repeatKey === each.repeatKey)
    if (!named.some(isSame)) named.push(each)
  }
  return { works: named.slice(1), passedOver: later.includes(named[1]!) }
}
