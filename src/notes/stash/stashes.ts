/** Saving, loading, expiring and removing stashes. Every change is made under the folder's lock. */
import { mkdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { assertWritable, type Folder, resolveInside } from '../../files/inside.ts'
import { withLock } from '../../files/lock.ts'
import { assertSize, MIB, namesIn, readBytes, decodeFile } from '../../files/read.ts'
import { moveFile, writeAtomically } from '../../files/write.ts'
import { Refusal } from '../../messages/phrase.ts'
import { STASH } from '../../messages/stash.ts'
import { library } from '../../platform/libraries.ts'
import { bytes } from '../../text/budget.ts'
import { encodingOf, withLf } from '../../text/decode.ts'
import { splitFrontMatter, withField } from '../../text/front-matter.ts'
import { redact } from '../../text/redact.ts'
import { type Clock, DAY, parseDate } from '../../text/time.ts'
import {
  ACCESSED,
  accessTimes,
  cleanName,
  EXPIRED,
  fileNameOf,
  listStashes,
  removedName,
  resolveStash,
  slugOf,
  type Stash,
  STASHES,
  type StashListing,
} from './files.ts'

const MAX_STASH_BYTES = 8 * MIB
const LOCK = { file: `${STASHES}/.lock`, gitignore: '*\n' }
const LAST_ID = `${STASHES}/.last-id`

export const assertStashFits = (size: number): void => assertSize(STASH.theStash, size, MAX_STASH_BYTES)

const timestamp = (time: number): string => new Date(time).toISOString().replace(/\.\d+/, '')

/**
 * Reserves an id that is higher than any used before. It also checks the ids in the folder's file names, which include
 * removed stashes and any stash that was saved after `stashes` was read.
 */
async function reserveId(root: string, stashes: readonly Stash[]): Promise<number> {
  const path = await resolveInside(root, LAST_ID)
  const noted = Number(/\d{1,9}/.exec(decodeFile((await readBytes(path, MIB)) ?? Buffer.alloc(0), LAST_ID))?.[0] ?? 0)
  const named = (await namesIn(dirname(path))).map((name) => Number(/^\.?(\d{1,9})-/.exec(name)?.[1] ?? 0))
  const id = [...named, ...stashes.map((stash) => stash.id ?? 0)].reduce((a, b) => Math.max(a, b), noted) + 1
  await writeAtomically(path, `${id}\n`)
  return id
}

/** Moves a stash to the folder `to`, and returns its new path. If the file name is taken, a number is added. */
async function move(root: string, stash: Stash, to: string, nameAs = (name: string): string => name): Promise<string> {
  const folder = await resolveInside(root, to)
  await mkdir(folder, { recursive: true })
  const taken = new Set((await namesIn(folder)).map((name) => name.toLowerCase()))
  let name = fileNameOf(stash)
  for (let copy = 2; taken.has(nameAs(name).toLowerCase()); copy++)
    name = fileNameOf(stash).replace(/\.md$/i, `-${copy}.md`)
  // If the stash is a link, move the link itself and not the file that it points to.
  const entry = join(await resolveInside(root, dirname(stash.path)), basename(stash.path))
  await moveFile(entry, join(folder, nameAs(name)))
  return `${to}/${nameAs(name)}`
}

export const expiryOf = ({ created, accessed }: Stash, ttlDays: number): number =>
  ttlDays === 0 ? Infinity : Math.max(created, accessed) + ttlDays * DAY

/** Lists all stashes. First it tries to move those that were not used for `ttlDays` to `expired/`. */
export async function currentStashes(folder: Folder, ttlDays: number, clock: Clock): Promise<StashListing> {
  const isDue = (stash: Stash): boolean => !stash.expired && expiryOf(stash, ttlDays) <= clock.now
  const list = (): Promise<StashListing> => listStashes(folder.root, clock.zone)
  const listing = await list()
  if (!listing.stashes.some(isDue)) return listing
  await withLock(folder, LOCK, async () => {
    for (const stash of (await list()).stashes.filter(isDue)) await move(folder.root, stash, EXPIRED)
  }).catch(() => 'a later list will move them')
  return list()
}

export interface StashDraft {
  name: string
  mode: 'summary' | 'full'
  body: string
}

interface SavedStash {
  id: number
  name: string
  path: string
  text: string
}

export async function saveStash(folder: Folder, draft: StashDraft, clock: Clock): Promise<SavedStash> {
  const { root } = folder
  assertWritable(folder)
  assertStashFits(bytes(draft.body))
  const [name, body] = [cleanName(draft.name) || 'stash', redact(draft.body, 'keep').trimEnd()]
  if (!body) throw new Refusal(STASH.empty)
  // List the stashes before taking the lock, so that other writers wait only briefly.
  const [earlier, removed] = [await listStashes(root, clock.zone), await listStashes(root, clock.zone, 'removed')]
  return withLock(folder, LOCK, async () => {
    const id = await reserveId(root, [...earlier.stashes, ...removed.stashes])
    const path = `${STASHES}/${id}-${slugOf(name)}.md`
    const time = timestamp(clock.now)
    const named = library('js-yaml').dump({ id, name }, { lineWidth: -1 })
    const text = `---\n${named}created: ${time}\naccessed: ${time}\nmode: ${draft.mode}\n---\n\n${body}\n`
    assertStashFits(bytes(text))
    await writeAtomically(await resolveInside(root, path), text)
    return { id, name, path, text }
  })
}

async function bytesOf(stash: Stash): Promise<Buffer> {
  // Twice the limit is allowed, so that a stash which was saved at the limit still opens after an edit.
  const data = await readBytes(stash.real, 2 * MAX_STASH_BYTES)
  if (data) return data
  throw new Refusal(STASH.justRemoved(stash.path))
}

/**
 * Records that a stash was loaded. A UTF-8 file with a valid `accessed` line gets a new date in that line. Any other
 * file is left unchanged, and the time goes into the `ACCESSED` file.
 */
async function recordAccess(root: string, stash: Stash, now: number): Promise<void> {
  const data = await bytesOf(stash)
  const text = data.toString()
  const accessed = splitFrontMatter(text).fields.get('accessed')
  if (encodingOf(data) === 'utf-8' && accessed && parseDate(accessed)) {
    const { head, body } = withField(text, 'accessed', timestamp(now))
    return writeAtomically(stash.real, head + body)
  }
  await writeAtomically(
    await resolveInside(root, ACCESSED),
    JSON.stringify({ ...(await accessTimes(root)), [fileNameOf(stash)]: now }),
  )
}

/** Reads a stash. If the folder can be written, it also records the use and moves an expired stash back. */
export async function loadStash(folder: Folder, ref: string, clock: Clock): Promise<{ stash: Stash; body: string }> {
  const { root } = folder
  const stash = resolveStash((await listStashes(root, clock.zone)).stashes, ref)
  const body = splitFrontMatter(withLf(decodeFile(await bytesOf(stash), stash.path)))
    .body.replace(/^\n+/, '')
    .trimEnd()
  const path = await withLock(folder, LOCK, async () => {
    await recordAccess(root, stash, clock.now)
    return stash.expired ? move(root, stash, STASHES) : stash.path
  }).catch(() => stash.path)
  return { stash: { ...stash, path }, body }
}

/** Removes a stash by renaming its file. The returned stash has the new path, from which it can be restored. */
export async function removeStash(folder: Folder, ref: string, clock: Clock): Promise<Stash> {
  assertWritable(folder)
  const stash = resolveStash((await listStashes(folder.root, clock.zone)).stashes, ref)
  return {
    ...stash,
    path: await withLock(folder, LOCK, () => move(folder.root, stash, dirname(stash.path), removedName)),
  }
}

export async function restoreStash(folder: Folder, ref: string, clock: Clock): Promise<Stash> {
  assertWritable(folder)
  const { stashes } = await listStashes(folder.root, clock.zone, 'removed')
  if (stashes.length === 0) throw new Refusal(STASH.noneRemoved)
  const stash = resolveStash(stashes, ref)
  return { ...stash, path: await withLock(folder, LOCK, () => move(folder.root, stash, dirname(stash.path))) }
}
