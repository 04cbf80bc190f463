/** The plugin's folder under the DSH home, and the files that the plugin writes there for the command line to read. */
import { chmodSync, mkdirSync, readFileSync, statSync } from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { unescape } from 'node:querystring'
import { fieldsOf } from '../platform/fields.ts'
import { PLUGIN } from '../platform/name.ts'
import { expandHome } from './paths.ts'
import { namesInSync } from './read.ts'
import { writeAtomically } from './write.ts'

export const dshHome = (): string => resolve(expandHome(process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : '~/.dsh'))

export const ownPath = (...names: string[]): string => join(dshHome(), PLUGIN, ...names)

/** Returns the path of a session's JSON file in one of the plugin's folders. */
export const sessionFile = (folder: string, id: string): string => ownPath(folder, `${encodeURIComponent(id)}.json`)

export const sessionsWithFileIn = (folder: string): string[] =>
  namesInSync(ownPath(folder)).flatMap((name) => (name.endsWith('.json') ? unescape(basename(name, '.json')) : []))

/** Undefined if the file is missing or is not JSON. */
export function readJson(path: string): unknown {
  try {
    return JSON.parse(readFileSync(path, 'utf8'))
  } catch {
    return undefined
  }
}

export async function writeJson(path: string, value: unknown): Promise<void> {
  makePrivateFolder(dirname(path))
  await writeAtomically(path, JSON.stringify(value), 0o600)
}

export const storePath = (): string => ownPath('store.db')

/**
 * Saves a value for the command line to read. A write error is ignored here, because the store is in the same folder.
 * Writing the store fails in the same way, and that error is reported.
 */
export async function recordIfChanged(path: string, value: unknown): Promise<void> {
  if (JSON.stringify(readJson(path)) !== JSON.stringify(value)) await writeJson(path, value).catch(() => {})
}

/** Records the folder in which DSH keeps its session logs. `root` is null if we found no such folder. */
export function recordLogRoot(root: string | null): Promise<void> {
  // A folder inside the DSH home is recorded as a relative path, which stays valid if the home is moved or copied.
  const isInHome = root?.startsWith(dshHome() + sep)
  return recordIfChanged(ownPath('logs.json'), { root: isInHome ? relative(dshHome(), root!) : root })
}

/** Returns what `recordLogRoot` recorded, or undefined if the plugin has never started. */
export function recordedLogRoot(): string | null | undefined {
  const { root } = fieldsOf(readJson(ownPath('logs.json')))
  return typeof root === 'string' ? resolve(dshHome(), root) : root === null ? null : undefined
}

export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 })
  if (statSync(path).mode & 0o077) chmodSync(path, 0o700)
}
