/** A chat that took up its pointer is part of the same work as the session that the pointer named. */
import type { Excerpt } from '../text/excerpt.ts'
import type { Digest, Link, PointedTo } from './digest-type.ts'
import type { KeyMessages } from './key-messages.ts'
import { asksAnew, continuingClause } from './looking-back.ts'
import { changesSubject, isCorrection, kindOf, namesOnlyAStep, onlyComplains } from './prompt-kinds.ts'
import { among, overlap, subjectOf } from './subject.ts'
import { isSameTicket, ticketsIn } from './tickets.ts'

export const MAX_CHAIN = 100

const namesNoWork = (text: string): boolean => kindOf(text) === 'assent' || namesOnlyAStep(text) || onlyComplains(text)

/** Once the model has changed something, a correction is more likely one within the work. */
function turnsPointerDown({ opening, firstRequest }: KeyMessages): boolean {
  const text = firstRequest?.text ?? ''
  return changesSubject(text) || (isCorrection(text) && opening?.effect !== 'changed files')
}

/** What a chat's first prompts say of the session that its pointer named. Undefined if it is plainly other work. */
export function linkOf(pointedTo: PointedTo | undefined, opening: string, keys: KeyMessages): Link | undefined {
  if (!pointedTo || turnsPointerDown(keys)) return undefined
  const { shortId, picked } = pointedTo
  if (picked || namesNoWork(opening)) return { shortId, tickets: [], subject: [] }
  const [tickets, clause] = [ticketsIn(opening), continuingClause(opening)]
  const looksBack =
    kindOf(opening) === 'request' && (tickets.length > 0 || (clause !== undefined && !asksAnew(opening)))
  return looksBack ? { shortId, tickets, subject: clause && !namesNoWork(clause) ? subjectOf(clause) : [] } : undefined
}

/** "Continue the billing work" goes on with the session that the pointer named only if that was about billing. */
export function takesUp({ tickets, subject }: Link, earlier: Digest): boolean {
  if (tickets.length > 0) return tickets.some((one) => earlier.tickets.some((other) => isSameTicket(one, other)))
  return subject.length === 0 || overlap(subject, among(earlier.topics)).share >= 0.5
}

/** A chain, or one session, as a pointer tells of it. */
export interface Work extends Digest {
  /** Latest first. The digest's own fields are of the latest, but for what it inherits. */
  sessions: readonly Digest[]
  /** The chain's first request, unless that is also its last. */
  origin?: Excerpt | undefined
  /** The latest summary of an earlier session in the chain. */
  inheritedSummary?: Digest['summary']
}

export function workOf(sessions: readonly Digest[]): Work {
  const [latest, ...earlier] = sessions as [Digest, ...Digest[]]
  if (earlier.length === 0) return { ...latest, sessions }
  const asking = sessions.filter(({ requestAt }) => requestAt !== undefined)
  const [asker = latest, first] = [asking[0], asking.at(-1)]
  const answerer = sessions.find(({ answer, requestBefore }) => answer.keys.length > 0 || requestBefore) ?? latest
  const named = sessions.find(({ hasEmptyTitle }) => !hasEmptyTitle) ?? latest
  return {
    ...latest,
    sessions,
    title: named.title,
    titleTerms: named.titleTerms,
    request: asker.request,
    requestBefore: asker.requestBefore,
    answerBefore: answerer === asker ? asker.answerBefore : undefined,
    requestAt: asker.requestAt,
    origin: first?.firstTask ?? (first === asker ? undefined : first?.request),
    answer: answerer.answer,
    laterPrompt: latest.laterPrompt ?? (answerer === latest || asker === latest ? undefined : latest.opening),
    answered: answerer === asker ? answerer.answered : sessions.indexOf(answerer) < sessions.indexOf(asker),
    // Of a log that was read in part, the middle may hold a list of its own.
    todos: (sessions.find(({ wroteTodos, partial }) => wroteTodos || partial) ?? latest).todos,
    inheritedSummary: earlier.find(({ summary }) => summary)?.summary,
    aside: undefined,
  }
}
