/** Finds the folders in `exclude` that are not on disk, so that the user learns of a misspelt path. */
import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { CONFIG } from '../messages/config.ts'
import type { Phrase } from '../messages/phrase.ts'
import { withTimeoutOrUndefined } from '../platform/deadlines.ts'
import { canonicalPath, foldersListedIn } from '../text/folder-patterns.ts'
import { expandHome } from './paths.ts'

const LOOKUP_MS = 3000
/** Matches an entry that was meant as a full path, even if it has brackets around it, as in `(~/a)`. */
const FULL_PATH = /^\(?(?:\/|[a-z]:)|~\//i

/** Finds `path` on disk in any letter case, as `exclude` does. With `isPrefix`, `/a/pro` also finds `/a/project`. */
async function findOnDisk(path: string, isPrefix = false): Promise<string | undefined> {
  if (await stat(path).catch(() => undefined)) return path
  const parent = dirname(path) === path ? undefined : await findOnDisk(dirname(path))
  if (!parent) return undefined
  const wanted = canonicalPath(basename(path))
  const names = await readdir(parent).catch(() => [])
  const name = names.find((each) =>
    isPrefix ? canonicalPath(each).startsWith(wanted) : canonicalPath(each) === wanted,
  )
  return name && join(parent, name)
}

/** Returns the full paths in an entry that are not on disk. A glob is checked up to its first special character. */
async function missingIn(entry: string): Promise<string[]> {
  const startOf = (pattern: string): string => expandHome(pattern).split(/[*?[{]/)[0]!
  const isThere = (pattern: string): Promise<unknown> =>
    findOnDisk(startOf(pattern), startOf(pattern) !== expandHome(pattern))
  const missing: string[] = []
  for (const folder of foldersListedIn(entry).filter((each) => FULL_PATH.test(each))) {
    // The entry `/work/Acme, Inc` is also read as a list. If the whole entry exists, do not report `/work/Acme`.
    const isPartOfName = canonicalPath(startOf(entry)).includes(canonicalPath(startOf(folder)))
    if (!(isPartOfName && (await isThere(entry))) && !(await isThere(folder))) missing.push(folder)
  }
  return missing
}

/** The running lookups, by entry. We never start one twice, because an unreachable network drive blocks a thread. */
const lookups = new Map<string, Promise<string[]>>()

/**
 * Describes each folder in `exclude` that is not on disk. Call it only when the user asks, because it can be slow.
 * It stops at the first drive that does not answer, and then `isStuck` is true.
 */
export async function checkExclude(entries: readonly string[]): Promise<{ problems: Phrase[]; isStuck: boolean }> {
  const problems: Phrase[] = []
  for (const entry of entries) {
    const lookup = lookups.get(entry) ?? missingIn(entry).finally(() => lookups.delete(entry))
    lookups.set(entry, lookup)
    const missing = await withTimeoutOrUndefined(LOOKUP_MS, undefined, () => lookup)
    if (!missing) return { problems: [...problems, CONFIG.noAnswer(entry)], isStuck: true }
    problems.push(...missing.map(CONFIG.noSuchFolder))
  }
  return { problems, isStuck: false }
}
