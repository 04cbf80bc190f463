/** Which session came before: the one with the latest human prompt. */
import type { Scope, Settings } from '../config.ts'
import { atMost } from '../platform/deadlines.ts'
import { type Catalogue, type CatalogueEntry, isCurrent } from '../sessions/catalogue.ts'
import type { Digests } from '../sessions/digests.ts'
import { discoverWorkspaces, unknownDirectories } from '../sessions/discovery.ts'
import { idMatches } from '../sessions/ids.ts'
import { inScope } from '../sessions/workspace.ts'
import type { Digest, Workspace } from '../store/rows.ts'
import { MINUTE } from '../text/time.ts'

/** A prompt dated further ahead than this was written by a wrong clock. */
const CLOCK_SKEW_MS = 5 * MINUTE
/** Some file systems round a modification time down by this much. */
const MTIME_GRAIN_MS = 2000
/** How long to look for other spellings of this workspace's path among directories we do not know. */
const DISCOVERY_MS = 200
/** With no modification times, any log could be the latest. Only this many, the likeliest, are read through the host. */
const UNDATED_READS = 4
const SCOPES: Scope[] = ['workspace', 'repository', 'global']

export interface SessionLookup {
  catalogue: Catalogue
  digests: Digests
  here: Workspace
  /** The chat that is asking. */
  self: string
  archived: ReadonlySet<string>
  now: number
  signal: AbortSignal
}

export interface ChosenSession {
  digest: Digest
  /** How far from this workspace we had to look. */
  scope: Scope
  /** The sessions that it was chosen from. */
  entries: CatalogueEntry[]
}

interface Candidate {
  entry: CatalogueEntry
  activity: number
  createdAt: number
  digest?: Digest
}

/** A fork with no prompt of its own ties with its parent, and the parent, being older, wins. */
const byActivity = (a: Candidate, b: Candidate): number => b.activity - a.activity || a.createdAt - b.createdAt

/** The entries whose row is out of date, each with the latest that its activity is taken to be, latest first. */
function unreadAmong(entries: readonly CatalogueEntry[]): { entry: CatalogueEntry; bound: number }[] {
  const lastKnown = ({ row, log }: CatalogueEntry): number => row?.promptAt ?? log.createdAt ?? 0
  const undated = entries.filter(({ log }) => log.modifiedAt === undefined).sort((a, b) => lastKnown(b) - lastKnown(a))
  const likeliest = undated.slice(0, UNDATED_READS)
  const boundOf = (entry: CatalogueEntry): number =>
    entry.log.modifiedAt ?? (likeliest.includes(entry) ? Number.MAX_VALUE : lastKnown(entry))
  return entries
    .filter((entry) => !isCurrent(entry))
    .map((entry) => ({ entry, bound: boundOf(entry) }))
    .sort((a, b) => b.bound - a.bound)
}

/** The entries that could be the latest. A log's mtime bounds its activity, so reading stops at the first too old to win. */
async function candidatesAmong(
  { catalogue, digests, here, now, signal }: SessionLookup,
  entries: CatalogueEntry[],
  scope: Scope,
  cwds: Set<string>,
): Promise<Candidate[]> {
  const activityOf = (promptAt: number): number => (promptAt > now + CLOCK_SKEW_MS ? -promptAt : promptAt)
  const candidates = entries.filter(isCurrent).flatMap((entry): Candidate[] => {
    const { cwd, promptAt, createdAt } = entry.row!
    return promptAt !== null && cwds.has(cwd!) ? [{ entry, activity: activityOf(promptAt), createdAt }] : []
  })

  let best = candidates.reduce((most, { activity }) => Math.max(most, activity), -Infinity)
  for (const { entry, bound } of unreadAmong(entries)) {
    if (bound + MTIME_GRAIN_MS < best) break
    const digest = await digests.of(entry, signal)
    const workspace = digest && (await catalogue.workspaces.get(digest.cwd))
    if (!workspace || !inScope(scope, here, workspace)) continue
    const activity = activityOf(digest.promptAt)
    candidates.push({ entry, digest, activity, createdAt: digest.createdAt })
    best = Math.max(best, activity)
  }
  return candidates
}

async function latest(lookup: SessionLookup, scope: Scope): Promise<ChosenSession | undefined> {
  const { catalogue, digests, here, self, archived, signal } = lookup
  const workspaces = await catalogue.workspaces.inScope(here, scope)
  const cwds = new Set(workspaces.map(({ cwd }) => cwd))
  const entries = (await catalogue.scan(workspaces, { signal, hurried: true })).filter(
    ({ log }) => log.id !== self && !archived.has(log.id),
  )

  for (const candidate of (await candidatesAmong(lookup, entries, scope, cwds)).sort(byActivity)) {
    const digest = candidate.digest ?? (await digests.of(candidate.entry, signal))
    if (digest) return { digest, scope, entries: entries.filter(({ row }) => !row?.cwd || cwds.has(row.cwd)) }
  }
  return undefined
}

export async function choosePrevious(lookup: SessionLookup, settings: Settings): Promise<ChosenSession | undefined> {
  const { catalogue, here, now, signal } = lookup
  let choice = await latest(lookup, 'workspace')

  // Each new directory may delay one first step that already has an answer. After that it is left to the worker.
  if (!choice || (await unknownDirectories(catalogue, signal)).some(({ tried }) => !tried)) {
    const spellings = async (): Promise<number> => (await catalogue.workspaces.inScope(here, 'workspace')).length
    const known = await spellings()
    const spare = Math.max(1, Math.min(DISCOVERY_MS, (now + settings.timeoutMs - Date.now()) / 3))
    await atMost(spare, signal, (brief) => discoverWorkspaces(catalogue, brief))
    if ((await spellings()) > known) choice = await latest(lookup, 'workspace')
  }

  for (const scope of SCOPES.slice(1, SCOPES.indexOf(settings.scope) + 1)) {
    if (choice) break
    await discoverWorkspaces(catalogue, signal)
    choice = await latest(lookup, scope)
  }
  return choice
}

/** The sessions whose id starts as typed: this workspace's if it has any, else any workspace's. */
export async function findSessions(
  { catalogue, digests, here, self, signal }: SessionLookup,
  typed: string,
): Promise<Digest[]> {
  const found: Digest[] = []
  for (const scope of ['workspace', 'global'] as const) {
    const entries = await catalogue.scan(await catalogue.workspaces.inScope(here, scope), { signal })
    const matches = entries.filter(({ log }) => log.id !== self && idMatches(log.id, typed))
    const exact = matches.filter(({ log }) => log.id === typed)
    for (const entry of (exact.length > 0 ? exact : matches).slice(0, 10)) {
      const digest = await digests.of(entry, signal)
      if (digest) found.push(digest)
    }
    if (found.length > 0) break
  }
  return found
}
