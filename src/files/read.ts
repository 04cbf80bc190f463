/** Reads users' files. Every read has a size limit, and never waits on a named pipe. */
import { closeSync, constants, existsSync, openSync, readdirSync, readSync, statSync, type Stats } from 'node:fs'
import { open, readdir, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { FILES } from '../messages/files.ts'
import { type Phrase, Refusal } from '../messages/phrase.ts'
import { codeOf } from '../platform/errors.ts'
import { decode, withLf } from '../text/decode.ts'

export const MIB = 1024 * 1024
export const WITHOUT_BLOCKING = constants.O_RDONLY | constants.O_NONBLOCK

export interface FoundFile {
  /** The path relative to the workspace, in the same letter case as on disk, with `/` between folders. */
  path: string
  real: string
  stats: Stats
}

/** For `catch`: a missing file gives `undefined`, and any other error is thrown again. */
function ifMissing(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT') throw error
}

export const exists = (path: string): Promise<boolean> => stat(path).then(Boolean, () => false)

export const namesIn = async (folder: string): Promise<string[]> => (await readdir(folder).catch(ifMissing)) ?? []

/** Lists a folder. Returns [] if it is missing, or if it is really a file, such as Finder's `.DS_Store`. */
export function namesInSync(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return []
    throw error
  }
}

/** Returns undefined if nothing is at `path`. It throws for anything but a regular file, such as a folder. */
export async function statFile(path: string): Promise<Stats | undefined> {
  const stats = await stat(path).catch(ifMissing)
  if (!stats || stats.isFile()) return stats
  throw new Refusal(FILES.notRegular(basename(path)))
}

/** The file's modification time, or 0 if there is no such file. */
export const modifiedAt = (path: string): number => (existsSync(path) ? statSync(path).mtimeMs : 0)

export const revisionOf = ({ size, mtimeMs }: Stats): string => `${size}:${mtimeMs}`

export async function readStart(path: string, size: number): Promise<Buffer> {
  const file = await open(path, WITHOUT_BLOCKING)
  try {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(size), 0, size, 0)
    return buffer.subarray(0, bytesRead)
  } finally {
    await file.close()
  }
}

/** Decodes the bytes. If they are not text, the error message refers to them as `name`. */
export function decodeFile(data: Buffer, name: string | Phrase, part?: 'start'): string {
  const text = decode(data, part)
  if (text === undefined) throw new Refusal(FILES.undecodable(name))
  return text
}

/** The text of a file's first `maxBytes`, with `\n` line ends. */
export function readTextStart({ path, real, stats }: FoundFile, maxBytes: number): string {
  const fd = openSync(real, WITHOUT_BLOCKING)
  try {
    const data = readAt(fd, 0, Math.min(stats.size, maxBytes))
    return withLf(decodeFile(data, path, stats.size > maxBytes ? 'start' : undefined))
  } finally {
    closeSync(fd)
  }
}

export function assertSize(what: string | Phrase, size: number, limit: number): void {
  if (size > limit) throw new Refusal(FILES.tooLarge(what, limit / MIB))
}

/** The whole file, or undefined if there is none. */
export async function readBytes(path: string, limit: number): Promise<Buffer | undefined> {
  const stats = await statFile(path)
  if (!stats) return undefined
  assertSize(basename(path), stats.size, limit)
  return readStart(path, stats.size)
}

export function readAt(fd: number, position: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length)
  return buffer.subarray(0, readSync(fd, buffer, 0, length, position))
}
