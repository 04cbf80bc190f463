/** Finds the files that a path or glob names, in any letter case, within bounds that hold in any tree. */
import type { Dirent, Stats } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { dirname, join, posix } from 'node:path'
import { FILES } from '../messages/files.ts'
import { causeOf, type Phrase } from '../messages/phrase.ts'
import { messageOf } from '../platform/errors.ts'
import { library } from '../platform/libraries.ts'
import { inside } from './inside.ts'
import { isGlob } from './paths.ts'
import { statFile } from './read.ts'

/** A glob stops after this many folder entries, matches or milliseconds. It goes breadth first. */
const MAX_ENTRIES = 20_000
const MAX_MATCHES = 200
const MAX_WALK_MS = 150
const SKIPPED_FOLDERS = new Set(['.git', 'node_modules'])
/** `handoff-template.md` is a template, and `fix-email-template.md` is a handoff about one. */
const BOILERPLATE =
  /^\._|^[._\d-]{0,5}(?:readme|(?:(?:session[-_ ])?hand(?:off|over)s?|交接(?:文档)?)?[-_. ]?(?:templates?|模板))(?![a-z])/i

export interface FoundFile {
  /** Relative to the workspace, spelled as on disk, with `/`. */
  path: string
  real: string
  stats: Stats
}

export type ExcludedFolder = (folder: string) => Promise<boolean>

const folded = (name: string): string => name.normalize().toLowerCase()

export class Finder {
  /** Why something that matched was passed over, or why a walk stopped. */
  readonly problems: Phrase[] = []
  readonly #root: string
  readonly #isExcluded: ExcludedFolder
  readonly #listings = new Map<string, Promise<Dirent[]>>()

  constructor(root: string, isExcluded: ExcludedFolder) {
    this.#root = root
    this.#isExcluded = isExcluded
  }

  /** The non-empty regular files inside the workspace that match, last modified first. */
  find(pattern: string): Promise<FoundFile[]> {
    // One pattern that cannot be used must not cost the others.
    return this.#find(pattern).catch(
      (error: unknown) => (this.problems.push(FILES.badPattern(pattern, messageOf(error))), []),
    )
  }

  async #find(pattern: string): Promise<FoundFile[]> {
    const names = posix.normalize(pattern).split('/')
    const paths = new Set(await this.#spellings(names))
    const fixed = names.findIndex(isGlob)
    for (const base of fixed < 0 ? [] : await this.#spellings(names.slice(0, fixed))) {
      for (const path of await this.#walk(base, names.slice(fixed).join('/'))) paths.add(path)
    }
    const files = await Promise.all([...paths].map((path) => this.#check(path)))
    return files.flat().sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs || (a.path < b.path ? 1 : -1))
  }

  #list(folder: string): Promise<Dirent[]> {
    if (!this.#listings.has(folder)) {
      const listing = readdir(join(this.#root, folder), { withFileTypes: true }).catch(() => [])
      this.#listings.set(folder, listing)
    }
    return this.#listings.get(folder)!
  }

  async #spellings(names: readonly string[], folder = ''): Promise<string[]> {
    if (names.length === 0) return [folder]
    const wanted = folded(names[0]!)
    const matches = (await this.#list(folder)).filter(({ name }) => folded(name) === wanted)
    const deeper = matches.map(({ name }) => this.#spellings(names.slice(1), posix.join(folder, name)))
    return (await Promise.all(deeper)).flat()
  }

  async #walk(base: string, glob: string): Promise<string[]> {
    const isMatch = library('micromatch').matcher(glob, { nocase: true, dot: true })
    const depth = glob.includes('**') ? Infinity : glob.split('/').length
    const deadline = performance.now() + MAX_WALK_MS
    const matches: string[] = []
    const folders = ['']
    let seen = 0
    for (const folder of folders) {
      // Last name first, so that among dated names the latest are the ones within bounds.
      for (const entry of (await this.#list(posix.join(base, folder))).toReversed()) {
        if (++seen > MAX_ENTRIES || matches.length >= MAX_MATCHES || performance.now() > deadline) {
          this.problems.push(FILES.stoppedLooking(posix.join(base, glob), seen - 1))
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

  async #check(path: string): Promise<FoundFile[]> {
    try {
      if (await this.#isExcluded(dirname(join(this.#root, path)))) return []
      const real = await inside(this.#root, path)
      if (await this.#isExcluded(dirname(real))) return []
      const stats = await statFile(real)
      return stats?.size ? [{ path, real, stats }] : []
    } catch (error) {
      this.problems.push(causeOf(error))
      return []
    }
  }
}
