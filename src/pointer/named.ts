/** Which piece of work a first prompt names, or clearly concerns. A wrong switch is worse than none, so every doubt is a no. */
import type { Work } from '../work/chain.ts'
import type { FirstPrompt } from '../work/first-prompt.ts'
import { idMatches } from '../work/ids.ts'
import { OPENING_CHARS } from '../work/prompt-kinds.ts'
import { isSameTicket, ticketsIn } from '../work/tickets.ts'
import type { Match } from './word-matches.ts'

/** How much better an older piece of work must match, to be taken before a later one. */
const LEAD = 1.4

const SESSION_ID = /(?<![\w-])(?:session-)?[0-9a-f]{8}[0-9a-f-]{0,28}(?!\w)/gi

export type Naming = 'id' | 'ticket' | NonNullable<Match['by']>

export const sessionNamedById = (prompt: string, ids: readonly string[]): string | undefined =>
  (prompt.slice(0, OPENING_CHARS).match(SESSION_ID) ?? [])
    .map((typed) => ids.filter((id) => idMatches(id, typed)))
    .find((found) => found.length === 1)?.[0]

/** The latest work that is about a ticket of the prompt. One that only mentions it, or is an aside, comes second. */
export function workWithTicket(prompt: FirstPrompt, works: readonly Work[]): Work | undefined {
  for (const wanted of prompt.tickets) {
    const has = (tickets: readonly string[]): boolean => tickets.some((ticket) => isSameTicket(ticket, wanted))
    const all = works.filter(({ sessions }) => sessions.some(({ tickets }) => has(tickets)))
    const isAbout = ({ sessions, aside }: Work): boolean =>
      !aside &&
      sessions.some(({ title, opening, tickets }) =>
        has([...ticketsIn(title), ...ticketsIn(opening), ...tickets.slice(0, 1)]),
      )
    const work = all.find(isAbout) ?? all.find(({ aside }) => !aside) ?? all[0]
    if (work) return work
  }
  return undefined
}

/** The latest that is named, unless an older one matches much better. A later one that matches nearly as well is a doubt. */
export function bestMatch(matches: readonly Match[]): Match | undefined {
  const top = Math.max(...matches.map(({ score }) => score))
  const close = matches.filter(({ score }) => LEAD * score >= top)
  const real = close.filter(({ work }) => !work.aside)
  const [first, ...others] = real.length > 0 ? real : close
  return first?.by ? first : others.find(({ by }) => by === 'title')
}
