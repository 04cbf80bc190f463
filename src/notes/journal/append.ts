/** Adds an entry. It is checked, redacted, numbered under a lock, and written to disk before success is reported. */
import { open, truncate, writeFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { assertWritable, type Folder, resolveInside } from '../../files/inside.ts'
import { withLock } from '../../files/lock.ts'
import { exists, MIB, readAt, readBytes, revisionOf, statFile } from '../../files/read.ts'
import { moveFile } from '../../files/write.ts'
import { JOURNAL_TEXT } from '../../messages/journal.ts'
import { Refusal } from '../../messages/phrase.ts'
import { messageOf } from '../../platform/errors.ts'
import { yieldIfDue } from '../../platform/event-loop.ts'
import { bytes } from '../../text/budget.ts'
import { redactJson } from '../../text/redact.ts'
import { type CheckedEntry, checkEntry } from './check.ts'
import { ID_PREFIX, isEntry, isWithdrawal, type JournalEntry, type Stream } from './entries.ts'
import { assertUtf8 } from './lines.ts'
import { JOURNAL, StreamReader } from './read.ts'

const MAX_LINE_BYTES = 64 * 1024
export const ROTATE_BYTES = 100_000_000
const MAX_DEPTH = 64
const LOCK = { file: `${JOURNAL}/.lock`, gitignore: '.gitignore\n.lock\n.*.last\n' }

export function assertFits(size: number): void {
  if (size > MAX_LINE_BYTES) throw new Refusal(JOURNAL_TEXT.tooLarge)
}

/** Refuses a value that could not be stored exactly as it was given. */
function assertStorable(value: unknown, field: string, depth = 0): void {
  if (depth > MAX_DEPTH) throw new Refusal(JOURNAL_TEXT.tooDeep(field, MAX_DEPTH))
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER)
    throw new Refusal(JOURNAL_TEXT.unsafeNumber(field))
  if (typeof value === 'object' && value !== null)
    for (const item of Object.values(value)) assertStorable(item, field, depth + 1)
}

/**
 * Returns the highest id number used so far, such as 7 for `d-7`. The number is cached in a counter file. The whole
 * stream is read only if that file is missing, or if another program has changed the stream.
 */
async function lastNumber(reader: StreamReader, prefix: string, counterPath: string): Promise<number> {
  const [saved, revision] = (await readBytes(counterPath, MIB))?.toString().split(' ') ?? []
  let last = /^\d{1,15}$/.test(saved ?? '') ? Number(saved) : 0
  if (last > 0 && reader.files.length > 0 && revision === revisionOf(reader.files.at(-1)!.stats)) return last
  // The raw line is searched, so that the id of an entry with broken JSON is not used again.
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
  await moveFile(path, await resolveInside(root, `${JOURNAL}/${stem}${Math.max(0, ...taken) + 1}`))
}

/** Adds the whole line or nothing. It returns the file's revision, which is its new size and modification time. */
async function appendLine(path: string, line: string): Promise<string> {
  const file = await open(path, 'a+')
  try {
    const { size } = await file.stat()
    assertUtf8(file.fd, path)
    // If an earlier writer died in the middle of a line, this entry must start on a new line.
    const torn = size > 0 && readAt(file.fd, size - 1, 1).toString() !== '\n'
    try {
      await file.appendFile(`${torn ? '\n' : ''}${line}\n`)
      await file.datasync()
      return revisionOf(await file.stat())
    } catch (error) {
      // The path is used because Windows cannot shorten a file through a handle that was opened to append.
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
export async function append(folder: Folder, stream: Stream, given: unknown, now: () => number): Promise<CheckedEntry> {
  assertWritable(folder)
  if (!isEntry(given)) throw new Refusal(JOURNAL_TEXT.notAnObject)
  for (const [field, value] of Object.entries(given)) assertStorable(value, field)
  assertFits(bytes(JSON.stringify(given)))
  const { root } = folder
  const redacted = redactJson(given) as JournalEntry
  // Check the entry first, so that a refused entry does not create the journal's folder.
  if (!(await exists(await resolveInside(root, JOURNAL)))) await checkEntry(root, stream, redacted)

  return withLock(folder, LOCK, async () => {
    // This check runs under the lock, so that an update of a task builds on all earlier updates of that task.
    const checked = await checkEntry(root, stream, redacted)
    const { ts: _ts, id: givenId, ...fields } = redactJson(checked.entry) as JournalEntry
    const stamped = (id: unknown): JournalEntry => ({ ts: new Date(now()).toISOString(), id, ...fields })
    const reader = await StreamReader.open(root, stream)
    const path = await resolveInside(root, `${JOURNAL}/${stream}.jsonl`)
    const counterPath = await resolveInside(root, `${JOURNAL}/.${stream}.last`)
    const prefix = stream === 'context' || isWithdrawal(stream, fields) ? undefined : ID_PREFIX[stream]
    const number = prefix && (await lastNumber(reader, prefix, counterPath)) + Number(givenId == null)
    const line = JSON.stringify(stamped(givenId ?? (prefix && `${prefix}${number}`)))
    assertFits(bytes(line))

    if (((await statFile(path))?.size ?? 0) >= ROTATE_BYTES) await rotate(root, reader, path, now())
    const revision = await appendLine(path, line)
    // The entry is already stored, so a failure to write the counter is not an error.
    if (prefix) await writeFile(counterPath, `${number} ${revision}`).catch(() => {})
    return { ...checked, entry: JSON.parse(line) as JournalEntry }
  })
}
