/** Adding an entry: checked, redacted, numbered under a lock, and on disk before it is acknowledged. */
import { open, truncate, writeFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { assertWritable, type Folder, inside } from '../../files/inside.ts'
import { withLock } from '../../files/lock.ts'
import { exists, MIB, readAt, readWhole, revisionOf, statFile } from '../../files/read.ts'
import { makeFolder, moveFile } from '../../files/write.ts'
import { JOURNAL_TEXT } from '../../messages/journal.ts'
import { Refusal } from '../../messages/phrase.ts'
import { messageOf } from '../../platform/errors.ts'
import { yieldIfDue } from '../../platform/event-loop.ts'
import { bytes } from '../../text/budget.ts'
import { redactJson } from '../../text/redact.ts'
import { admit, type Admitted } from './admit.ts'
import { ID_PREFIX, isEntry, isWithdrawal, type JournalEntry, type Stream } from './entries.ts'
import { assertUtf8 } from './lines.ts'
import { JOURNAL, StreamReader } from './read.ts'

const MAX_LINE_BYTES = 64 * 1024
export const ROTATE_BYTES = 100_000_000
const MAX_DEPTH = 64

export function assertFits(size: number): void {
  if (size > MAX_LINE_BYTES) throw new Refusal(JOURNAL_TEXT.tooLarge)
}

/** Refuses what would not be stored as it was given. */
function assertStorable(value: unknown, field: string, depth = 0): void {
  if (depth > MAX_DEPTH) throw new Refusal(JOURNAL_TEXT.tooDeep(field, MAX_DEPTH))
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER)
    throw new Refusal(JOURNAL_TEXT.unsafeNumber(field))
  if (typeof value === 'object' && value !== null)
    for (const item of Object.values(value)) assertStorable(item, field, depth + 1)
}

/** The highest number given out. A note beside the stream spares the scan while nobody else has changed the stream. */
async function lastNumber(reader: StreamReader, prefix: string, notePath: string): Promise<number> {
  const [noted, revision] = (await readWhole(notePath, MIB))?.toString().split(' ') ?? []
  let last = /^\d{1,15}$/.test(noted ?? '') ? Number(noted) : 0
  if (last > 0 && reader.files.length > 0 && revision === revisionOf(reader.files.at(-1)!.stats)) return last
  // By the raw line, so that an entry with a typo in it keeps its id.
  const numbered = new RegExp(String.raw`"id"\s*:\s*"${prefix}(\d{1,15})"`, 'i')
  for (const line of reader.lines('newest')) {
    last = Math.max(last, Number(numbered.exec(line)?.[1] ?? 0))
    await yieldIfDue()
  }
  return last
}

async function rotate(root: string, reader: StreamReader, path: string, now: number): Promise<void> {
  const stem = `${reader.stream}.jsonl.${new Date(now).toISOString().slice(0, 10)}-`
  const taken = reader.files.map((file) => Number(file.path.split(stem)[1] ?? 0))
  await moveFile(path, await inside(root, `${JOURNAL}/${stem}${Math.max(0, ...taken) + 1}`))
}

/** Adds the whole line or nothing, and returns the file's new revision. */
async function appendLine(path: string, line: string): Promise<string> {
  const file = await open(path, 'a+')
  try {
    const { size } = await file.stat()
    assertUtf8(file.fd, path)
    // A writer that died mid-line must not spoil this one.
    const torn = size > 0 && readAt(file.fd, size - 1, 1).toString() !== '\n'
    try {
      await file.appendFile(`${torn ? '\n' : ''}${line}\n`)
      await file.datasync()
      return revisionOf(await file.stat())
    } catch (error) {
      // By its path, since Windows cannot shorten a file through a handle that appends.
      await truncate(path, size).catch(() => {
        throw new Refusal(JOURNAL_TEXT.partlyWritten(basename(path), messageOf(error)))
      })
      throw error
    }
  } finally {
    await file.close()
  }
}

/** Returns the entry as it was stored. */
export async function append(folder: Folder, stream: Stream, given: unknown, now: () => number): Promise<Admitted> {
  assertWritable(folder)
  if (!isEntry(given)) throw new Refusal(JOURNAL_TEXT.notAnObject)
  for (const [field, value] of Object.entries(given)) assertStorable(value, field)
  assertFits(bytes(JSON.stringify(given)))
  const { root } = folder
  const redacted = redactJson(given) as JournalEntry
  // A refusal must not create the folder.
  if (!(await exists(await inside(root, JOURNAL)))) await admit(root, stream, redacted)

  await makeFolder(await inside(root, JOURNAL), '.lock\n.*.last\n')
  return withLock(folder, `${JOURNAL}/.lock`, async () => {
    // Under the lock, so that an update starts from the one before it.
    const admitted = await admit(root, stream, redacted)
    const { ts: _ts, id: givenId, ...fields } = redactJson(admitted.entry) as JournalEntry
    const stamped = (id: unknown): JournalEntry => ({ ts: new Date(now()).toISOString(), id, ...fields })
    const reader = await StreamReader.open(root, stream)
    const path = await inside(root, `${JOURNAL}/${stream}.jsonl`)
    const notePath = await inside(root, `${JOURNAL}/.${stream}.last`)
    const prefix = stream === 'context' || isWithdrawal(stream, fields) ? undefined : ID_PREFIX[stream]
    const number = prefix && (await lastNumber(reader, prefix, notePath)) + Number(givenId == null)
    const line = JSON.stringify(stamped(givenId ?? (prefix && `${prefix}${number}`)))
    assertFits(bytes(line))

    if (((await statFile(path))?.size ?? 0) >= ROTATE_BYTES) await rotate(root, reader, path, now())
    const revision = await appendLine(path, line)
    // The entry is stored whether or not the note can be.
    if (prefix) await writeFile(notePath, `${number} ${revision}`).catch(() => {})
    return { ...admitted, entry: JSON.parse(line) as JournalEntry }
  })
}
