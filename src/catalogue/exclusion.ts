/** The `exclude` setting. */
import { expandHome, isGlob, realPath, selfAndParents } from '../files/paths.ts'
import { library } from '../platform/libraries.ts'
import type { ResolvedFolder } from '../store/rows.ts'

export type Excluded = (folder: ResolvedFolder) => boolean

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
  return ({ cwd, real }) =>
    tests.some((test) => [...selfAndParents(cwd), ...selfAndParents(real)].some((path) => test(plain(path))))
}
