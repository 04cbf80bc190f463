/** The plugin's folder under the DSH home, and what it leaves there for the command line. */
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

/** The file that a folder of ours keeps for a session. */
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

/** Leaves a fact for the command line. It never rejects: the store shares the folder, and reports why it cannot be written. */
export async function recordIfChanged(path: string, value: unknown): Promise<void> {
  if (JSON.stringify(readJson(path)) !== JSON.stringify(value)) await writeJson(path, value).catch(() => {})
}

/** Where the host keeps its log files. Null if it keeps none that we can find. */
export function recordLogRoot(root: string | null): Promise<void> {
  // Relative if it lies in the home, so that it holds when the home is moved or copied.
  const isInHome = root?.startsWith(dshHome() + sep)
  return recordIfChanged(ownPath('logs.json'), { root: isInHome ? relative(dshHome(), root!) : root })
}

/** Undefined until the plugin has started. */
export function recordedLogRoot(): string | null | undefined {
  const { root } = fieldsOf(readJson(ownPath('logs.json')))
  return typeof root === 'string' ? resolve(dshHome(), root) : root === null ? null : undefined
}

export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 })
  if (statSync(path).mode & 0o077) chmodSync(path, 0o700)
}
