/** Which folders are the same workspace, the same repository, or out of bounds. */
import { readFile, realpath, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import type { Scope } from '../config.ts'
import { library } from '../libraries.ts'

/** One spelling of a folder that sessions ran in. */
export interface Place {
  cwd: string
  /** The real path, in a form that `===` can compare. */
  workspace: string
  /** The git directory that all worktrees of its repository share. */
  repository: string | null
}

export const comparable = (path: string, platform: string = process.platform): string =>
  platform === 'win32' ? path.replaceAll('/', '\\').toLowerCase() : path

export const expandHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => homedir())

/** The real path. Of a folder since deleted, as much as still exists is resolved. */
async function realPath(path: string): Promise<string> {
  try {
    return await realpath(path)
  } catch {
    return dirname(path) === path ? path : join(await realPath(dirname(path)), basename(path))
  }
}

function* selfAndParents(path: string): Generator<string> {
  yield path
  if (dirname(path) !== path) yield* selfAndParents(dirname(path))
}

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

export async function placeOf(cwd: string): Promise<Place> {
  const real = await realPath(resolve(cwd))
  return { cwd, workspace: comparable(real), repository: await repositoryOf(real) }
}

export function inScope(scope: Scope, here: Place, other: Place): boolean {
  if (scope === 'global' || other.workspace === here.workspace) return true
  return scope === 'repository' && here.repository !== null && other.repository === here.repository
}

export const isGlob = (pattern: string): boolean => /[*?[{(]/.test(pattern)

export type Excluded = (place: Place) => boolean

/**
 * A pattern excludes the folders it matches and all below them; one that is not absolute matches at any depth.
 * Every doubt falls on the side of privacy: either spelling of either path counts, in any letter case.
 */
export async function excluder(patterns: readonly string[]): Promise<Excluded> {
  const plain = (path: string): string =>
    path
      .replaceAll('\\', '/')
      .replace(/(?<=.)\/+$/, '')
      .toLowerCase()
  const tests: ((path: string) => boolean)[] = []
  for (const pattern of patterns.map((each) => expandHome(each).replaceAll('\\', '/'))) {
    const absolute = /^(?:[a-z]:)?\//i.test(pattern)
    const spellings = absolute ? [pattern, await realPath(pattern)].map(plain) : [plain(pattern)]
    tests.push((path) => spellings.some((each) => (absolute ? path === each : path.endsWith(`/${each}`))))
    if (!isGlob(pattern)) continue
    // Parentheses are far more often part of a folder's name than a group.
    const globs = spellings.flatMap((each) => [each, each.replace(/[()[\]]/g, '\\$&')])
    for (const glob of globs) tests.push(library('micromatch').matcher(absolute ? glob : `**/${glob}`, { dot: true }))
  }
  return ({ cwd, workspace }) =>
    tests.some((test) => [...selfAndParents(cwd), ...selfAndParents(workspace)].some((path) => test(plain(path))))
}
