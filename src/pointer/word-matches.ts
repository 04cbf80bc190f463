/** How far a first prompt's words are those of each piece of work. */
import type { Work } from '../work/chain.ts'
import type { FirstPrompt } from '../work/first-prompt.ts'
import { returningClause } from '../work/looking-back.ts'
import {
  among,
  countWords,
  hasEnoughRareWords,
  isChinese,
  overlap,
  RARE_WORDS_IF_SIGNALLED,
  subjectOf,
} from '../work/subject.ts'

/** Of a prompt's words, the share that a piece of work must hold: with three words of its title named, without, and to be mentioned. */
const SHARE_WITH_TITLE = 0.5
const SHARE = 0.7
const SHARE_IF_NEAR = 0.4
/** A word is rare if at most this share of the other pieces of work have it. */
const RARE_SHARE = 0.15
/** Asks for the same in another place. */
const LIKEWISE = /也|同样|类似|参[考照]/

export interface Match {
  work: Work
  score: number
  /** Undefined if it only has words in common with the prompt. */
  by: 'title' | 'subject' | undefined
  /** It has enough in common to be worth a mention. */
  isNear: boolean
}

type Terms = readonly string[]
type Holds = (term: string) => boolean

interface Asked {
  subject: Terms
  /** Of the clause that says which earlier work is meant. */
  continued: Terms
  /** Those of `subject` that few pieces of work have. */
  rare: Terms
  isReturn: boolean
  isLikewise: boolean
}

const isIn =
  (...lists: Terms[]): Holds =>
  (term) =>
    lists.every((list) => list.includes(term))

/** Amid Chinese, a Latin word is the name of a thing. */
const namesIn = (terms: Terms): Terms => (terms.some(isChinese) ? terms.filter((term) => /^[a-z]/.test(term)) : [])

/** "Back to the parser" names "Write the YAML parser": most of its words are in that name, and enough to tell it by. */
function isPartOf(terms: Terms, name: Terms, rare: Terms): boolean {
  const { words, share } = overlap(terms, isIn(name))
  return share > 0.5 && (words >= 2 || overlap(terms, isIn(name, rare)).words >= 1)
}

function hasMostOf(title: Terms, subject: Terms): boolean {
  const { words, share } = overlap(title, isIn(subject))
  return share > 0.5 && words >= 2
}

function namesTitle({ subject, continued, rare, isReturn, isLikewise }: Asked, title: Terms, holds: Holds): boolean {
  const hasName = namesIn(title).some(isIn(namesIn(subject), rare))
  if (hasName && !isLikewise && overlap(rare, isIn(title)).words >= RARE_WORDS_IF_SIGNALLED) return true
  if (isReturn) return hasMostOf(title, subject) || [continued, subject].some((terms) => isPartOf(terms, title, rare))
  const needed = overlap(title, isIn(subject)).words >= 3 ? SHARE_WITH_TITLE : SHARE
  return hasMostOf(title, subject) && overlap(subject, holds).share >= needed
}

/** A title often has other words than the user's own. */
function concerns(
  { subject, continued, rare, isReturn, isLikewise }: Asked,
  { titleTerms, sessions }: Work,
  holds: Holds,
): boolean {
  const rareHeld = overlap(rare, holds).words
  const signalled = isReturn ? rareHeld : overlap(rare, isIn(titleTerms)).words
  if (overlap(subject, holds).share >= SHARE && hasEnoughRareWords(rareHeld, signalled)) return true
  const pointsAtTitle = !isLikewise && overlap(continued, isIn(rare, titleTerms)).words >= 1
  if (pointsAtTitle && rareHeld >= RARE_WORDS_IF_SIGNALLED) return true
  return (
    overlap(continued, holds).share >= SHARE &&
    (isPartOf(continued, subjectOf(sessions.at(-1)!.opening), rare) ||
      overlap(continued, (term) => rare.includes(term) && holds(term)).words >= RARE_WORDS_IF_SIGNALLED)
  )
}

/** "Style the sign-up page" beside "Style the login page", or MySQL 超时 beside Redis 超时: each has a word that the other lacks. */
function isSibling({ subject, isReturn }: Asked, title: Terms, holds: Holds): boolean {
  if (isReturn) return false
  const names = namesIn(title)
  if (names.length > 0 && !names.some(isIn(subject)) && !namesIn(subject).every(holds)) return true
  const differs = overlap(title, isIn(subject)).share < 1 && overlap(subject, holds).share < 1
  return hasMostOf(title, subject) && differs && countWords(subject) <= countWords(title)
}

/** Each piece of work that has words in common with the prompt, in the order given. */
export function matchesOf({ text, subject, looksBack, asksAnew }: FirstPrompt, works: readonly Work[]): Match[] {
  const holders = works.map(({ sessions }) => among(sessions.map(({ topics }) => topics).join('')))
  const rare = subject.filter((term) => holders.filter((holds) => holds(term)).length <= 1 + RARE_SHARE * works.length)
  const continued = subjectOf(returningClause(text) ?? '')
  const asked = { subject, continued, rare, isReturn: looksBack, isLikewise: LIKEWISE.test(text) }

  return works.flatMap((work, index): Match[] => {
    const [holds, title] = [holders[index]!, work.titleTerms]
    const held = overlap(subject, holds)
    if (held.words === 0) return []
    const [inTitle, rareHeld] = [overlap(subject, isIn(title)).words, overlap(rare, holds).words]
    const by = namesTitle(asked, title, holds) ? 'title' : concerns(asked, work, holds) ? 'subject' : undefined
    const isHinted = rareHeld >= 1 && held.share >= SHARE_IF_NEAR && (looksBack || rareHeld >= RARE_WORDS_IF_SIGNALLED)
    return [
      {
        work,
        score: held.words + rareHeld + 2 * inTitle + overlap(rare, isIn(title)).words,
        isNear: (inTitle >= 1 && held.words >= 2) || isHinted || namesIn(subject).filter(holds).some(isIn(rare)),
        by: asksAnew || isSibling(asked, title, holds) ? undefined : by,
      },
    ]
  })
}
