/** Looks for the work that a first prompt names: among recent sessions, and then among older ones that the store knows. */
import { findRelated } from '../search/related.ts'
import { sessionsLinkedTo, sessionsWithTicket } from '../store/sessions.ts'
import type { Work } from '../work/chain.ts'
import type { Digest } from '../work/digest-type.ts'
import { type FirstPrompt, hasSubject } from '../work/first-prompt.ts'
import { shortId } from '../work/ids.ts'
import { continuingClause } from '../work/looking-back.ts'
import { subjectOf } from '../work/subject.ts'
import { numberOf, ticketsIn } from '../work/tickets.ts'
import type { History } from './history.ts'
import { bestMatch, type Naming, sessionNamedById, workWithTicket } from './named.ts'
import { worksAmong } from './recent.ts'
import { optional, type PointerRequest } from './request.ts'
import { type Match, matchesOf } from './word-matches.ts'

const MAX_OLDER = 24
/** For reading recent logs whole, when their starts did not show what the prompt looks back to. */
const READ_MS = 800

export interface PromptFindings {
  named?: { id: string; by: Naming } | undefined
  /** Work that has words in common with the prompt. */
  matches: Match[]
}

function findAmong(prompt: FirstPrompt, works: readonly Work[]): PromptFindings {
  const matches = matchesOf(prompt, works)
  // A ticket that no session has is new work, unless another clause says what to continue.
  const clause = continuingClause(prompt.text)
  const isBeside = clause !== undefined && ticketsIn(clause).length === 0 && subjectOf(clause).length > 0
  const byTicket = { work: workWithTicket(prompt, works), by: 'ticket' as const }
  const byWords = prompt.tickets.length === 0 || isBeside ? bestMatch(matches) : undefined
  const best = byWords?.by ? byWords : byTicket
  return { named: best?.work && best.by && { id: best.work.id, by: best.by }, matches }
}

/** Those sessions, and the chats that went on with them, latest first. */
async function withSuccessors({ catalogue }: PointerRequest, history: History, ids: string[]): Promise<Digest[]> {
  const digests: Digest[] = []
  const queue = new Set(ids)
  for (const id of queue) {
    const entry = history.withId(id)
    const digest = entry && (await history.glanceAt(entry))
    if (!digest) continue
    if (digests.push(digest) === MAX_OLDER) break
    for (const next of catalogue.store.read((sql) => sessionsLinkedTo(sql, shortId(id))) ?? []) queue.add(next)
  }
  return digests.sort((a, b) => b.promptAt - a.promptAt)
}

async function findAmongOlder(
  request: PointerRequest,
  prompt: FirstPrompt,
  history: History,
  recent: readonly Digest[],
): Promise<PromptFindings> {
  const { catalogue, now } = request
  const ticketed = prompt.tickets.flatMap(
    (ticket) => catalogue.store.read((sql) => sessionsWithTicket(sql, [...history.cwds], numberOf(ticket))) ?? [],
  )
  const mayName = (id: string): boolean => history.withId(id) !== undefined && !history.isPassedOver(id)
  const { likely, clear } = findRelated(catalogue.store, [...history.cwds], prompt, mayName, now)
  const isOlder = (id: string): boolean => !recent.some((digest) => digest.id === id)
  // A prompt that does not look back reaches old work only by clearly concerning it.
  const candidates = [...ticketed, ...(prompt.looksBack ? likely() : clear ? [clear] : [])]
  const older = await withSuccessors(request, history, candidates.filter(isOlder))
  const works = worksAmong([...recent, ...older.filter(({ id }) => isOlder(id))], history)

  const found = findAmong(prompt, works)
  const workWith = (id: string | undefined): Work | undefined =>
    works.find(({ sessions }) => sessions.some((each) => each.id === id))
  // The index knows all that was said. If it prefers other work, what the digests show is in doubt.
  const { id = '', by } = found.named ?? {}
  const [preferred] = by === 'subject' && history.withId(id)?.row?.indexed ? likely() : []
  if (preferred && workWith(preferred)?.id !== id) found.named = undefined
  const concerned = prompt.tickets.length === 0 ? workWith(clear) : undefined
  found.named ??= concerned && { id: concerned.id, by: 'subject' }
  return found
}

export async function findByPrompt(
  request: PointerRequest,
  prompt: FirstPrompt,
  history: History,
  recent: Digest[],
): Promise<PromptFindings> {
  const id = sessionNamedById(
    prompt.text,
    history.entries.map(({ log }) => log.id),
  )
  if (id) return { named: { id, by: 'id' }, matches: [] }
  if (!hasSubject(prompt)) return { matches: [] }

  const found = await findAmongOlder(request, prompt, history, recent)
  const mayBeUnread = prompt.looksBack || prompt.tickets.length > 0
  if (found.named || !mayBeUnread || !recent.some(({ partial }) => partial)) return found
  await optional(request, 'recent sessions', READ_MS, async (signal) => {
    for (const [index, { id, partial }] of recent.entries()) {
      if (partial) recent[index] = (await history.digestOf(history.withId(id)!, signal)) ?? recent[index]!
    }
  })
  return findAmong(prompt, worksAmong(recent, history))
}
