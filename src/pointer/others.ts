/** The other pieces of work that a pointer names, in case it chose wrongly. */
import { DAY } from '../text/time.ts'
import { type Work, workOf } from '../work/chain.ts'
import type { Choice } from './choose.ts'
import { worksAmong } from './recent.ts'

const MAX_OTHERS = 2
/** Before the latest session, so that a holiday does not empty the list. */
const RECENT_MS = 14 * DAY

export interface Others {
  works: Work[]
  /** The first is a session later than the chosen one. */
  passedOver: boolean
}

export function othersOf({ work, history, latest, recent, matches }: Choice): Others {
  const has = ({ sessions }: Work, id: string): boolean => sessions.some((session) => session.id === id)
  const works = worksAmong(recent, history)
  const isLater = latest !== undefined && latest.promptAt >= work.promptAt && !has(work, latest.id)
  const later = isLater ? [works.find(({ id }) => id === latest.id) ?? workOf([latest])] : []

  const isOther = ({ id, sessions }: Work): boolean =>
    !history.withId(id)?.unconfirmed && !sessions.some((session) => has(work, session.id))
  const hint = matches.filter((match) => match.isNear && isOther(match.work)).sort((a, b) => b.score - a.score)
  const lately = works.filter((each) => isOther(each) && each.activeAt > (latest?.promptAt ?? 0) - RECENT_MS)
  const ranked = [
    ...later,
    ...hint.slice(0, 1).map((match) => match.work),
    ...lately.filter(({ aside }) => !aside),
    ...lately.filter(({ aside }) => aside === 'question'),
  ]
  const distinct = ranked.filter(({ id }, index) => ranked.findIndex((other) => other.id === id) === index)
  return { works: distinct.slice(0, MAX_OTHERS), passedOver: isLater }
}
