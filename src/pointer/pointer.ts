/** Makes the pointer for a new chat: chooses an earlier chat, gathers facts, writes the text and explains the choice. */
import { maxBytesOf } from '../config.ts'
import { reflogAt } from '../git/reflog.ts'
import type { Phrase } from '../messages/phrase.ts'
import { WHY } from '../messages/why.ts'
import { findHandoffs } from '../notes/handoff/find.ts'
import { journalFacts, journalRoots } from '../notes/journal/facts.ts'
import type { Work } from '../work/account.ts'
import { isPartial } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import { choose } from './choose.ts'
import { gather } from './gather.ts'
import { render } from './render.ts'
import { optionalIn, type PointerRequest } from './request.ts'

const MAX_PROBLEMS = 8

export interface PointerOutcome {
  pointer?: {
    text: string
    work: Work
    /** The chosen chat's title as it appears in `text`, where it may be shortened. */
    title: string
    /** The ids of all sessions that the text may quote or name. */
    sessionIds: string[]
    /** The titles of the other chats that `text` quotes. */
    related: string[]
    elsewhere: string | undefined
  }
  /** Explains why this session was chosen and what was quoted from it, or why there is no pointer. */
  why: Phrase[]
}

export const makePointer = (request: PointerRequest): Promise<PointerOutcome> =>
  request.sessions.repeatIfStoreReplaced(() => attempt(request))

async function attempt(request: PointerRequest): Promise<PointerOutcome> {
  const { sessions, here, settings, use, hasTool, language, clock } = request
  const { faults, workspaces } = sessions
  const optional = optionalIn(request)
  const [reflog, handoffs] = await Promise.all([
    here.repository === null ? undefined : optional('git', (signal) => reflogAt(here.real, signal)),
    faults.guard('handoff', () => findHandoffs(here.cwd, settings.handoffPaths, workspaces.isExcluded)),
  ])
  const signature = handoffs?.byEntry.flat().find((file) => file.signature)?.signature
  const choice = await choose(request, optional, { reflog, signature })
  if (!choice) return { why: [use ? WHY.pickGone : WHY.noSession] }

  const { facts, problems } = await gather(request, optional, choice, { reflog, handoffs })
  const journal = await faults.guard('journal', async () =>
    journalFacts(await journalRoots(workspaces, here, settings.scope)),
  )
  const rendered = render({ ...facts, journal, hasTool, language, ...clock }, settings)
  if (!rendered) return { why: [WHY.overMaxBytes(maxBytesOf(settings))] }

  const { work, rule } = choice
  const earlier = work.sessions.slice(1).map(({ id }) => shortId(id))
  const { text, title, related, others } = rendered
  const named = [...[work, ...others].flatMap(({ sessions: chats }) => chats), ...related].map(({ id }) => id)
  return {
    pointer: {
      text,
      title,
      work,
      sessionIds: [...new Set(named)],
      related: related.map((chat) => chat.title),
      elsewhere: facts.elsewhere,
    },
    why: [
      WHY.session(shortId(work.id), WHY.rules[rule]),
      ...(earlier.length > 0 ? [WHY.chain(earlier[0]!, earlier.length)] : []),
      ...(facts.handoff ? [WHY.handoff[facts.handoff.standing]] : []),
      ...(rendered.tier === 'handoff' ? [] : [WHY.tiers[rendered.tier]]),
      ...related.map(({ id }) => WHY.related(shortId(id))),
      ...(isPartial(work) ? [WHY.partial] : []),
      ...problems.slice(0, MAX_PROBLEMS).map((problem) => WHY.handoffProblem(problem)),
    ],
  }
}
