/** Finds the earlier chat that a first prompt names: by a session id, by a ticket number, or by its subject. */
import { type Catalogue, isIndexed } from '../catalogue/catalogue.ts'
import { Backfill } from '../indexing/backfill.ts'
import { SMALL_BATCH_BYTES } from '../indexing/batch.ts'
import { isSmall } from '../logs/read.ts'
import { StoredChains } from '../search/chains.ts'
import { findRelated } from '../search/related.ts'
import { sessionsWithTicket } from '../store/sessions.ts'
import { workOf } from '../work/account.ts'
import { isSideQuestion } from '../work/side-questions.ts'
import type { Digest } from '../work/digest.ts'
import { isSameTicket, numberOf, OPENING_CHARS, ticketsIn } from '../work/tickets.ts'
import { subjectOf } from '../work/subject.ts'
import type { Optional } from './asker.ts'
import type { History } from './history.ts'

/** Just after installing, nothing is indexed. So we check this many recent logs, and index the small ones at once. */
const LATEST_LOGS = 24
const SESSION_ID = /(?<![\w-])(?:session-)?[0-9a-f]{8}[0-9a-f-]{0,28}(?!\w)/gi

export interface PromptFindings {
  named?: { id: string; by: 'id' | 'ticket' | 'subject' } | undefined
  /** The ids of other sessions that the prompt may be about, best first. */
  near: string[]
}

async function indexLatest(catalogue: Catalogue, history: History, signal: AbortSignal): Promise<void> {
  const behind = history.latestAtHand(LATEST_LOGS).filter((entry) => !isIndexed(entry) && isSmall(entry.log))
  const logs = behind.flatMap(({ log }) => (log.revision === null ? [] : log))
  for await (const _ of new Backfill(catalogue, SMALL_BATCH_BYTES).index(logs)) signal.throwIfAborted()
}

/**
 * Returns the sessions that mention a ticket, using the first of `tickets` that any session mentions. Sessions that are
 * mainly about that ticket come first, and quick questions come last.
 */
async function withTicket(catalogue: Catalogue, history: History, tickets: readonly string[]): Promise<Digest[]> {
  for (const wanted of tickets) {
    const has = (some: readonly string[]): boolean => some.some((ticket) => isSameTicket(ticket, wanted))
    const found: Digest[] = []
    for (const id of catalogue.store.read((sql) => sessionsWithTicket(sql, history.cwds, numberOf(wanted))) ?? []) {
      const digest = history.offers(id) ? await history.digestOf(history.withId(id)!) : undefined
      if (digest && has(digest.tickets)) found.push(digest)
    }
    const real = found.filter((digest) => !isSideQuestion(workOf([digest])))
    const about = real.filter(({ tickets: own }) => has(own.slice(0, 2)))
    if (found.length > 0) return [...new Set([...about, ...real, ...found])]
  }
  return []
}

export async function findByPrompt(
  catalogue: Catalogue,
  history: History,
  prompt: string,
  optional: Optional,
): Promise<PromptFindings> {
  const [byId] =
    (prompt.slice(0, OPENING_CHARS).match(SESSION_ID) ?? [])
      .map((typed) => history.idsNamedBy(typed))
      .find((found) => found.length === 1) ?? []
  if (byId) return { named: { id: byId, by: 'id' }, near: [] }
  const [tickets, subject] = [ticketsIn(prompt), subjectOf(prompt.slice(0, OPENING_CHARS))]
  if (subject.length === 0) return { near: [] }

  await optional('recent sessions', (signal) => indexLatest(catalogue, history, signal))
  const [ticketed, ...alsoTicketed] = await withTicket(catalogue, history, tickets)
  const read = await catalogue.indexReader(history.cwds, 'session')
  const findings = read((index): PromptFindings => {
    const chains = new StoredChains(index)
    // If no session mentions the prompt's ticket number, the task is new, so we do not search by subject.
    const named = ticketed ?? (tickets.length === 0 ? findRelated(index, chains, subject, history.offers) : undefined)
    const id = named && (chains.lastSuccessor(named, history.offers) ?? named).id
    return {
      named: id ? { id, by: ticketed ? 'ticket' : 'subject' } : undefined,
      near: alsoTicketed.map((each) => each.id),
    }
  })
  return findings ?? { near: [] }
}
