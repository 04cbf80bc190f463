/** Saving, loading, expiring and removing stashes. Every change is made under the folder's lock. */
import { mkdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { assertWritable, type Folder, inside } from '../../files/inside.ts'
import { withLock } from '../../files/lock.ts'
import { assertSize, MIB, namesIn, readWhole } from '../../files/read.ts'
import { makeFolder, moveFile, removeFile, writeAtomically } from '../../files/write.ts'
import { Refusal } from '../../messages/phrase.ts'
import { STASH } from '../../messages/stash.ts'
import { library } from '../../platform/libraries.ts'
import { bytes } from '../../text/budget.ts'
import { decode, isUnicode } from '../../text/decode.ts'
import { splitFrontMatter, withField } from '../../text/front-matter.ts'
import { redact, REDACTED } from '../../text/redact.ts'
import { type Clock, DAY } from '../../text/time.ts'
import { cleanName, EXPIRED, fileNameOf, listStashes, resolveStash, slugOf, type Stash, STASHES } from './files.ts'

const MAX_STASH_BYTES = 8 * MIB
const LAST_ID = `${STASHES}/.last-id`

export const assertStashFits = (size: number): void => assertSize(STASH.theStash, size, MAX_STASH_BYTES)

const timestamp = (time: number): string => new Date(time).toISOString().replace(/\.\d+/, '')

async function changing<T>(folder: Folder, clock: Clock, change: (stashes: Stash[]) => Promise<T>): Promise<T> {
  assertWritable(folder)
  await makeFolder(await inside(folder.root, STASHES), '*\n')
  const work = async (): Promise<T> => change((await listStashes(folder.root, clock.zone)).stashes)
  return withLock(folder.root, `${STASHES}/.lock`, work)
}

/** Notes the highest id there has been, plus `more`, so that removing a stash never frees its id. */
async function advanceId(root: string, stashes: readonly Stash[], more: 0 | 1): Promise<number> {
  const path = await inside(root, LAST_ID)
  const noted = Number(/\d{1,9}/.exec(decode((await readWhole(path, MIB)) ?? Buffer.alloc(0)))?.[0] ?? 0)
  // File names count too: a file that cannot be read still has its id.
  const named = (await namesIn(dirname(path))).map((name) => Number(/^\d{1,9}(?=-)/.exec(name)?.[0] ?? 0))
  const id = [...named, ...stashes.map((stash) => stash.id ?? 0)].reduce((a, b) => Math.max(a, b), noted) + more
  await writeAtomically(path, `${id}\n`)
  return id
}

/** The directory entry itself, which for a link is not what it points to. */
const entryOf = async (root: string, stash: Stash): Promise<string> =>
  join(await inside(root, dirname(stash.path)), fileNameOf(stash))

/** Returns the new path. A file of the same name that is already there is left alone. */
async function move(root: string, stash: Stash, to: string): Promise<string> {
  const folder = await inside(root, to)
  await mkdir(folder, { recursive: true })
  const taken = new Set((await namesIn(folder)).map((name) => name.toLowerCase()))
  let name = fileNameOf(stash)
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = fileNameOf(stash).replace(/\.md$/i, `-${copy}.md`)
  await moveFile(await entryOf(root, stash), join(folder, name))
  return `${to}/${name}`
}

export const expiryOf = ({ created, accessed }: Stash, ttlDays: number): number =>
  ttlDays === 0 ? Infinity : Math.max(created, accessed) + ttlDays * DAY

/** Lists the stashes, first moving those long unread to `expired/` if the folder may be written. */
export async function currentStashes(folder: Folder, ttlDays: number, clock: Clock): ReturnType<typeof listStashes> {
  const isDue = (stash: Stash): boolean => !stash.expired && expiryOf(stash, ttlDays) <= clock.now
  const listing = await listStashes(folder.root, clock.zone)
  if (folder.readOnly || !listing.stashes.some(isDue)) return listing
  await changing(folder, clock, async (stashes) => {
    for (const stash of stashes.filter(isDue)) await move(folder.root, stash, EXPIRED)
  })
  return listStashes(folder.root, clock.zone)
}

export async function saveStash(
  folder: Folder,
  draft: { name: string; mode: 'summary' | 'full'; body: string },
  clock: Clock,
): Promise<{ id: number; name: string; path: string; size: number; redacted: boolean }> {
  assertStashFits(bytes(draft.body))
  if (!draft.body.trim()) throw new Refusal(STASH.empty)
  const name = cleanName(draft.name) || 'stash'
  const body = redact(draft.body).trimEnd()
  return changing(folder, clock, async (stashes) => {
    const id = await advanceId(folder.root, stashes, 1)
    const path = `${STASHES}/${id}-${slugOf(name)}.md`
    const time = timestamp(clock.now)
    const named = library('js-yaml').dump({ id, name }, { lineWidth: -1 })
    const text = `---\n${named}created: ${time}\naccessed: ${time}\nmode: ${draft.mode}\n---\n\n${body}\n`
    assertStashFits(bytes(text))
    await writeAtomically(await inside(folder.root, path), text)
    return { id, name, path, size: bytes(text), redacted: body.includes(REDACTED) }
  })
}

/** The file with a new `accessed`. Its other bytes are kept, even in an encoding that we can only guess. */
function touched(data: Buffer, now: number): Buffer {
  const encoding = isUnicode(data) ? 'utf8' : 'latin1'
  const text = isUnicode(data) && data[0]! >= 0xfe ? decode(data) : data.toString(encoding)
  const { head, body } = withField(text, 'accessed', timestamp(now))
  return Buffer.from(head + body, encoding)
}

async function contentOf(stash: Stash): Promise<Buffer> {
  // Twice the limit, so that a stash saved at the limit still opens after it is edited.
  const data = await readWhole(stash.real, 2 * MAX_STASH_BYTES)
  if (data) return data
  throw new Refusal(STASH.justRemoved(stash.path))
}

/** Reads a stash. Unless the folder is read-only, that counts as a use, and brings an expired one back. */
export async function loadStash(folder: Folder, ref: string, clock: Clock): Promise<{ stash: Stash; body: string }> {
  const open = async (stashes: Stash[]): Promise<{ stash: Stash; body: string }> => {
    const stash = resolveStash(stashes, ref)
    const data = await contentOf(stash)
    const body = splitFrontMatter(decode(data)).body.replace(/^\n+/, '').trimEnd()
    if (folder.readOnly) return { stash, body }
    await writeAtomically(stash.real, touched(data, clock.now))
    return { stash: { ...stash, path: stash.expired ? await move(folder.root, stash, STASHES) : stash.path }, body }
  }
  const { stashes } = await listStashes(folder.root, clock.zone)
  // A reference that fails must not create the folder.
  resolveStash(stashes, ref)
  return folder.readOnly ? open(stashes) : changing(folder, clock, open)
}

export async function removeStash(folder: Folder, ref: string, clock: Clock): Promise<Stash> {
  assertWritable(folder)
  resolveStash((await listStashes(folder.root, clock.zone)).stashes, ref)
  return changing(folder, clock, async (stashes) => {
    const stash = resolveStash(stashes, ref)
    await advanceId(folder.root, stashes, 0)
    await removeFile(await entryOf(folder.root, stash))
    return stash
  })
}
