/** Finds the session that a user wants hidden. It may be in any workspace, and its log may be gone. */
import { quotable } from '../catalogue/admit.ts'
import type { Catalogue } from '../catalogue/catalogue.ts'
import { markFor } from '../catalogue/forks.ts'
import type { Log } from '../catalogue/log-source.ts'
import { markOf, privateIds, type PrivateMark } from '../files/private-marks.ts'
import { handoffSourcesIn } from '../notes/handoff/find.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import { lineagesToCheck, storedSessionIds } from '../store/sessions.ts'
import { idMatches, idsNamedBy, shortId } from '../work/ids.ts'
import { hasRole, type Transcript } from '../work/transcript.ts'

export interface Hideable {
  id: string
  /** Undefined if the session's log cannot be read. */
  cwd?: string | undefined
  mark: PrivateMark
}

/** Builds the private mark for a session. The mark also lists the files that the session's subagents wrote. */
export const hideableOf = async (catalogue: Catalogue, transcript: Transcript): Promise<Hideable> => ({
  ...transcript.header,
  mark: markFor((await catalogue.faults.guard('forget', () => quotable(catalogue, transcript))) ?? transcript),
})

/** Returns undefined on any error, because the user must be able to hide a chat even if its log cannot be read. */
const readEnds = async ({ source }: Catalogue, log: Log): Promise<Transcript | undefined> =>
  source.canRead(log) ? source.read(log, 'ends').catch(() => undefined) : undefined

/** Finds the deleted sessions that match `typed` and whose text is still in the store, in a fork or in a handoff. */
async function deletedSessions(catalogue: Catalogue, logs: Iterable<Log>, typed: string): Promise<Hideable[]> {
  const { source, store, workspaces, faults } = catalogue
  const found = new Map<string, Hideable>()
  const add = (id: string, cwd: string | undefined, mark: PrivateMark): unknown =>
    found.has(shortId(id)) || found.set(shortId(id), { id, cwd, mark: { ...mark, ...markOf(id) } })

  for (const id of idsNamedBy(typed, [...privateIds(), ...(store.read(storedSessionIds) ?? [])])) {
    const { cwd, createdAt, entries } = (await catalogue.storedDigest(id)) ?? {}
    add(id, cwd, { createdAt, rootAt: entries?.find(hasRole('user'))?.at })
  }
  for (const log of logs) {
    const { parentSession, origin, cwd } =
      (await faults.guard('forget', () => source.directories().headerOf(log))) ?? {}
    if (parentSession && !origin && idMatches(parentSession, typed))
      add(parentSession, cwd, { rootAt: (await readEnds(catalogue, log))?.promptTimes[0] })
    await yieldIfDue()
  }
  // If the fork in between was deleted too, only the store still knows that a later fork descends from the session.
  for (const { lineage } of store.read((sql) => lineagesToCheck(sql, undefined)) ?? [])
    for (const { id, createdAt } of lineage.ancestors)
      if (idMatches(id, typed)) add(id, undefined, { createdAt, rootAt: lineage.rootAt })
  for (const { cwd } of await workspaces.all())
    for (const id of idsNamedBy(typed, (await faults.guard('handoff', () => handoffSourcesIn(cwd))) ?? []))
      add(id, cwd, {})
  return [...found.values()]
}

/** Finds the sessions whose id starts with `typed`. If exactly one matches, reads its log to build its private mark. */
export async function findHideable(catalogue: Catalogue, typed: string): Promise<Hideable[]> {
  const logs = await catalogue.everyLog()
  const ids = idsNamedBy(typed, logs.keys())
  if (ids.length === 0) return deletedSessions(catalogue, logs.values(), typed)
  const transcript = ids.length === 1 ? await readEnds(catalogue, logs.get(ids[0]!)!) : undefined
  return transcript ? [await hideableOf(catalogue, transcript)] : ids.map((id) => ({ id, mark: markOf(id) }))
}
