/** Finds the files that match a path or glob, in any letter case. Limits keep the search short in a huge tree. */
import type { Dirent } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { dirname, join, posix } from 'node:path'
import { FILES } from '../messages/files.ts'
import { causeOf, type Phrase } from '../messages/phrase.ts'
import { messageOf } from '../platform/errors.ts'
import { library } from '../platform/libraries.ts'
import { resolveInside } from './inside.ts'
import { isGlob } from './paths.ts'
import { type FoundFile, statFile } from './read.ts'

/** The search for one glob stops when it reaches any of these limits. It visits the least deep folders first. */
const MAX_ENTRIES = 20_000
const MAX_MATCHES = 200
const MAX_WALK_MS = 150
const SKIPPED_FOLDERS = new Set(['.git', 'node_modules'])
/** A glob skips READMEs and templates such as `handoff-template.md`, but not the handoff `fix-email-template.md`. */
const BOILERPLATE =
  /^\._|^[._\d-]{0,5}(?:readme|(?:(?:session[-_ ])?hand(?:off|over)s?|交接(?:文档)?)?[-_. ]?(?:templates?|模板))(?![a-z])/i

type ExcludedFolder = (folder: string) => Promise<boolean>

type Lister = (folder: string) => Promise<Dirent[]>

const folded = (name: string): string => name.normalize().toLowerCase()

/** Lists each folder only once. An unreachable network folder blocks one of Node's few I/O threads, which DSH needs. */
function listerIn(root: string): Lister {
  const listings = new Map<string, Promise<Dirent[]>>()
  return (folder) => {
    const listing = listings.get(folder) ?? readdir(join(root, folder), { withFileTypes: true }).catch(() => [])
    listings.set(folder, listing)
    return listing
  }
}

/** Finds the paths that match `names` in any letter case. For example, `['docs', 'a.md']` finds `Docs/A.md`. */
async function spellings(list: Lister, names: readonly string[], folder = ''): Promise<string[]> {
  if (names.length === 0) return [folder]
  const matches = (await list(folder)).filter(({ name }) => folded(name) === folded(names[0]!))
  const deeper = matches.map(({ name }) => spellings(list, names.slice(1), posix.join(folder, name)))
  return (await Promise.all(deeper)).flat()
}

async function walk(list: Lister, base: string, glob: string, problems: Phrase[]): Promise<string[]> {
  const isMatch = library('micromatch').matcher(glob, { nocase: true, dot: true })
  const depth = glob.includes('**') ? Infinity : glob.split('/').length
  const deadline = performance.now() + MAX_WALK_MS
  const matches: string[] = []
  const folders = ['']
  let seen = 0
  for (const folder of folders) {
    // Go in reverse order, so that `2026-05.md` is found before `2026-01.md` if a limit stops the search.
    for (const entry of (await list(posix.join(base, folder))).toReversed()) {
      if (++seen > MAX_ENTRIES || matches.length >= MAX_MATCHES || performance.now() > deadline) {
        problems.push(FILES.stoppedLooking(posix.join(base, glob), seen - 1))
        return matches
      }
      const path = posix.join(folder, entry.name)
      if (!entry.isDirectory()) {
        if (isMatch(path) && !BOILERPLATE.test(entry.name)) matches.push(posix.join(base, path))
      } else if (!SKIPPED_FOLDERS.has(entry.name) && path.split('/').length < depth) folders.push(path)
    }
  }
  return matches
}

async function pathsMatching(list: Lister, pattern: string, problems: Phrase[]): Promise<string[]> {
  const names = posix.normalize(pattern).split('/')
  const paths = await spellings(list, names)
  const fixed = names.findIndex(isGlob)
  for (const base of fixed < 0 ? [] : await spellings(list, names.slice(0, fixed)))
    paths.push(...(await walk(list, base, names.slice(fixed).join('/'), problems)))
  return [...new Set(paths)]
}

async function usableFile(root: string, path: string, isExcluded: ExcludedFolder): Promise<FoundFile[]> {
  if (await isExcluded(dirname(join(root, path)))) return []
  const real = await resolveInside(root, path)
  if (await isExcluded(dirname(real))) return []
  const stats = await statFile(real)
  return stats?.size ? [{ path, real, stats }] : []
}

/**
 * For each pattern, the non-empty regular files inside `root` that match, last modified first. If a file is skipped
 * or a search stops early, the reason is added to `problems`.
 */
export function findFiles(
  root: string,
  patterns: readonly string[],
  isExcluded: ExcludedFolder,
  problems: Phrase[] = [],
): Promise<FoundFile[][]> {
  const list = listerIn(root)
  // One pattern or file that cannot be used must not stop the others from being found.
  const skip = (problem: Phrase): never[] => (problems.push(problem), [])
  const fileAt = (path: string): Promise<FoundFile[]> =>
    usableFile(root, path, isExcluded).catch((error: unknown) => skip(causeOf(error)))
  return Promise.all(
    patterns.map(async (pattern) => {
      const paths = await pathsMatching(list, pattern, problems).catch((error: unknown) =>
        skip(FILES.badPattern(pattern, messageOf(error))),
      )
      const files = await Promise.all(paths.map(fileAt))
      return files.flat().sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs || (a.path < b.path ? 1 : -1))
    }),
  )
}
