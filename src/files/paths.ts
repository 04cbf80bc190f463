import { realpath } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, join } from 'node:path'

export const comparable = (path: string, platform: string = process.platform): string =>
  platform === 'win32' ? path.replaceAll('/', '\\').toLowerCase() : path

export const expandHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => homedir())

/** Resolves symbolic links. If the path no longer exists, only the part of it that still exists is resolved. */
export async function realPath(path: string): Promise<string> {
  try {
    return await realpath(path)
  } catch {
    return dirname(path) === path ? path : join(await realPath(dirname(path)), basename(path))
  }
}

export function* selfAndParents(path: string): Generator<string> {
  yield path
  if (dirname(path) !== path) yield* selfAndParents(dirname(path))
}

export const isGlob = (pattern: string): boolean => /[*?[{(]/.test(pattern)
