/** Where a folder's git repository is, going by its files alone. */
import { open, stat } from 'node:fs/promises'
import { dirname, join, relative, resolve } from 'node:path'
import { realPath, selfAndParents } from '../files/paths.ts'

const SMALL_FILE_BYTES = 16_384

export interface Checkout {
  /** The folder that holds `.git`. */
  top: string
  /** Has this worktree's HEAD and its reflog. */
  gitDir: string
  /** Has what all worktrees share. */
  commonDir: string
}

/** One end of a file in a git directory, or '' if it cannot be read. */
export async function readGitFile(
  path: string,
  size = SMALL_FILE_BYTES,
  end: 'start' | 'end' = 'start',
): Promise<string> {
  const stats = await stat(path).catch(() => undefined)
  const file = stats?.isFile() ? await open(path).catch(() => undefined) : undefined
  if (!stats || !file) return ''
  try {
    const length = Math.min(size, stats.size)
    const { buffer, bytesRead } = await file.read(
      Buffer.allocUnsafe(length),
      0,
      length,
      end === 'end' ? stats.size - length : 0,
    )
    return buffer.toString('utf8', 0, bytesRead)
  } finally {
    await file.close()
  }
}

export async function checkoutAt(folder: string): Promise<Checkout | undefined> {
  const tops = [...selfAndParents(folder)]
  const found = await Promise.all(tops.map((top) => stat(join(top, '.git')).catch(() => undefined)))
  const index = found.findIndex(Boolean)
  const top = tops[index]
  if (top === undefined) return undefined
  const dotGit = join(top, '.git')
  if (found[index]!.isDirectory()) return { top, gitDir: dotGit, commonDir: await realPath(dotGit) }
  const gitDir = resolve(top, /^gitdir: *(.+)/.exec(await readGitFile(dotGit))?.[1]?.trim() ?? '.git')
  const common = (await readGitFile(join(gitDir, 'commondir'))).trim()
  return { top, gitDir, commonDir: await realPath(resolve(gitDir, common)) }
}

/** The checkout itself, or for a submodule that of the repository which it is part of. */
export async function outermost(checkout: Checkout): Promise<Checkout> {
  const parent = dirname(checkout.top) === checkout.top ? undefined : await checkoutAt(dirname(checkout.top))
  if (!parent) return checkout
  const listed = (await readGitFile(join(parent.top, '.gitmodules'))).matchAll(/^\s*path *= *"?(.+?)"?\s*$/gm)
  const path = relative(parent.top, checkout.top).replaceAll('\\', '/')
  return listed.some((match) => match[1] === path) ? outermost(parent) : checkout
}

/**
 * When the repository was made, which differs between clones and survives a move. Git writes `description` once, and a
 * move to another disk keeps its time. A time in whole seconds may be an archive's, which many repositories share.
 */
export async function fingerprintOf({ commonDir }: Checkout): Promise<string | null> {
  const written = (await stat(join(commonDir, 'description')).catch(() => undefined))?.mtimeMs ?? 0
  const made = written % 1000 ? written : (await stat(commonDir).catch(() => undefined))?.birthtimeMs
  return made ? String(Math.floor(made)) : null
}
