/** Collects the facts about the chosen chat that are not in its log. A pointer can be made without any of them. */
import { isAbsolute, join } from 'node:path'
import type { Workspaces } from '../catalogue/workspaces.ts'
import { exists } from '../files/read.ts'
import type { Reflog } from '../git/reflog.ts'
import type { Phrase } from '../messages/phrase.ts'
import { findHandoffs, handoffAt, type HandoffFiles } from '../notes/handoff/find.ts'
import type { Optional } from '../sessions/asker.ts'
import type { ListedSession } from '../sessions/history.ts'
import type { Workspace } from '../store/rows.ts'
import type { Digest } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import { didNoWork } from '../work/side-questions.ts'
import { isOtherSubject } from '../work/subject.ts'
import { gitChanges, withoutGoneFiles } from './changes.ts'
import type { Choice } from './choose.ts'
import { chooseHandoff, type Evidence, type Handoff, ownHandoffPath } from './handoff.ts'
import { othersOf } from './others.ts'
import type { PointerFacts } from './render.ts'
import type { PointerRequest } from './request.ts'

/** What was read from this workspace before the chat was chosen. */
interface Surroundings {
  reflog: Reflog | undefined
  handoffs: HandoffFiles | undefined
}

/** Returns the folders in which the session worked, latest first. A folder that it moved to is skipped if it is gone. */
async function foldersOf(workspaces: Workspaces, { cwd, movedTo }: Digest): Promise<Workspace[]> {
  const moved = movedTo && (await exists(movedTo)) ? await workspaces.resolve(movedTo) : undefined
  return [moved, await workspaces.get(cwd)].filter((folder) => folder !== undefined)
}

async function evidenceOf(
  { clock: { now }, settings }: PointerRequest,
  { work, nameable }: Choice,
  home: Workspace,
): Promise<Evidence> {
  const history = nameable.narrowedTo(nameable.workspaces.filter(({ real }) => real === home.real))
  const mayBeLater = ({ log }: Pick<ListedSession, 'log'>): boolean =>
    log.id !== work.id && (log.modifiedAt ?? Infinity) > work.promptAt
  let other: Digest | undefined
  for await (other of history.latestFirst(mayBeLater)) if (!didNoWork(other)) break
  // A session with an earlier prompt may have kept running after the chosen chat's last prompt. A fork with the same
  // prompt time has no prompt of its own, so it has done nothing.
  const isOtherLater = other && !didNoWork(other) && other.promptAt !== work.promptAt && other.activeAt > work.promptAt
  // The log of a hidden session is not read, so we must assume that any change to it was a new prompt.
  const isLatest = !isOtherLater && !history.hidden.some(mayBeLater)
  const sessionIds = new Set([...nameable.entries, ...nameable.hidden].map(({ log }) => shortId(log.id)))
  return { work, now, sessionIds, isLatest, maxAgeDays: settings.handoffMaxAgeDays }
}

/** Returns the handoff from the first folder that has one. Its path is absolute unless it is in this workspace. */
async function handoffIn(
  request: PointerRequest,
  optional: Optional,
  choice: Choice,
  folders: readonly Workspace[],
  filesHere: HandoffFiles | undefined,
  problems: Phrase[],
): Promise<Handoff | undefined> {
  const { here, settings, sessions } = request
  const { isExcluded } = sessions.workspaces
  const ownPath = ownHandoffPath(choice.work)
  for (const { cwd, real } of folders) {
    const isHere = real === here.real
    const files = isHere ? filesHere : await findHandoffs(cwd, settings.handoffPaths, isExcluded)
    const lists = [ownPath ? await handoffAt(cwd, ownPath, isExcluded) : [], ...(files?.byEntry ?? [])]
    problems.push(...(files?.problems ?? []))
    if (lists.flat().length === 0) continue
    const evidence = await evidenceOf(request, choice, folders.at(-1)!)
    const handoff = await chooseHandoff(cwd, lists, evidence, optional, problems)
    if (handoff) return isHere || isAbsolute(handoff.path) ? handoff : { ...handoff, path: join(cwd, handoff.path) }
  }
  return undefined
}

export async function gather(
  request: PointerRequest,
  optional: Optional,
  choice: Choice,
  { reflog, handoffs }: Surroundings,
): Promise<{ facts: Omit<PointerFacts, 'hasTool' | 'language' | 'now'>; problems: Phrase[] }> {
  const { sessions, here, settings, prompt } = request
  const { work, rule } = choice
  const folders = await foldersOf(sessions.workspaces, work)
  const elsewhere = folders[0] && folders[0].real !== here.real ? folders[0].cwd : undefined
  const problems: Phrase[] = []
  const [focus, handoff, git] = await Promise.all([
    settings.related
      ? optional('related sessions', (signal) => sessions.focusOf(choice.nameable, work, prompt, signal))
      : undefined,
    sessions.faults.guard('handoff', () => handoffIn(request, optional, choice, folders, handoffs, problems)),
    reflog && !elsewhere ? gitChanges(reflog, work, optional) : undefined,
  ])
  const isNamed = ['picked', 'id', 'ticket', 'subject'].includes(rule)
  const facts = {
    work: withoutGoneFiles(work, git),
    prompt,
    focus,
    elsewhere,
    otherFolders: choice.nameable.workspaces.filter(({ real }) => real !== here.real).map(({ cwd }) => cwd),
    git,
    handoff,
    asked: rule === 'picked' || rule === 'id' ? rule : undefined,
    isOtherSubject: settings.related && !isNamed && isOtherSubject(prompt, work.sessions),
    running: sessions.runningOf(work, request.clock.now),
    others: othersOf(choice, focus?.matches.map(({ chat }) => chat) ?? []),
  }
  return { facts, problems }
}
