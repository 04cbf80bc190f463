/** Which folders are the same workspace, or the same repository. */
import { readFile, stat } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import type { Scope } from '../config.ts'
import { comparable, realPath, selfAndParents } from '../files/paths.ts'
import type { Workspace } from '../store/rows.ts'

async function smallFile(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined)
  return stats?.isFile() && stats.size < 4096 ? readFile(path, 'utf8').catch(() => '') : ''
}

async function repositoryOf(folder: string): Promise<string | null> {
  const candidates = [...selfAndParents(folder)].map((parent) => join(parent, '.git'))
  const found = await Promise.all(candidates.map((path) => stat(path).catch(() => undefined)))
  const index = found.findIndex(Boolean)
  const dotGit = candidates[index]
  if (dotGit === undefined) return null
  if (found[index]!.isDirectory()) return comparable(await realPath(dotGit))
  const gitDir = resolve(dirname(dotGit), /^gitdir: *(.+)/.exec(await smallFile(dotGit))?.[1]?.trim() ?? '.git')
  return comparable(await realPath(resolve(gitDir, (await smallFile(join(gitDir, 'commondir'))).trim())))
}

export async function workspaceAt(cwd: string): Promise<Workspace> {
  const real = await realPath(resolve(cwd))
  return { cwd, real: comparable(real), repository: await repositoryOf(real) }
}

export function inScope(scope: Scope, here: Workspace, other: Workspace): boolean {
  if (scope === 'global' || other.real === here.real) return true
  return scope === 'repository' && here.repository !== null && other.repository === here.repository
}
