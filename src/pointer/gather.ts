/** The facts about the chosen work that lie outside its log. Each is optional. */
import { exists } from '../files/read.ts'
import { commitsSince } from '../git/commits.ts'
import type { Reflog } from '../git/reflog.ts'
import type { Phrase } from '../messages/phrase.ts'
import { findHandoffs, type HandoffFiles } from '../notes/handoff/find.ts'
import { countStanding } from '../notes/journal/standing.ts'
import type { Workspace } from '../store/rows.ts'
import type { Digest } from '../work/digest-type.ts'
import { GIT_MS, gitChanges } from './changes.ts'
import type { Choice } from './choose.ts'
import { chooseHandoff, type Handoff } from './handoff.ts'
import { othersOf } from './others.ts'
import type { PointerFacts } from './render.ts'
import { optional, type PointerRequest } from './request.ts'
import { runningOf } from './running.ts'

/** What was read of this workspace before choosing. */
export interface Surroundings {
  reflog: Reflog | undefined
  handoffs: HandoffFiles | undefined
}

/** Where the session worked, last first. A folder that it moved to counts while it exists. */
async function foldersOf(
  { catalogue: { workspaces } }: PointerRequest,
  { cwd, movedTo }: Digest,
): Promise<Workspace[]> {
  const moved = movedTo && (await exists(movedTo)) ? await workspaces.resolve(movedTo) : undefined
  return [moved, await workspaces.get(cwd)].filter((folder) => folder !== undefined)
}

/** The handoff of the first folder that has one. Its path is absolute unless it is in this workspace. */
async function handoffIn(
  request: PointerRequest,
  folders: readonly Workspace[],
  { work, recent }: Choice,
  filesHere: HandoffFiles | undefined,
  problems: Phrase[],
): Promise<Handoff | undefined> {
  const { here, settings, now, zone } = request
  for (const { cwd, real } of folders) {
    const isHere = real === here.real
    const files = isHere
      ? filesHere
      : await findHandoffs(cwd, settings.handoffPaths, { now, zone }, request.catalogue.workspaces.isExcluded)
    if (!files) continue
    const others = recent.filter((digest) => (isHere ? !digest.movedTo : (digest.movedTo ?? digest.cwd) === cwd))
    const handoff = await chooseHandoff(request, isHere ? here.cwd : cwd, files, work, others)
    problems.push(...files.problems)
    if (handoff) return isHere ? handoff : { ...handoff, path: `${cwd.replace(/[\\/]+$/, '')}/${handoff.path}` }
  }
  return undefined
}

export async function gather(
  request: PointerRequest,
  choice: Choice,
  { reflog, handoffs }: Surroundings,
): Promise<{ facts: PointerFacts; problems: Phrase[] }> {
  const {
    catalogue: { faults },
    here,
    hasTool,
    language,
    now,
    zone,
  } = request
  const { work, rule } = choice
  const folders = await foldersOf(request, work)
  const elsewhere = folders[0] && folders[0].real !== here.real ? folders[0].cwd : undefined
  const problems: Phrase[] = []
  const [handoff, journal, git] = await Promise.all([
    faults.guard('handoff', () => handoffIn(request, folders, choice, handoffs, problems)),
    faults.guard('journal', () => countStanding(here.cwd)),
    reflog && !elsewhere
      ? gitChanges(reflog, work, () =>
          optional(request, 'git', GIT_MS, (signal) => commitsSince(reflog, work.activeAt, signal)),
        )
      : undefined,
  ])
  const running = runningOf(request, work)
  const others = othersOf(choice)
  const picked = rule === 'picked'
  return {
    facts: { work, picked, running, elsewhere, git, handoff, journal, others, hasTool, language, now, zone },
    problems,
  }
}
