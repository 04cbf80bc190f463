/** Reading and writing users' files: bounded, never blocked by a pipe, never half-written. */
import { randomUUID } from 'node:crypto'
import { constants, type Stats } from 'node:fs'
import { mkdir, open, readdir, rename, rm, stat, writeFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { FILES } from '../messages/files.ts'
import { type Phrase, Refusal } from '../messages/phrase.ts'
import { codeOf } from '../platform/errors.ts'

export const MIB = 1024 * 1024

/** For `catch`: a missing file gives `undefined`, and any other error stands. */
function ifMissing(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT') throw error
}

export const namesIn = async (folder: string): Promise<string[]> => (await readdir(folder).catch(ifMissing)) ?? []

/** Undefined if there is no such file. */
export async function statFile(path: string): Promise<Stats | undefined> {
  const stats = await stat(path).catch(ifMissing)
  if (!stats || stats.isFile()) return stats
  throw new Refusal(FILES.notRegular(basename(path)))
}

export const revisionOf = ({ size, mtimeMs }: Stats): string => `${size}:${mtimeMs}`

export async function readStart(path: string, size: number): Promise<Buffer> {
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK)
  try {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(size), 0, size, 0)
    return buffer.subarray(0, bytesRead)
  } finally {
    await file.close()
  }
}

export function assertSize(what: string | Phrase, size: number, limit: number): void {
  if (size > limit) throw new Refusal(FILES.tooLarge(what, limit / MIB))
}

/** The whole file, or undefined if there is none. */
export async function readWhole(path: string, limit: number): Promise<Buffer | undefined> {
  const stats = await statFile(path)
  if (!stats) return undefined
  assertSize(basename(path), stats.size, limit)
  return readStart(path, stats.size)
}

export async function writeAtomically(path: string, data: string | Buffer): Promise<void> {
  const draft = join(dirname(path), `.${randomUUID()}.tmp`)
  const mode = (await statFile(path))?.mode ?? 0o666
  try {
    await writeFile(draft, data, { flag: 'wx', flush: true, mode })
    await rename(draft, path)
  } finally {
    await rm(draft, { force: true })
  }
}

/** Makes the folder, with a `.gitignore` unless it already has one. */
export async function makeFolder(path: string, gitignore: string): Promise<void> {
  await mkdir(path, { recursive: true })
  await writeFile(join(path, '.gitignore'), gitignore, { flag: 'wx' }).catch((error: unknown) => {
    if (codeOf(error) !== 'EEXIST') throw error
  })
}
