/** Which work a new chat goes on with: the user's pick, else what its prompt names, else its branch's, else the latest. */
import type { CatalogueEntry } from '../catalogue/catalogue.ts'
import type { Scope } from '../config.ts'
import { entryAt, type Reflog, timesOnBranch } from '../git/reflog.ts'
import { DAY } from '../text/time.ts'
import { type Work, workOf } from '../work/chain.ts'
import type { Digest } from '../work/digest-type.ts'
import { hasSubject, parseFirstPrompt } from '../work/first-prompt.ts'
import { shortId } from '../work/ids.ts'
import { among, overlap, subjectOf } from '../work/subject.ts'
import { chainBefore, findSessions } from './by-id.ts'
import { findByPrompt } from './by-prompt.ts'
import type { History } from './history.ts'
import type { Naming } from './named.ts'
import { glanceAtRecent } from './recent.ts'
import { optional, type PointerRequest } from './request.ts'
import { nearestHistory } from './scopes.ts'
import type { Match } from './word-matches.ts'

/** How many recent sessions are looked at: to match a prompt with, or only to name the others. */
const MATCHED_SESSIONS = 24
const LISTED_SESSIONS = 8
const RECENT_MS = 600
const CHAIN_MS = 600
const BRANCH_MS = 600

/** A scope stands for the latest session in it. */
export type Rule = 'picked' | Naming | 'branch' | 'pastAsides' | Scope

export interface Choice {
  work: Work
  rule: Rule
  history: History
  /** The session with the latest prompt, whether or not it was chosen. */
  latest: Digest | undefined
  recent: Digest[]
  matches: Match[]
}

async function wholeWork(request: PointerRequest, history: History, latest: Digest): Promise<Work> {
  const sessions = [latest]
  if (latest.link) {
    await optional(request, 'earlier sessions', CHAIN_MS, async (signal) => {
      for await (const earlier of chainBefore(latest, { ...request, signal }, history)) sessions.push(earlier)
    })
  }
  return workOf([...sessions])
}

const isRetryOf = ({ opening }: Work, { sessions }: Work): boolean =>
  sessions.some(({ topics }) => overlap(subjectOf(opening), among(topics)).share >= 0.5)

/** The first of `sessions`, unless it is an aside and real work was done in the day before it. */
async function pastAsides(
  request: PointerRequest,
  history: History,
  sessions: (modifiedSince: number) => AsyncGenerator<Digest>,
): Promise<Work | undefined> {
  const isAside = ({ id, aside }: Work): boolean =>
    aside !== undefined && shortId(id) !== request.handoffWriter && !(aside === 'unanswered' && request.isInTurn(id))
  const first: Digest | undefined = (await sessions(-Infinity).next()).value
  const latest = first && (await wholeWork(request, history, first))
  if (!latest || !isAside(latest)) return latest

  const since = latest.promptAt - DAY
  const unanswered = latest.aside === 'unanswered' ? [latest] : []
  for await (const digest of sessions(since)) {
    if (digest.activeAt < since) break
    if (digest.id === latest.id) continue
    const work = await wholeWork(request, history, digest)
    // A request that got no answer is an aside only as a retry. One about something new is where the user is.
    if (!isAside(work)) return unanswered.find((each) => !isRetryOf(each, work)) ?? work
    if (work.aside === 'unanswered') unanswered.push(work)
  }
  return unanswered[0] ?? latest
}

const modifiedSince = ({ log }: CatalogueEntry, time: number): boolean => (log.modifiedAt ?? Infinity) >= time

/** A session is on the branch that was checked out when it was last active. */
function latestOnBranch(request: PointerRequest, history: History, reflog: Reflog): Promise<Work | undefined> {
  const times = timesOnBranch(reflog)
  const mayBeOn = (entry: CatalogueEntry): boolean =>
    times.some(({ since, until }) => modifiedSince(entry, since) && (entry.row?.promptAt ?? 0) < until)
  return optional(request, 'branch', BRANCH_MS, (signal) =>
    pastAsides(request, history, async function* (since) {
      for await (const digest of history.latestFirst(
        (entry) => modifiedSince(entry, since) && mayBeOn(entry),
        signal,
      )) {
        if (!digest.movedTo && entryAt(reflog, digest.activeAt)?.branch === reflog.branch) yield digest
      }
    }),
  )
}

export async function choose(request: PointerRequest, reflog: Reflog | undefined): Promise<Choice | undefined> {
  const { settings, use } = request
  const { history, latest } = await nearestHistory(request, settings)
  const prompt = settings.related && use === undefined ? parseFirstPrompt(request.prompt) : undefined
  const recent: Digest[] = []
  const count = prompt && hasSubject(prompt) ? MATCHED_SESSIONS : LISTED_SESSIONS
  await optional(request, 'recent sessions', RECENT_MS, (signal) => glanceAtRecent(history, count, recent, signal))

  const found =
    prompt && latest
      ? await request.catalogue.faults.guard('related session', () => findByPrompt(request, prompt, history, recent))
      : undefined
  const choice = (work: Work | undefined, rule: Rule): Choice | undefined =>
    work && { work, rule, history, latest, recent, matches: found?.matches ?? [] }

  if (use !== undefined) {
    const [picked] = await findSessions(request, use)
    return choice(picked && (await wholeWork(request, history, picked)), 'picked')
  }
  const named = found?.named && (await history.digestOf(history.withId(found.named.id)!))
  if (named) return choice(await wholeWork(request, history, named), found.named!.by)

  const isOnBranch = reflog?.branch !== undefined && !reflog.onDefaultBranch && history.scope === 'workspace'
  const onBranch = isOnBranch ? await latestOnBranch(request, history, reflog) : undefined
  if (onBranch && (!onBranch.aside || onBranch.aside === 'unanswered')) return choice(onBranch, 'branch')

  const work = await pastAsides(request, history, (since) =>
    history.latestFirst((entry) => modifiedSince(entry, since)),
  )
  return choice(work, work?.id === latest?.id ? history.scope : 'pastAsides')
}
