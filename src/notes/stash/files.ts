/** Finds and reads stash files (saved notes). Their author may be this plugin, the user, or the ctx-stash skill. */
import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { fileInside, resolveInside } from '../../files/inside.ts'
import { type FoundFile, MIB, namesIn, readTextStart, readBytes } from '../../files/read.ts'
import { FILES } from '../../messages/files.ts'
import { causeOf, type Phrase, Refusal } from '../../messages/phrase.ts'
import { STASH } from '../../messages/stash.ts'
import { type Fields, fieldsOf, parseJson } from '../../platform/fields.ts'
import { clip } from '../../text/budget.ts'
import { FRONT_MATTER_CHARS, splitFrontMatter } from '../../text/front-matter.ts'
import { oneLine } from '../../text/quote.ts'
import { redact } from '../../text/redact.ts'
import { parseDate } from '../../text/time.ts'

export const STASHES = '.dsh/stashes'
export const EXPIRED = `${STASHES}/expired`
/** This file records when each stash was last loaded, for stashes whose own `accessed` line we cannot update. */
export const ACCESSED = `${STASHES}/.accessed`
const STASH_FILE = /^(?!readme\.md$)[^.].*\.md$/i
/** A removed stash is renamed in place, which needs no room on the disk. */
const REMOVED_FILE = /^\.(.+\.md)\.removed$/i
export const NAME_BYTES = 200
const FILE_NAME_BYTES = 96

export interface Stash extends FoundFile {
  /** Undefined for a file that has no number in its front matter or its name. */
  id: number | undefined
  name: string
  mode: string
  created: number
  accessed: number
  expired: boolean
}

/** The stash's file name. For a removed stash, this is the name that it had before. */
export const fileNameOf = ({ path }: FoundFile): string => posix.basename(path).replace(REMOVED_FILE, '$1')

export const hasStashFile = (root: string, name: string): boolean =>
  [STASHES, EXPIRED].some((folder) => existsSync(join(root, folder, name)))

export const removedName = (name: string): string => `.${name}.removed`

/** What the user types to choose this stash: its id, or else its file name. */
export const stashRef = (stash: Stash): string => String(stash.id ?? fileNameOf(stash))

export const cleanName = (name: string): string => clip(oneLine(redact(name, 'keep')), NAME_BYTES)

/** Turns a name into text that is safe in a file name on any system. Letters of every language are kept. */
export function slugOf(name: string): string {
  const words =
    name
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []
  return clip(words.join('-'), FILE_NAME_BYTES).replace(/-?…$/, '') || 'stash'
}

export async function accessTimes(root: string): Promise<Fields> {
  const data = await resolveInside(root, ACCESSED)
    .then((path) => readBytes(path, MIB))
    .catch(() => undefined)
  return fieldsOf(data && parseJson(data.toString()))
}

function readStash(file: FoundFile, loadedAt: unknown, zone: string | undefined, problems: Phrase[]): Stash {
  const { path, stats } = file
  let start = ''
  try {
    start = readTextStart(file, FRONT_MATTER_CHARS)
  } catch (error) {
    // An unreadable stash is still listed, so that the user can remove it.
    problems.push(causeOf(error))
  }
  const { fields, problem } = splitFrontMatter(start)
  if (problem) problems.push(FILES.brokenFrontMatter(path, problem))
  const date = (key: string): number | undefined => {
    const written = fields.get(key)?.replace(/^(?:null|never|~)$/i, '')
    const period = written ? parseDate(written, zone) : undefined
    if (written && !period) problems.push(STASH.unclearDate(path, `${key}: ${written}`))
    return written ? (period?.since ?? stats.mtimeMs) : undefined
  }
  const [, number, stem = ''] = /^(?:(\d{1,9})(?:[-_ ]|(?=\.md$)))?(.*)\.md$/is.exec(fileNameOf(file))!
  const id = /^#?(\d{1,9})$/.exec(fields.get('id')?.trim() ?? '')?.[1] ?? number
  const created = date('created') ?? stats.mtimeMs
  const name = cleanName(fields.get('name') || stem)
  const mode = cleanName(fields.get('mode') || 'summary').toLowerCase()
  const expired = path.startsWith(`${EXPIRED}/`)
  const accessed = Math.max(date('accessed') ?? created, Number(loadedAt) || 0)
  return { id: id === undefined ? undefined : Number(id), name, mode, created, accessed, expired, ...file }
}

export interface StashListing {
  stashes: Stash[]
  /** A message for each problem that was found in the files. */
  problems: Phrase[]
}

/** Lists the stashes in order of id, including expired ones. With `removed`, it lists only the removed stashes. */
export async function listStashes(root: string, zone?: string, which?: 'removed'): Promise<StashListing> {
  const { stashes, problems }: StashListing = { stashes: [], problems: [] }
  const times = await accessTimes(root)
  for (const folder of [STASHES, EXPIRED]) {
    for (const name of await namesIn(await resolveInside(root, folder))) {
      if (!(which ? REMOVED_FILE : STASH_FILE).test(name)) continue
      const file = await fileInside(root, `${folder}/${name}`).catch(
        (error: unknown) => void problems.push(causeOf(error)),
      )
      if (file) stashes.push(readStash(file, times[name], zone, problems))
    }
  }
  return { stashes: stashes.sort((a, b) => (a.id ?? Infinity) - (b.id ?? Infinity) || a.created - b.created), problems }
}

/** Normalises a stash's name for comparison, so that letter case and full-width letters make no difference. */
export const foldedName = (text: string): string => text.normalize('NFKC').toLowerCase().trim()

/**
 * Finds the stash that the user means. It tries the id or file name, then the exact name (the newest stash wins), and
 * then the start of a name. It refuses if no stash or several stashes match.
 */
export function resolveStash(stashes: readonly Stash[], typed: string): Stash {
  const ref = foldedName(typed).replace(/^stash:|^#(?=\d+$)/, '')
  const namesOf = (stash: Stash): string[] => [foldedName(stash.name), slugOf(stash.name)]
  const isNumber = /^\d+$/.test(ref)
  const matches = [
    stashes.filter((stash) => (isNumber && stash.id === Number(ref)) || foldedName(fileNameOf(stash)) === ref),
    stashes
      .filter((stash) => foldedName(stash.name) === ref)
      .sort((a, b) => a.created - b.created)
      .slice(-1),
    stashes.filter((stash) => slugOf(stash.name) === ref),
    // A short number never matches the start of a name. Otherwise `rm 2` could remove a stash named "2fa notes".
    stashes.filter((stash) => ref && !/^\d{1,3}$/.test(ref) && namesOf(stash).some((name) => name.startsWith(ref))),
  ].find((found) => found.length > 0)
  if (matches?.length === 1) return matches[0]!

  const shown = clip(oneLine(typed), NAME_BYTES)
  const list = (matches ?? stashes)
    .map((stash) => `\n  ${stash.id ?? '-'}  ${stash.name}  (${oneLine(fileNameOf(stash))})`)
    .slice(-30)
    .join('')
  if (matches) throw new Refusal(STASH.ambiguous(shown, list))
  throw new Refusal(STASH.noMatch(shown, list))
}
