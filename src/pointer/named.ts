/** Which piece of work a first prompt names, or clearly concerns. A wrong switch is worse than none, so every doubt is a no. */
import type { Work } from '../sessions/chain.ts'
import { idMatches } from '../sessions/ids.ts'
import { asksAnew, looksBack, OPENING_CHARS, returningClause } from '../sessions/prompt-kinds.ts'
import { among, countWords, overlap, subjectOf } from '../sessions/subject.ts'
import { isSameTicket, ticketsIn } from '../sessions/tickets.ts'

/** Of a prompt's words, the share that a piece of work must hold: with three words of its title named, and without. */
const SHARE_WITH_TITLE = 0.5
const SHARE = 0.7
/** A word is rare if at most this share of the other pieces of work have it. */
const RARE_SHARE = 0.15
/** How many rare words must match: fewer if the prompt looks back, or they are the title's. */
const RARE_WORDS = 3
const RARE_WORDS_IF_SIGNALLED = 2
/** How much better an older piece of work must match, to be taken before a later one. */
const LEAD = 1.4

const SESSION_ID = /(?<![\w-])(?:session-)?[0-9a-f]{8}[0-9a-f-]{0,28}(?!\w)/gi

export type Naming = 'id' | 'ticket' | 'title' | 'subject'

export interface Match {
  work: Work
  score: number
  /** Undefined if it only has words in common with the prompt. */
  by: Naming | undefined
  /** It has enough in common to be worth a mention. */
  isNear: boolean
}

export const sessionNamedById = (prompt: string, ids: readonly string[]): string | undefined =>
  (prompt.slice(0, OPENING_CHARS).match(SESSION_ID) ?? [])
    .map((typed) => ids.filter((id) => idMatches(id, typed)))
    .find((found) => found.length === 1)?.[0]

/** The latest work that is about a ticket of the prompt. One that only mentions it, or is an aside, comes second. */
export function workWithTicket(prompt: string, works: readonly Work[]): Work | undefined {
  for (const wanted of ticketsIn(prompt)) {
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

/** "Back to the parser" names "Write the YAML parser": most of its words are in that name, and enough to tell it by. */
function isPartOf(terms: readonly string[], name: readonly string[], rare: readonly string[]): boolean {
  const { words, share } = overlap(terms, (term) => name.includes(term))
  return share > 0.5 && (words >= 2 || overlap(terms, (term) => name.includes(term) && rare.includes(term)).words >= 1)
}

const isLatin = (term: string): boolean => /^[a-z]/.test(term)

/** Amid Chinese, a Latin word is the name of a thing. MySQL 连接超时 is not Redis 连接超时. */
const namesAnother = (
  subject: readonly string[],
  title: readonly string[],
  holds: (term: string) => boolean,
): boolean =>
  title.some((term) => /^[\u3400-\u9fff]/.test(term)) &&
  title.some(isLatin) &&
  !title.some((term) => isLatin(term) && subject.includes(term)) &&
  subject.some((term) => isLatin(term) && !holds(term))

/** Each piece of work that has words in common with the prompt, in the order given. */
export function matchesOf(prompt: string, works: readonly Work[]): Match[] {
  const subject = subjectOf(prompt)
  const isReturn = looksBack(prompt)
  const continued = subjectOf(returningClause(prompt) ?? '')
  const holders = works.map(({ sessions }) => among(sessions.map(({ topics }) => topics).join('')))
  const rare = subject.filter((term) => holders.filter((holds) => holds(term)).length <= 1 + RARE_SHARE * works.length)

  return works.flatMap((work, index): Match[] => {
    const held = overlap(subject, holders[index]!)
    if (held.words === 0) return []
    const title = work.titleTerms
    const ofTitle = overlap(title, (term) => subject.includes(term))
    const inTitle = overlap(subject, (term) => title.includes(term))
    const rareHeld = overlap(rare, holders[index]!).words
    const rareInTitle = overlap(rare, (term) => title.includes(term)).words

    const hasMostOfTitle = ofTitle.share > 0.5 && ofTitle.words >= 2
    const byTitle = isReturn
      ? hasMostOfTitle || [continued, subject].some((terms) => isPartOf(terms, title, rare))
      : hasMostOfTitle && held.share >= (ofTitle.words >= 3 ? SHARE_WITH_TITLE : SHARE)
    const isSpecific = rareHeld >= RARE_WORDS || (isReturn ? rareHeld : rareInTitle) >= RARE_WORDS_IF_SIGNALLED
    // A title often has other words than the user's own.
    const isContinued =
      overlap(continued, holders[index]!).share >= SHARE &&
      (isPartOf(continued, subjectOf(work.sessions.at(-1)!.opening), rare) ||
        overlap(continued, (term) => rare.includes(term) && holders[index]!(term)).words >= RARE_WORDS_IF_SIGNALLED)
    // "Style the sign-up page" is a sibling of "Style the login page": each has a word that the other lacks.
    const differs = hasMostOfTitle && ofTitle.share < 1 && held.share < 1 && countWords(subject) <= countWords(title)
    const isSibling = !isReturn && (differs || namesAnother(subject, title, holders[index]!))
    const by = byTitle ? 'title' : isContinued || (held.share >= SHARE && isSpecific) ? 'subject' : undefined
    return [
      {
        work,
        score: held.words + rareHeld + 2 * inTitle.words + rareInTitle,
        isNear: (inTitle.words >= 1 && held.words >= 2) || (isReturn && rareHeld >= 1),
        by: asksAnew(prompt) || isSibling ? undefined : by,
      },
    ]
  })
}

/** The latest that is named, unless an older one matches much better. A later one that matches nearly as well is a doubt. */
export function bestMatch(matches: readonly Match[]): Match | undefined {
  const top = Math.max(...matches.map(({ score }) => score))
  const close = matches.filter(({ score }) => LEAD * score >= top)
  const real = close.filter(({ work }) => !work.aside)
  const [first, ...others] = real.length > 0 ? real : close
  return first?.by ? first : others.find(({ by }) => by === 'title')
}
