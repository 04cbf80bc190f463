/** Finds which files have changed on disk since a given time, and which are gone. */
import { stat } from 'node:fs/promises'
import { relative, resolve } from 'node:path'
import { realPath } from '../files/paths.ts'
import { codeOf } from '../platform/errors.ts'
import { git } from './program.ts'
import { entryAt, type Reflog } from './reflog.ts'

/** When git switches branches, it writes the files at most this long before it adds the reflog entry. */
const CHECKOUT_MS = 2000

export interface FileChanges {
  changed: string[]
  gone: string[]
}

/** Null if the file is gone, and 0 if we cannot tell. */
const modifiedAt = (path: string): Promise<number | null> =>
  stat(path).then(
    ({ mtimeMs }) => Math.floor(mtimeMs),
    (error: unknown) => (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR' ? null : 0),
  )

/**
 * `paths` are relative to `folder`, or absolute. We use modification times, because it is not safe to let git read the
 * working tree (see `program.ts`). Switching to another branch and back also updates those times. So for a file that
 * git wrote, we compare the commit that was checked out at `time` with HEAD.
 */
export async function fileChangesSince(
  reflog: Reflog,
  folder: string,
  paths: readonly string[],
  time: number,
  signal: AbortSignal,
): Promise<FileChanges> {
  const times = new Map<string, number | null>()
  await Promise.all(paths.map(async (path) => times.set(path, await modifiedAt(resolve(folder, path)))))
  const moves = reflog.entries.filter(({ at, message }) => at > time && !message.startsWith('commit'))
  const newer = paths.filter((path) => times.get(path)! > time)
  const byGit = newer.filter((path) =>
    moves.some(({ at }) => times.get(path)! <= at && at - times.get(path)! < CHECKOUT_MS),
  )
  const then = entryAt(reflog, time)?.commit
  const diff =
    then &&
    byGit[0] &&
    (await git(reflog.checkout.top, ['diff-tree', '-r', '-z', '--name-only', then, 'HEAD', '--'], signal))
  const [top, start] = await Promise.all([realPath(reflog.checkout.top), realPath(folder)])
  const different = new Set(diff?.split('\0'))
  const differs = (path: string): boolean => different.has(relative(top, resolve(start, path)).replaceAll('\\', '/'))
  return {
    changed: newer.filter((path) => !byGit.includes(path) || differs(path)),
    gone: paths.filter((path) => times.get(path) === null),
  }
}
