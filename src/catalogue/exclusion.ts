/** Decides which folders the `exclude` setting covers. */
import { expandHome, isGlob, realPath, selfAndParents } from '../files/paths.ts'
import { exists } from '../files/read.ts'
import { library } from '../platform/libraries.ts'
import type { ResolvedFolder } from '../store/rows.ts'
import { canonicalPath, foldersListedIn } from '../text/folder-patterns.ts'

export type Excluded = (folder: ResolvedFolder) => boolean

const isAbsolute = (pattern: string): boolean => /^(?:\/|[a-z]:(?:\/|$))/i.test(pattern)

/** `~/a, b` may mean one folder or two. Returns the paths for both meanings, unless a folder has exactly that name. */
async function readingsOf(entry: string): Promise<string[]> {
  const typed = expandHome(entry).replaceAll('\\', '/')
  if (isAbsolute(typed) && (await exists(typed))) return [typed]
  return [...new Set([typed, ...foldersListedIn(entry).map((each) => expandHome(each).replaceAll('\\', '/'))])]
}

/**
 * A pattern excludes the folders that it matches, and all folders below them. A relative pattern matches at any depth.
 * When in doubt, we exclude: links are followed in both the pattern and the folder, and letter case is ignored.
 */
export async function excluder(entries: readonly string[]): Promise<Excluded> {
  const tests: ((path: string) => boolean)[] = []
  for (const pattern of (await Promise.all(entries.map(readingsOf))).flat()) {
    const absolute = isAbsolute(pattern)
    const spellings = (absolute ? [pattern, await realPath(`${pattern}/`)] : [pattern]).map(canonicalPath)
    tests.push((path) => spellings.some((each) => (absolute ? path === each : path.endsWith(`/${each}`))))
    if (!isGlob(pattern)) continue
    // Brackets are often part of a folder's name, so each glob is also tried with its brackets as plain text.
    const globs = spellings.flatMap((each) => [each, each.replace(/[()[\]]/g, '\\$&')])
    for (const glob of globs) tests.push(library('micromatch').matcher(absolute ? glob : `**/${glob}`, { dot: true }))
  }
  return ({ cwd, real }) =>
    tests.some((test) => [...selfAndParents(cwd), ...selfAndParents(real)].some((path) => test(canonicalPath(path))))
}
