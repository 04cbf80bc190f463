/** Stashes as they lie on disk: ours, hand-edited ones, and those of the ctx-stash skill. */
import type { Stats } from 'node:fs'
import { inside } from '../../files/inside.ts'
import { namesIn, readStart, statFile } from '../../files/read.ts'
import { FILES } from '../../messages/files.ts'
import { causeOf, type Phrase, Refusal } from '../../messages/phrase.ts'
import { STASH } from '../../messages/stash.ts'
import { clip } from '../../text/budget.ts'
import { decode } from '../../text/decode.ts'
import { FRONT_MATTER_CHARS, splitFrontMatter } from '../../text/front-matter.ts'
import { oneLine } from '../../text/quote.ts'
import { redact } from '../../text/redact.ts'
import { parseDate } from '../../text/time.ts'

export const STASHES = '.dsh/stashes'
export const EXPIRED = `${STASHES}/expired`
const NAME_BYTES = 200
const FILE_NAME_BYTES = 96

export interface Stash {
  /** Undefined for a file that has no number in its front matter or its name. */
  id: number | undefined
  name: string
  mode: string
  created: number
  accessed: number
  expired: boolean
  /** Relative to the workspace. */
  path: string
  real: string
  stats: Stats
}

export const fileNameOf = ({ path }: Stash): string => path.slice(path.lastIndexOf('/') + 1)

/** What to type to get this stash. */
export const stashRef = (stash: Stash): string => String(stash.id ?? fileNameOf(stash))

export const cleanName = (name: string): string => clip(oneLine(redact(name)), NAME_BYTES)

/** A name as part of a file name on any system. Letters of every script survive. */
export function slugOf(name: string): string {
  const words =
    name
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []
  return clip(words.join('-'), FILE_NAME_BYTES).replace(/-?…$/, '') || 'stash'
}

async function readStash(root: string, path: string, zone: string | undefined, problems: Phrase[]): Promise<Stash[]> {
  const real = await inside(root, path)
  const stats = await statFile(real)
  if (!stats) return []
  const { fields, problem } = splitFrontMatter(decode(await readStart(real, Math.min(stats.size, FRONT_MATTER_CHARS))))
  if (problem) problems.push(FILES.brokenFrontMatter(path, problem))
  const date = (key: string): number | undefined => {
    const written = fields.get(key)?.replace(/^(?:null|never|~)$/i, '')
    const period = written ? parseDate(written, zone) : undefined
    if (written && !period) problems.push(STASH.unclearDate(path, `${key}: ${written}`))
    return written ? (period?.since ?? stats.mtimeMs) : undefined
  }
  const [, number, stem = ''] = /(?:^|\/)(?:(\d{1,9})(?:[-_ ]|(?=\.md$)))?([^/]*)\.md$/i.exec(path)!
  const id = /^#?(\d{1,9})$/.exec(fields.get('id')?.trim() ?? '')?.[1] ?? number
  const created = date('created') ?? stats.mtimeMs
  const name = cleanName(fields.get('name') || stem)
  const mode = cleanName(fields.get('mode') || 'summary').toLowerCase()
  const expired = path.startsWith(`${EXPIRED}/`)
  const accessed = date('accessed') ?? created
  return [{ id: id === undefined ? undefined : Number(id), name, mode, created, accessed, expired, path, real, stats }]
}

/** All stashes by rising id, expired ones too, and what is wrong with any file. */
export async function listStashes(root: string, zone?: string): Promise<{ stashes: Stash[]; problems: Phrase[] }> {
  const stashes: Stash[] = []
  const problems: Phrase[] = []
  for (const folder of [STASHES, EXPIRED]) {
    for (const name of await namesIn(await inside(root, folder))) {
      if (!/^[^.].*\.md$/i.test(name) || /^readme\.md$/i.test(name)) continue
      const unreadable = (error: unknown): Stash[] => (problems.push(causeOf(error)), [])
      stashes.push(...(await readStash(root, `${folder}/${name}`, zone, problems).catch(unreadable)))
    }
  }
  return { stashes: stashes.sort((a, b) => (a.id ?? Infinity) - (b.id ?? Infinity) || a.created - b.created), problems }
}

/** By id, then exact name (the newest), then a unique prefix. */
export function resolveStash(stashes: readonly Stash[], typed: string): Stash {
  const fold = (text: string): string => text.normalize('NFKC').toLowerCase().trim()
  const ref = fold(typed).replace(/^stash:|^#(?=\d+$)/, '')
  const namesOf = (stash: Stash): string[] => [fold(stash.name), slugOf(stash.name)]
  const isNumber = /^\d+$/.test(ref)
  const matches = [
    stashes.filter((stash) => (isNumber && stash.id === Number(ref)) || fold(fileNameOf(stash)) === ref),
    stashes
      .filter((stash) => fold(stash.name) === ref)
      .sort((a, b) => a.created - b.created)
      .slice(-1),
    stashes.filter((stash) => slugOf(stash.name) === ref),
    // A mistyped id must not reach, and perhaps remove, a stash whose name merely starts with that digit.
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
