/** Changing files: never half-written, and patient with a program that holds one open. */
import { randomUUID } from 'node:crypto'
import { lstat, mkdir, rm, writeFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { FILES } from '../messages/files.ts'
import { Refusal } from '../messages/phrase.ts'
import { codeOf } from '../platform/errors.ts'
import { library } from '../platform/libraries.ts'
import { namesIn, statFile } from './read.ts'

/** Windows refuses to move, replace or remove a file while an editor or a virus scanner has it open. */
const IN_USE = new Set<unknown>(['EPERM', 'EBUSY', 'EACCES'])
const RETRY = { timeout: 2000, interval: 50 }

const DRAFT = /^\.[0-9a-f-]{36}\.tmp$/

/** `named` is the one of the two paths that a refusal names. */
export async function moveFile(from: string, to: string, named = from): Promise<void> {
  try {
    await library('stubborn-fs').default.retry.rename(RETRY)(from, to)
  } catch (error) {
    throw IN_USE.has(codeOf(error)) ? new Refusal(FILES.inUse(basename(named), String(codeOf(error)))) : error
  }
}

/** Removes what a killed writer left. The caller holds the folder's lock, so no other draft is being written. */
export async function removeDrafts(folder: string): Promise<void> {
  for (const name of await namesIn(folder)) if (DRAFT.test(name)) await rm(join(folder, name), { force: true })
}

/** A file that is already there keeps its mode. */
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

/** Makes the folder, with a `.gitignore` unless it has one. An empty one is what a full disk left. */
export async function makeFolder(path: string, gitignore: string): Promise<void> {
  await mkdir(path, { recursive: true })
  const file = join(path, '.gitignore')
  const stats = await lstat(file).catch(() => undefined)
  if (!stats || (stats.isFile() && stats.size === 0)) await writeFile(file, gitignore)
}
