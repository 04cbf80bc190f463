/**
 * Links chats into chains. Chat B joins chat A's chain if B is a fork of A, or if B read A and then edited files. B
 * also joins if the pointer that B received named A, and B continued A's task.
 */
import { posix } from 'node:path'
import { pathsOf } from './account.ts'
import type { Digest } from './digest.ts'
import { todoKey, tookUp } from './done.ts'
import { shortId } from './ids.ts'
import { countNewWords, countWords, knownTermsOf, subjectOf } from './subject.ts'
import { isSameTicket, ticketsIn } from './tickets.ts'
import { type Entry, hasRole } from './transcript.ts'
import { isEdit, type Turn, turnsOf } from './turns.ts'
import { isGreeting, withoutAssent } from './word-lists.ts'

export const MAX_CHAIN = 100
/** A new chat is compared with at most this many of the latest chats in a chain. */
const COMPARED_CHATS = 3
/** A prompt may start a new task if at least this many of its words do not occur in the earlier chats. */
const TASK_WORDS = 3
const SHORT_PROMPT_CHARS = 200
/** A text is on the same subject as the earlier chats if at least this share of its words occur in them. */
const SAME_SUBJECT_SHARE = 0.5
/** Almost any task may change these files. So two chats are not linked just because both changed one of them. */
const COMMON_FILE =
  /(?:^|\/)(?:(?:readme|changelog|agents|claude|handoff|requirements)(?:[^/]*\.(?:md|txt|rst))?|package\.json|pom\.xml|build\.gradle\S*|(?:cargo|pyproject)\.toml|go\.(?:mod|sum)|\.gitignore|\.env\S*)$|\.lockb?$|-lock\.(?:json|yaml)$/i

/**
 * True if at least half of the files that `later` changed are files of the chats in `work`. Those are the files that
 * they edited. A chat that wrote only Markdown, or nothing, may be a review, so files named in its answers count too.
 */
function changedItsFiles(later: Digest, work: readonly Digest[]): boolean {
  const changed = pathsOf([later], 'file').filter((path) => !COMMON_FILE.test(path))
  const isNote = (entry: Entry): boolean => entry.role === 'file' && /\.md$/i.test(entry.text)
  const reviews = work.filter(({ entries }) => entries.filter(isEdit).every(isNote))
  const answers = reviews.flatMap(({ entries }) => entries.filter(hasRole('assistant')))
  const own = pathsOf(work, 'file')
  // Match whole names only: `domain.ts` does not mention `main.ts`, and `config.json` does not mention `config.js`.
  const isNamed = (name: string): boolean =>
    /\.\w+$/.test(name) && answers.some(({ text }) => /(?<![\w.-])\0(?!\w)/.test(text.replaceAll(name, '\0')))
  const isOwn = (path: string): boolean => own.includes(path) || isNamed(posix.basename(path))
  return changed.length > 0 && changed.filter(isOwn).length >= changed.length / 2
}

const openTodosOf = ({ entries }: Digest): string[] => entries.findLast(hasRole('todos'))?.open ?? []

/** True if the chat's own todo list continues a todo that a chat in `work` had left open. */
function tookUpTodo({ cwd, lists }: Digest, work: readonly Digest[]): boolean {
  const earlier = work.flatMap((each) => each.lists)
  return work.flatMap(openTodosOf).some((todo) => tookUp(todoKey(cwd, todo), lists, earlier))
}

const didItsWork = (later: Digest, work: readonly Digest[]): boolean =>
  work.some(({ id }) => later.recalled.includes(shortId(id))) || changedItsFiles(later, work) || tookUpTodo(later, work)

/** True if the first prompt of `later`, and the model's response, show that it continues the chats in `work`. */
function wentOnWith(later: Digest, work: readonly Digest[]): boolean {
  const [opening, next] = turnsOf(later.entries).filter(({ prompt, calls }) => calls[0] || !isGreeting(prompt.text))
  const isKnownTerm = knownTermsOf(work)
  const isKnown = (ticket: string): boolean =>
    work.some(({ tickets }) => tickets.some((each) => isSameTicket(each, ticket)))
  if (!opening || !ticketsIn(opening.prompt.text).every(isKnown)) return false
  const newWords = ({ prompt }: Turn): number => countNewWords(subjectOf(withoutAssent(prompt.text)), isKnownTerm)
  const isSameSubject = (text = ''): boolean => {
    const terms = subjectOf(text)
    return terms.length >= TASK_WORDS && terms.filter(isKnownTerm).length >= SAME_SUBJECT_SHARE * terms.length
  }
  const { prompt, answers, calls, edit } = opening
  const own = prompt.text.length > SHORT_PROMPT_CHARS ? Infinity : newWords(opening)
  // Several chats together contain so many words that even a prompt about a new task would seem to match them.
  if (own >= TASK_WORDS) return work.length === 1 && isSameSubject(prompt.text) && isSameSubject(answers.at(-1)?.text)
  // The model answered the first prompt without any tool call, and the user then asked for something else.
  if (!calls[0] && next && newWords(next) >= Math.max(TASK_WORDS, countWords(subjectOf(next.prompt.text)) / 2))
    return false
  // A prompt with one new word, such as 做退款功能 (add refunds), may be a new task if it led to edits of other files.
  if (own < 1 || (own === 1 && calls[0] && answers[0] && !edit)) return true
  return isSameSubject(answers.at(-1)?.text)
}

/** The short ids of the chats that this one may continue. */
export const candidatesOf = ({ forkedFrom = [], pointedTo, recalled }: Digest): string[] => [
  ...new Set([...forkedFrom.map(shortId), ...(pointedTo ? [pointedTo.shortId] : []), ...recalled]),
]

/**
 * A generator that yields the short id of each session that it needs. Its caller passes that session's digest to
 * `next`. So synchronous and asynchronous callers can share the same code.
 */
type Walk<Result> = Generator<string, Result, Digest | undefined>

/**
 * Finds the chat that `later` continues. The best evidence is the user's choice (a fork, or a chat that they picked).
 * Next comes what the model read and changed, and last the words of the prompt and the answer.
 */
function* sessionBefore(later: Digest, compared = COMPARED_CHATS): Walk<Digest | undefined> {
  const { forkedFrom = [], pointedTo, recalled, cwd, createdAt } = later
  for (const id of forkedFrom) {
    const parent = yield shortId(id)
    if (parent) return parent
  }
  const pointed: Digest[] = []
  for (let earlier = pointedTo && (yield pointedTo.shortId); earlier;) {
    pointed.push(earlier)
    if (pointedTo!.picked || didItsWork(later, pointed)) return pointed[0]
    if (recalled.length === 0 && wentOnWith(later, pointed)) return pointed[0]
    earlier = pointed.length < compared ? yield* sessionBefore(earlier, 1) : undefined
  }
  for (const id of recalled) {
    const read = yield id
    // A chat of another workspace is left out, because a pointer may not be allowed to quote it.
    if (read?.cwd === cwd && read.createdAt < createdAt) return read
  }
  return recalled.length > 0 && pointed[0] && wentOnWith(later, pointed) ? pointed[0] : undefined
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
