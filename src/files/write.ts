/** Helpers that write and move files. A move is retried if another program has the file open. */
import { randomUUID } from 'node:crypto'
import { lstat, mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { FILES } from '../messages/files.ts'
import { Refusal } from '../messages/phrase.ts'
import { codeOf } from '../platform/errors.ts'
import { library } from '../platform/libraries.ts'
import { namesIn, statFile } from './read.ts'

/** Windows refuses to move, replace or remove a file while an editor or a virus scanner has it open. */
const IN_USE = new Set<unknown>(['EPERM', 'EBUSY', 'EACCES'])
const RETRY = { timeout: 2000, interval: 50 }

/** A draft is the temporary file that is written first, and then renamed to the real name. */
const DRAFT = /^\.[0-9a-f-]{36}\.tmp$/

/** If a file is in use, the error message names `pathInError`. */
export async function moveFile(from: string, to: string, pathInError = from): Promise<void> {
  try {
    await library('stubborn-fs').default.retry.rename(RETRY)(from, to)
  } catch (error) {
    throw IN_USE.has(codeOf(error)) ? new Refusal(FILES.inUse(basename(pathInError), String(codeOf(error)))) : error
  }
}

/** Removes temporary files left by a killed process. The caller must hold the folder's lock, so that none is in use. */
export async function removeDrafts(folder: string): Promise<void> {
  for (const name of await namesIn(folder)) if (DRAFT.test(name)) await rm(join(folder, name), { force: true })
}

/** Writes the whole file or nothing. An existing file keeps its permissions, and a new file gets `newMode`. */
export async function writeAtomically(path: string, data: string | Buffer, newMode = 0o666): Promise<void> {
  const draft = join(dirname(path), `.${randomUUID()}.tmp`)
  const mode = (await statFile(path))?.mode ?? newMode
  try {
    await writeFile(draft, data, { flag: 'wx', flush: true, mode })
    await moveFile(draft, path, path)
  } finally {
    await rm(draft, { force: true })
  }
}

/**
 * Creates the folder and its `.gitignore`. An existing `.gitignore` is rewritten only if it is our text with the start
 * missing. A full disk can leave the file empty, and releases up to 0.4.0 omitted its first line, `.gitignore`.
 */
export async function makeFolder(path: string, gitignore: string): Promise<void> {
  await mkdir(path, { recursive: true })
  const file = join(path, '.gitignore')
  const stats = await lstat(file).catch(() => undefined)
  const isShort = stats?.isFile() && stats.size < gitignore.length
  if (!stats || (isShort && gitignore.endsWith(await readFile(file, 'utf8'))))
    await writeFile(file, gitignore).catch(() => 'a full disk must not stop the removal of a stash')
}
