/** Resolves paths in a workspace, and refuses any path that a symbolic link leads out of that workspace. */
import { lstat, realpath } from 'node:fs/promises'
import { isAbsolute, join, relative, sep } from 'node:path'
import { FILES } from '../messages/files.ts'
import { Refusal } from '../messages/phrase.ts'
import { codeOf } from '../platform/errors.ts'
import { type FoundFile, statFile } from './read.ts'

/** A workspace in which stashes, handoffs and journals are kept. */
export interface Folder {
  root: string
  readOnly: boolean
}

export function assertWritable({ readOnly }: Folder): void {
  if (readOnly) throw new Refusal(FILES.readOnly)
}

/** The real path of `path` (with `/` separators) under `root`. It need not exist yet. */
export async function resolveInside(root: string, path: string): Promise<string> {
  const top = await realpath(root)
  let real = top
  for (const name of path.split('/')) {
    real = join(real, name)
    const stats = await lstat(real).catch((error: unknown) => {
      if (codeOf(error) !== 'ENOENT') throw error
    })
    if (!stats?.isSymbolicLink()) continue
    real = await realpath(real).catch(() => {
      throw new Refusal(FILES.brokenLink(path))
    })
    const fromTop = relative(top, real)
    if (fromTop.split(sep)[0] === '..' || isAbsolute(fromTop)) throw new Refusal(FILES.linkLeavesWorkspace(path))
  }
  return real
}

/** Undefined if there is no such file. */
export async function fileInside(root: string, path: string): Promise<FoundFile | undefined> {
  const real = await resolveInside(root, path)
  const stats = await statFile(real)
  return stats && { path, real, stats }
}
