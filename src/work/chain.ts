/** Links chats into chains. If chat B's pointer named chat A, and B continued A's task, then B joins A's chain. */
import { pathsOf } from './account.ts'
import type { Digest } from './digest.ts'
import { isSameTicket, ticketsIn } from './tickets.ts'
import { type Turn, turnsOf } from './turns.ts'
import { isGreeting, withoutAssent } from './word-lists.ts'
import { countNewWords, countWords, knownTermsOf, subjectOf } from './subject.ts'

export const MAX_CHAIN = 100
/** A new chat is compared with at most this many of the latest chats in a chain. */
const COMPARED_CHATS = 3
/** A prompt starts a new task if at least this many of its words do not occur in the earlier chats. */
const TASK_WORDS = 3
const SHORT_PROMPT_CHARS = 200
/** An answer is on the same subject as the earlier chats if at least this share of its words occur in them. */
const SAME_SUBJECT_SHARE = 0.5
/** Almost any task may change these files. So two chats are not linked just because both changed one of them. */
const COMMON_FILE = /(?:^|\/)(?:readme|changelog|agents|claude|handoff|package|requirements|\.gitignore)[^/]*$|lock\b/i

function changedItsFiles(later: Digest, work: readonly Digest[]): boolean {
  const changed = pathsOf([later], 'file').filter((path) => !COMMON_FILE.test(path))
  const own = pathsOf(work, 'file')
  return changed.length > 0 && changed.filter((path) => own.includes(path)).length >= changed.length / 2
}

/** True if the first prompt of `later`, and the model's response, show that it continues the chats in `work`. */
function wentOnWith(later: Digest, work: readonly Digest[]): boolean {
  const [opening, next] = turnsOf(later.entries).filter(({ prompt, calls }) => calls[0] || !isGreeting(prompt.text))
  if (!opening || opening.prompt.text.length > SHORT_PROMPT_CHARS) return false
  const isKnownTerm = knownTermsOf(work)
  const newWords = ({ prompt }: Turn): number => countNewWords(subjectOf(withoutAssent(prompt.text)), isKnownTerm)
  const isKnown = (ticket: string): boolean =>
    work.some(({ tickets }) => tickets.some((each) => isSameTicket(each, ticket)))
  const [own, usedTools] = [newWords(opening), opening.calls.length > 0]
  if (own >= TASK_WORDS || !ticketsIn(opening.prompt.text).every(isKnown)) return false
  // The model only talked, and the user then asked for something else.
  if (!usedTools && next && newWords(next) >= Math.max(TASK_WORDS, countWords(subjectOf(next.prompt.text)) / 2))
    return false
  // A prompt with one new word, such as 做退款功能, is a new task if it led to changes in other files.
  if (own < 1 || (own === 1 && usedTools && !opening.edit)) return true
  const answer = subjectOf(opening.answers.at(-1)?.text ?? '')
  return answer.length >= TASK_WORDS && answer.filter(isKnownTerm).length >= SAME_SUBJECT_SHARE * answer.length
}

const joins = (later: Digest, work: readonly Digest[]): boolean =>
  later.pointedTo!.picked || changedItsFiles(later, work) || wentOnWith(later, work)

/**
 * A generator that yields the short id of each session that it needs. Its caller passes that session's digest to
 * `next`. So synchronous and asynchronous callers can share the same code.
 */
type Walk<Result> = Generator<string, Result, Digest | undefined>

function* sessionBefore(later: Digest, compared = COMPARED_CHATS): Walk<Digest | undefined> {
  const work: Digest[] = []
  for (let earlier = later.pointedTo && (yield later.pointedTo.shortId); earlier;) {
    work.push(earlier)
    if (joins(later, work)) return work[0]
    earlier = work.length < compared ? yield* sessionBefore(earlier, 1) : undefined
  }
  return undefined
}

function* walk(latest: Digest, maxLength = MAX_CHAIN): Walk<Digest[]> {
  const chain = [latest]
  while (chain.length < maxLength) {
    const earlier = yield* sessionBefore(chain.at(-1)!)
    if (!earlier || chain.some(({ id }) => id === earlier.id)) break
    chain.push(earlier)
  }
  return chain
}

/** Returns the session and the earlier sessions that it continues, latest first. */
export function chainOf(latest: Digest, find: (shortId: string) => Digest | undefined, maxLength?: number): Digest[] {
  const steps = walk(latest, maxLength)
  for (let step = steps.next(); ; step = steps.next(find(step.value))) if (step.done) return step.value
}

export async function readChainOf(
  latest: Digest,
  find: (shortId: string) => Promise<Digest | undefined>,
): Promise<Digest[]> {
  const steps = walk(latest)
  for (let step = steps.next(); ; step = steps.next(await find(step.value))) if (step.done) return step.value
}
