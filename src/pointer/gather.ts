/** Collects the facts about the chosen chat that are not in its log. A pointer can be made without any of them. */
import type { Workspaces } from '../catalogue/workspaces.ts'
import { exists } from '../files/read.ts'
import type { Reflog } from '../git/reflog.ts'
import type { Workspace } from '../store/rows.ts'
import type { Digest } from '../work/digest.ts'
import { isOtherSubject } from '../work/subject.ts'
import { gitChanges, withoutGoneFiles } from './changes.ts'
import type { Choice } from './choose.ts'
import { handoffOf, type HandoffSearch } from './handoff.ts'
import { othersOf } from './others.ts'
import type { PointerFacts } from './render.ts'

/** Returns the folders in which the session worked, latest first. A folder that it moved to is skipped if it is gone. */
async function foldersOf(workspaces: Workspaces, { cwd, movedTo }: Digest): Promise<Workspace[]> {
  const moved = movedTo && (await exists(movedTo)) ? await workspaces.resolve(movedTo) : undefined
  return [moved, await workspaces.get(cwd)].filter((folder) => folder !== undefined)
}

export async function gather(
  search: HandoffSearch,
  choice: Choice,
  reflog: Reflog | undefined,
): Promise<Omit<PointerFacts, 'hasTool' | 'language' | 'now'>> {
  const { request, optional } = search
  const { sessions, here, settings, prompt } = request
  const { work, rule } = choice
  const folders = await foldersOf(sessions.workspaces, work)
  const elsewhere = folders[0] && folders[0].real !== here.real ? folders[0].cwd : undefined
  const [focus, handoff, git] = await Promise.all([
    settings.related
      ? optional('related sessions', (signal) => sessions.focusOf(choice.nameable, work, prompt, signal))
      : undefined,
    sessions.faults.guard('handoff', () => handoffOf(search, work, folders, choice.nameable)),
    reflog && !elsewhere ? gitChanges(reflog, work, optional) : undefined,
  ])
  const isNamed = ['picked', 'id', 'ticket', 'subject'].includes(rule)
  return {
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
}
