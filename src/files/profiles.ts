/** The settings of DSH's other profiles. They share one store, so an `exclude` in any of them holds for all. */
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { readSettings, type Settings } from '../config.ts'
import { type Fields, fieldsOf, itemsOf } from '../platform/fields.ts'
import { PLUGIN } from '../platform/name.ts'
import { loadYaml } from '../text/front-matter.ts'
import { dshHome, ownPath, readJson, record } from './home.ts'
import { namesInSync, textOf } from './read.ts'

/** For a host that does not say which profile it runs. */
const UNNAMED = '_'
/** A running DSH follows another profile's change within this time. */
const REREAD_MS = 500

const modifiedAt = (path: string): number => (existsSync(path) ? statSync(path).mtimeMs : 0)
const profilePath = (...names: string[]): string => join(dshHome(), 'profiles', ...names)
const recordPath = (profile: string): string => ownPath('settings', `${profile}.json`)

/** Cordis gives every plugin the URL of its profile's folder. */
export function profileAt(baseUrl: unknown): string {
  const name = typeof baseUrl === 'string' && baseUrl.startsWith('file:') ? basename(fileURLToPath(baseUrl)) : ''
  return name && existsSync(profilePath(name)) ? name : UNNAMED
}

export async function recordSettings(profile: string, settings: Settings): Promise<void> {
  // A plugin that has only ever been off leaves nothing behind.
  if (!settings.enabled && !existsSync(ownPath())) return
  await record(join('settings', `${profile}.json`), settings)
  if (settings.enabled && existsSync(recordPath(profile))) rmSync(ownPath('settings.json'), { force: true })
}

/** Those that have started the plugin and still exist, latest change first. */
const recordedProfiles = (): string[] =>
  namesInSync(ownPath('settings'))
    .flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? [])
    .filter((profile) => profile === UNNAMED || existsSync(profilePath(profile)))
    .sort((a, b) => modifiedAt(recordPath(b)) - modifiedAt(recordPath(a)))

/** For the command line: those of a profile that has the plugin on, if any has. The first release kept one file for all. */
export function recordedSettings(): unknown {
  const all = [...recordedProfiles().map(recordPath), ownPath('settings.json')].map(readJson).filter(Boolean)
  return all.find((settings) => fieldsOf(settings).enabled) ?? all[0]
}

export const patchPath = (profile: string): string =>
  profilePath(profile === UNNAMED ? '<profile>' : profile, 'cordis.patch.yml')

/** Our rows in the profile's patch file. Undefined if it cannot be read here, as when it holds a JavaScript expression. */
function patchRows(profile: string): Fields[] | undefined {
  const path = patchPath(profile)
  try {
    const text = existsSync(path) ? textOf(readFileSync(path), path) : ''
    const rows = text.includes(PLUGIN) ? itemsOf(loadYaml(text)).flatMap((row) => [row, ...itemsOf(row.insert)]) : []
    return rows.filter(({ id }) => id === PLUGIN)
  } catch {
    return undefined
  }
}

export interface Installation {
  profile: string
  version: string
  /** Undefined if its settings cannot be read here. */
  read: ReturnType<typeof readSettings> | undefined
}

/** The profiles that have the plugin. */
export const installations = (): Installation[] =>
  namesInSync(profilePath())
    .sort()
    .flatMap((profile) => {
      const { version } = fieldsOf(readJson(profilePath(profile, 'node_modules', `dsh-${PLUGIN}`, 'package.json')))
      if (typeof version !== 'string') return []
      const rows = patchRows(profile)
      const row: Fields = Object.assign({}, ...(rows ?? [])) as Fields
      return { profile, version, read: rows && readSettings(row.config, row) }
    })

/** Its patch file counts though it has not started since, and so does a misplaced `exclude`. What it recorded counts until that file changes. */
function excludeOf(profile: string): string[] {
  const path = patchPath(profile)
  const patched = patchRows(profile)?.flatMap(({ config, exclude }) =>
    [config, { exclude }].flatMap((each) => readSettings(each).settings.exclude),
  )
  const isOutdated = patched !== undefined && modifiedAt(path) > modifiedAt(recordPath(profile))
  return [...(patched ?? []), ...(isOutdated ? [] : readSettings(readJson(recordPath(profile))).settings.exclude)]
}

/** Returns a function that gives `own` with every other profile's patterns: the same array for as long as they are the same. */
export function sharedExclude(own: readonly string[], profile?: string): () => readonly string[] {
  let [patterns, readAt] = [own, -Infinity]
  return () => {
    if (performance.now() - readAt < REREAD_MS) return patterns
    readAt = performance.now()
    const others = new Set([...namesInSync(profilePath()), ...recordedProfiles()].filter((name) => name !== profile))
    const all = [...new Set([...own, ...[...others].sort().flatMap(excludeOf)])]
    return (patterns = all.join('\0') === patterns.join('\0') ? patterns : all)
  }
}
