/** Finds the folders in which DSH has sessions: other workspaces, and other paths to this one, such as a symlink. */
import { abortable } from '../platform/deadlines.ts'
import { saveDiscoveries, storedDiscoveries } from '../store/workspaces.ts'
import type { Catalogue } from './catalogue.ts'

interface UnknownDirectory {
  directory: string
  hash: string
  tried: boolean
}

function orNone<T>({ faults }: Catalogue, work: Promise<T[]>, signal?: AbortSignal): Promise<T[]> {
  return work.catch((error: unknown) => {
    signal?.throwIfAborted()
    faults.note('list of sessions', error)
    return []
  })
}

/** Lists the log directories whose workspace is unknown. `tried` is true if we have looked for the workspace before. */
export async function unknownDirectories(catalogue: Catalogue, signal?: AbortSignal): Promise<UnknownDirectory[]> {
  const { source, workspaces, store } = catalogue
  const directories = source.directories()
  const known = new Set((await workspaces.all()).map(({ cwd }) => directories.directoryOf(cwd)))
  const unknown = (await orNone(catalogue, directories.list(signal), signal)).filter((each) => !known.has(each))
  const done = unknown.length > 0 ? store.read(storedDiscoveries) : undefined
  return unknown.flatMap((directory) => {
    const hash = catalogue.hashUnderExclude(directory)
    return done?.get(hash) ? [] : { directory, hash, tried: done?.has(hash) ?? false }
  })
}

export async function discoverWorkspaces(catalogue: Catalogue, signal?: AbortSignal): Promise<void> {
  const { source, workspaces, store } = catalogue
  const unknown = await unknownDirectories(catalogue, signal)
  const untried = unknown.flatMap(({ hash, tried }) => (tried ? [] : hash))
  if (untried.length > 0) void store.write((sql) => saveDiscoveries(sql, untried, false))
  for (const { directory, hash } of unknown) {
    const cwds = await orNone(catalogue, source.directories().cwdsIn(directory), signal)
    const added = await abortable(Promise.all(cwds.map((cwd) => workspaces.add(cwd))), signal)
    const allExcluded = cwds.length > 0 && !added.some(Boolean)
    if (allExcluded) void store.write((sql) => saveDiscoveries(sql, [hash], true))
  }
  // Check the stored folders on disk too. A folder may have been moved, and its old path may now be a symlink.
  for (const { cwd } of await workspaces.all()) await abortable(workspaces.get(cwd), signal)
}
