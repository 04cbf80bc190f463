/** Finds a folder's git repository by reading files, without running git. */
import { createReadStream, type Stats } from 'node:fs'
import { stat } from 'node:fs/promises'
import { dirname, join, relative, resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import { realPath, selfAndParents } from '../files/paths.ts'

/** This is enough for about a thousand reflog entries. The other files that we read are much smaller. */
const MAX_FILE_BYTES = 192 * 1024

export interface Checkout {
  /** The folder that contains `.git`. */
  top: string
  /** The directory with this worktree's HEAD and its reflog. */
  gitDir: string
  /** The directory with the data that all worktrees share. */
  commonDir: string
}

const statIfThere = (path: string): Promise<Stats | undefined> => stat(path).catch(() => undefined)

/** The file's modification time, or 0 if there is no such file. */
export const gitFileTime = async (path: string): Promise<number> => (await statIfThere(path))?.mtimeMs ?? 0

/** The end of a file in a git directory, or '' if it cannot be read. */
export async function readGitFile(path: string): Promise<string> {
  const stats = await statIfThere(path)
  if (!stats?.isFile()) return ''
  const range = { start: Math.max(0, stats.size - MAX_FILE_BYTES), end: stats.size }
  return text(createReadStream(path, range)).catch(() => '')
}

export async function checkoutAt(folder: string): Promise<Checkout | undefined> {
  for (const top of selfAndParents(folder)) {
    const dotGit = join(top, '.git')
    const stats = await statIfThere(dotGit)
    if (!stats) continue
    if (stats.isDirectory()) return { top, gitDir: dotGit, commonDir: await realPath(dotGit) }
    const gitDir = resolve(top, /^gitdir: *(.+)/.exec(await readGitFile(dotGit))?.[1]?.trim() ?? '.git')
    const common = (await readGitFile(join(gitDir, 'commondir'))).trim()
    return { top, gitDir, commonDir: await realPath(resolve(gitDir, common)) }
  }
  return undefined
}

/** For a submodule, returns the checkout of the top repository that contains it. Otherwise returns `checkout`. */
export async function outermostCheckout(checkout: Checkout): Promise<Checkout> {
  const parent = dirname(checkout.top) === checkout.top ? undefined : await checkoutAt(dirname(checkout.top))
  if (!parent) return checkout
  const listed = (await readGitFile(join(parent.top, '.gitmodules'))).matchAll(/^\s*path *= *"?(.+?)"?\s*$/gm)
  const path = relative(parent.top, checkout.top).replaceAll('\\', '/')
  return listed.some((match) => match[1] === path) ? outermostCheckout(parent) : checkout
}
