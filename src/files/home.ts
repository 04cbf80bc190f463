/** The plugin's folder under the DSH home, and the settings that it leaves there for the command line. */
import { chmodSync, existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type { Settings } from '../config.ts'
import { PLUGIN } from '../platform/name.ts'
import { expandHome } from './paths.ts'

export const dshHome = (): string => resolve(expandHome(process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : '~/.dsh'))

export const ownPath = (...names: string[]): string => join(dshHome(), PLUGIN, ...names)

/** Undefined if the file is missing or is not JSON. */
export function readJson(path: string): unknown {
  try {
    return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined
  } catch {
    return undefined
  }
}

export function writeJson(path: string, value: unknown): void {
  const draft = `${path}.${process.pid}.tmp`
  makePrivateFolder(dirname(path))
  writeFileSync(draft, JSON.stringify(value), { mode: 0o600 })
  renameSync(draft, path)
}

export const storePath = (): string => ownPath('store.db')

export const recordedSettings = (): unknown => readJson(ownPath('settings.json'))

export function recordSettings(settings: Settings): void {
  // A plugin that has only ever been off leaves nothing behind.
  if (!settings.enabled && !existsSync(ownPath())) return
  try {
    if (JSON.stringify(recordedSettings()) !== JSON.stringify(settings)) writeJson(ownPath('settings.json'), settings)
  } catch {
    // The store shares this folder, and reports why it cannot be written.
  }
}

export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 })
  if (statSync(path).mode & 0o077) chmodSync(path, 0o700)
}
