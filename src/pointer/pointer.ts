/** From a new chat to its pointer: choose the session, gather the facts, render them, and say why. */
import { stat } from 'node:fs/promises'
import type { Scope, Settings } from '../config.ts'
import type { Phrase } from '../messages/phrase.ts'
import { WHY } from '../messages/why.ts'
import { findHandoff } from '../notes/handoff/find.ts'
import { countStanding } from '../notes/journal/standing.ts'
import { findRelated } from '../search/related.ts'
import type { CatalogueEntry } from '../sessions/catalogue.ts'
import { shortId } from '../sessions/ids.ts'
import type { Digest, Workspace } from '../store/rows.ts'
import type { Language } from '../text/language.ts'
import { choosePrevious, findSessions, type SessionLookup } from './choose.ts'
import { render } from './render.ts'

const MAX_PROBLEMS = 8

export interface PointerRequest extends SessionLookup {
  settings: Settings
  /** The chat's first prompt, as far as it is known. */
  prompt: string
  /** The session that the user picked, in place of the latest. */
  use: string | undefined
  hasTool: boolean
  language: Language
  zone: string | undefined
}

export interface PointerOutcome {
  pointer?: { text: string; digest: Digest }
  /** Why that session and tier, or why there is no pointer. */
  why: Phrase[]
}

async function choose(
  request: PointerRequest,
): Promise<{ digest: Digest; scope: Scope | 'picked'; entries: CatalogueEntry[] } | undefined> {
  if (request.use === undefined) return choosePrevious(request, request.settings)
  const [digest] = await findSessions(request, request.use)
  return digest && { digest, scope: 'picked', entries: [] }
}

/** Where the session worked, last first. A folder that it moved to counts while it exists and is not excluded. */
async function foldersOf(
  { catalogue: { workspaces } }: PointerRequest,
  { cwd, movedTo }: Digest,
): Promise<Workspace[]> {
  const moved = movedTo && (await stat(movedTo).catch(() => undefined)) ? await workspaces.resolve(movedTo) : undefined
  return [moved, await workspaces.get(cwd)].filter((folder) => folder !== undefined)
}

/** The handoff of the first folder that has one. Its path is absolute unless it is in this workspace. */
async function handoffIn(
  folders: readonly Workspace[],
  { here, settings, now, zone }: PointerRequest,
  { promptAt }: Digest,
): ReturnType<typeof findHandoff> {
  const problems: Phrase[] = []
  for (const { cwd, real } of folders) {
    const { handoff, problems: own } = await findHandoff(cwd, promptAt, settings, { now, zone })
    problems.push(...own)
    if (!handoff) continue
    const path = real === here.real ? handoff.path : `${cwd.replace(/[\\/]+$/, '')}/${handoff.path}`
    return { handoff: { ...handoff, path }, problems }
  }
  return { handoff: undefined, problems }
}

export async function makePointer(request: PointerRequest): Promise<PointerOutcome> {
  const { catalogue, here, settings, hasTool, language, zone } = request
  const { faults } = catalogue
  const choice = await choose(request)
  if (!choice) {
    const none = WHY.noSession
    return { why: [request.use ? WHY.pickGone : none] }
  }
  const { digest, scope, entries } = choice

  const folders = await foldersOf(request, digest)
  const [found, journal, related] = await Promise.all([
    faults.guard('handoff', () => handoffIn(folders, request, digest)),
    faults.guard('journal', () => countStanding(here.cwd)),
    faults.guard('related session', () => (settings.related ? findRelated(request, digest.id, entries) : undefined)),
  ])
  const elsewhere = folders[0] && folders[0].real !== here.real ? folders[0].cwd : undefined
  const facts = { digest, elsewhere, handoff: found?.handoff, journal, related }
  const rendered = render({ ...facts, hasTool, language, zone }, settings)
  if (!rendered) {
    const { maxBytes } = settings
    return {
      why: [WHY.overMaxBytes(maxBytes)],
    }
  }

  const id = shortId(digest.id)
  return {
    pointer: { text: rendered.text, digest },
    why: [
      WHY.session(id, WHY[scope]),
      ...(rendered.tiers.length > 0 ? rendered.tiers : ['bare' as const]).map((tier) => WHY[tier]),
      ...(digest.partial ? [WHY.partial] : []),
      ...(found?.problems ?? []).slice(0, MAX_PROBLEMS).map((problem) => WHY.handoffProblem(problem)),
    ],
  }
}
