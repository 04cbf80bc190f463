/**
 * Chooses the earlier chat that a new chat points to. The order is: the user's own pick, a chat that the prompt names,
 * the chat that wrote the last handoff, the latest chat on the git branch, and the latest chat.
 */
import type { CatalogueEntry } from '../catalogue/catalogue.ts'
import type { Scope } from '../config.ts'
import { entryAt, type Reflog, timesOnBranch } from '../git/reflog.ts'
import type { Signature } from '../notes/handoff/write.ts'
import type { Optional } from '../sessions/asker.ts'
import type { History } from '../sessions/history.ts'
import type { PromptFindings } from '../sessions/named-by-prompt.ts'
import type { Histories } from '../sessions/scopes.ts'
import { DAY } from '../text/time.ts'
import { type Work, workOf } from '../work/account.ts'
import type { Digest } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import { replyTo } from '../work/reply.ts'
import { isSideQuestion } from '../work/side-questions.ts'
import { didNoWork } from '../work/succession.ts'
import { turnsOf } from '../work/turns.ts'
import type { PointerRequest } from './request.ts'

/** This many sessions are enough to recognize a repeating task, and to list other recent chats. */
const RECENT_SESSIONS = 10

/** The reason why the chat was chosen. A `Scope` means that it is the latest session in that scope. */
export type Rule =
  'picked' | NonNullable<PromptFindings['named']>['by'] | 'handoff' | 'branch' | 'pastSideQuestions' | Scope

export interface Choice extends Histories {
  work: Work
  rule: Rule
  /** The latest sessions that were quick to read. */
  recent: Digest[]
  /** Other sessions that the prompt may be about. */
  near: Digest[]
}

type WorkOf = (latest: Digest) => Promise<Work>

/**
 * Finds the latest chat with a real task, among those that pass `wanted` and `accepts`. It skips a quick question if
 * there was a real task in the 24 hours before it. If there is any other chat, it skips a repeating task, and a chat
 * that got no answer or only set up a schedule.
 */
async function pastSideQuestions(
  history: History,
  wholeWork: WorkOf,
  wanted: (entry: CatalogueEntry) => boolean,
  accepts: (digest: Digest) => boolean,
  signal?: AbortSignal,
): Promise<{ work: Work; isReal: boolean } | undefined> {
  let [sideQuestion, repeatingTask]: (Work | undefined)[] = []
  for await (const digest of history.latestFirst((entry) => history.offers(entry.log.id) && wanted(entry), signal)) {
    if (sideQuestion && digest.activeAt < sideQuestion.promptAt - DAY) break
    if (!accepts(digest)) continue
    const work = history.isRepeatingTask(digest) || didNoWork(digest) ? undefined : await wholeWork(digest)
    if (!work) repeatingTask ??= workOf([digest])
    else if (isSideQuestion(work)) sideQuestion ??= work
    else return { work, isReal: true }
  }
  const work = sideQuestion ?? repeatingTask
  return work && { work, isReal: false }
}

/** Finds the latest chat on the current branch. A chat's branch is the one checked out when it was last active. */
function latestOnBranch(
  history: History,
  wholeWork: WorkOf,
  reflog: Reflog,
  signal: AbortSignal,
): ReturnType<typeof pastSideQuestions> {
  const times = timesOnBranch(reflog)
  const mayBeOn = ({ log, row }: CatalogueEntry): boolean =>
    times.some(({ since, until }) => (log.modifiedAt ?? Infinity) >= since && (row?.promptAt ?? 0) < until)
  const isOn = ({ movedTo, activeAt }: Digest): boolean =>
    !movedTo && entryAt(reflog, activeAt)?.branch === reflog.branch
  return pastSideQuestions(history, wholeWork, mayBeOn, isOn, signal)
}

async function digestsOf(
  history: History,
  entries: readonly (CatalogueEntry | undefined)[],
  optional: Optional,
): Promise<Digest[]> {
  const digests: (Digest | undefined)[] = []
  await optional('recent sessions', async (signal) => {
    for (const entry of entries) digests.push(entry && (await history.digestOf(entry, signal)))
  })
  return digests.filter((digest) => digest !== undefined)
}

/** `signature` says which chat last ran `/continuity handoff` in this workspace, and when. */
export async function choose(
  request: PointerRequest,
  optional: Optional,
  histories: Histories,
  { reflog, signature }: { reflog?: Reflog | undefined; signature?: Signature | undefined },
): Promise<Choice | undefined> {
  const { sessions, settings, use, prompt } = request
  const { nearest, nameable, latest, scope } = histories
  const wholeWork: WorkOf = (digest) => nameable.workOf(digest, optional)

  // A prompt such as "Do option B" answers a list in the latest chat's last answer, so it names no older chat.
  const picksItem = latest && replyTo(turnsOf(latest.entries), prompt)?.answers === 'list'
  const usesPrompt = settings.related && use === undefined && !picksItem
  const found = usesPrompt
    ? await sessions.faults.guard('related session', () => sessions.findByPrompt(nameable, prompt, optional))
    : undefined
  const recent = await digestsOf(nearest, nearest.latestAtHand(RECENT_SESSIONS), optional)
  const near = await digestsOf(nameable, found?.near.slice(0, 3).map((id) => nameable.withId(id)) ?? [], optional)
  const choice = (work: Work, rule: Rule): Choice => ({ ...histories, work, rule, recent, near })

  const wanted = use ?? found?.named?.id
  const named = wanted === undefined ? undefined : (await nameable.find(wanted))[0]
  if (named) return choice(await wholeWork(named), use ? 'picked' : found!.named!.by)
  if (use !== undefined) return undefined

  const last = await pastSideQuestions(
    nearest,
    wholeWork,
    () => true,
    () => true,
  )
  // A handoff is the user's statement of what to do next. So we choose the chat that wrote it, even if that chat is
  // old, archived or very short. Only a later chat with a real task is preferred.
  const isHandoffLatest = signature?.writer && !(last?.isReal && last.work.promptAt > signature.at)
  const entry = isHandoffLatest ? nearest.entries.find(({ log }) => shortId(log.id) === signature.writer) : undefined
  const writer = entry && (await nearest.digestOf(entry))
  if (writer && !last?.work.sessions.some(({ id }) => id === writer.id))
    return choice(await wholeWork(writer), 'handoff')

  const isOnBranch = !writer && reflog?.branch !== undefined && !reflog.onDefaultBranch && scope === 'workspace'
  const onBranch = isOnBranch
    ? await optional('branch', (until) => latestOnBranch(nearest, wholeWork, reflog, until))
    : undefined
  if (onBranch?.isReal) return choice(onBranch.work, 'branch')
  return last && choice(last.work, last.work.id === latest?.id ? scope : 'pastSideQuestions')
}
