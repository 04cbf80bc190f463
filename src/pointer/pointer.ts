/** Makes the pointer for a new chat: chooses an earlier chat, gathers facts, writes the text and explains the choice. */
import { maxBytesOf, type Settings } from '../config.ts'
import { reflogAt } from '../git/reflog.ts'
import type { Phrase } from '../messages/phrase.ts'
import { OPENER, POINTER_TEXT } from '../messages/pointer.ts'
import { WHY } from '../messages/why.ts'
import { findHandoffs } from '../notes/handoff/find.ts'
import { journalFacts, journalRoots } from '../notes/journal/facts.ts'
import { bytes } from '../text/budget.ts'
import { quoteName } from '../text/quote.ts'
import { formatTime } from '../text/time.ts'
import type { Work } from '../work/account.ts'
import { isPartial } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import { choose } from './choose.ts'
import { gather } from './gather.ts'
import { handoffWithoutChat, type HandoffSearch } from './handoff.ts'
import { journalLines, type JournalLines } from './journal-lines.ts'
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
  /** What the chat gets if it has no pointer: the decisions, and the path of a handoff that no chat here wrote. */
  notes?: string | undefined
  /** Explains why this session was chosen and what was quoted from it, or why there is no pointer. */
  why: Phrase[]
}

/** Undefined if the journal cannot be read. */
export function journalFor(request: PointerRequest): Promise<JournalLines | undefined> {
  const { sessions, here, settings } = request
  return sessions.faults.guard('journal', async () =>
    journalLines(await journalFacts(await journalRoots(sessions.workspaces, here, settings.scope)), request),
  )
}

/** The outcome for a chat that gets no pointer. It still gets the decisions, and `firstLine` if that fits too. */
export function withoutPointer(
  why: Phrase[],
  journal: JournalLines | undefined,
  { maxBytes = Infinity }: Settings,
  firstLine = '',
): PointerOutcome {
  const rules = journal?.standing ? journal.text : ''
  const notes = [`${firstLine}\n${rules}`.trim(), rules].find((text) => bytes(text) <= maxBytes)
  return { why: [...why, ...(journal?.why ?? [])], notes: notes || undefined }
}

export async function makePointer(request: PointerRequest, reading = journalFor(request)): Promise<PointerOutcome> {
  const journal = await reading
  return request.sessions.repeatIfStoreReplaced(() => attempt(request, journal))
}

async function attempt(request: PointerRequest, firstRead: JournalLines | undefined): Promise<PointerOutcome> {
  const { sessions, here, settings, use, hasTool, language, clock } = request
  const { faults } = sessions
  const optional = optionalIn(request)
  const gate = sessions.handoffGate()
  const [reflog, handoffs] = await Promise.all([
    here.repository === null ? undefined : optional('git', (signal) => reflogAt(here.real, signal)),
    faults.guard('handoff', () => findHandoffs(here.cwd, settings.handoffPaths, gate)),
  ])
  const signature = handoffs?.byEntry.flat().find((file) => file.signature)?.signature
  const histories = await sessions.list(request, settings.scope, optional)
  // The listing may have found more folders of the repository, and their decisions count too.
  const journal = settings.scope === 'workspace' ? firstRead : await journalFor(request)
  const choice = await choose(request, optional, histories, { reflog, signature })
  const search: HandoffSearch = { request, optional, filesHere: handoffs, gate, problems: [] }
  const skipped = (): Phrase[] =>
    [...new Map(search.problems.map((problem) => [problem.en, WHY.handoffProblem(problem)])).values()].slice(
      0,
      MAX_PROBLEMS,
    )
  if (use && !choice) return withoutPointer([WHY.pickGone], journal, settings)
  // If the only chat found belongs to another project, a handoff in this folder is more useful, so we try it first.
  if (!choice || choice.rule === 'global') {
    const file = await faults.guard('handoff', () => handoffWithoutChat(search, histories.nameable))
    const when = file?.time === undefined ? '' : formatTime(file.time, clock.zone)
    const line = file && OPENER[language] + POINTER_TEXT[language].handoffAlone(quoteName(file.path), when)
    if (line || !choice) return withoutPointer([WHY.noSession, ...skipped()], journal, settings, line)
  }

  const facts = await gather(search, choice, reflog)
  const rendered = render({ ...facts, journal, hasTool, language, ...clock }, settings)
  if (!rendered) return withoutPointer([WHY.overMaxBytes(maxBytesOf(settings))], journal, settings)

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
      ...skipped(),
      ...(journal?.why ?? []),
    ],
  }
}
