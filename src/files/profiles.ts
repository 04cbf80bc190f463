/** The settings of DSH's other profiles. They share one store, so an `exclude` in any of them holds for all. */
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { readSettings, type Settings } from '../config.ts'
import { CONFIG } from '../messages/config.ts'
import { type Phrase, phrase } from '../messages/phrase.ts'
import { messageOf } from '../platform/errors.ts'
import { type Fields, fieldsOf, itemsOf } from '../platform/fields.ts'
import { PLUGIN } from '../platform/name.ts'
import { loadYaml } from '../text/front-matter.ts'
import { dshHome, ownPath, readJson, record } from './home.ts'
import { namesInSync, textOf } from './read.ts'

const PACKAGE = `dsh-${PLUGIN}`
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

export const patchPath = (profile: string): string =>
  profilePath(profile === UNNAMED ? '<profile>' : profile, 'cordis.patch.yml')

/** Our rows of a patch file, or why they cannot be had. With no `problem`, it holds JavaScript, which only DSH can run. */
type Patch = { rows: Fields[] } | { rows?: undefined; problem?: Phrase }

/** A file that lacks `word` is not parsed, which spares a first step loading YAML. */
function readPatch(profile: string, word = /./): Patch {
  const path = patchPath(profile)
  let text = ''
  try {
    text = existsSync(path) ? textOf(readFileSync(path), path) : ''
    const rows = word.test(text) ? itemsOf(loadYaml(text)).flatMap((row) => [row, ...itemsOf(row.insert)]) : []
    return { rows: rows.filter(({ id }) => id === PLUGIN || id === PACKAGE) }
  } catch (error) {
    const cause = messageOf(error).split('\n')[0]!
    return /!!js|[&*]\w/.test(text) ? {} : { problem: phrase(cause, cause) }
  }
}

/** As DSH would apply them: later rows win, and a row under the package's name is not ours. */
function settingsIn(rows: readonly Fields[]): ReturnType<typeof readSettings> {
  const row = Object.assign({}, ...rows.filter(({ id }) => id === PLUGIN)) as Fields
  const { settings, warnings } = readSettings(row.config || undefined, row)
  return {
    settings: { ...settings, enabled: settings.enabled && row.disabled !== 'true' },
    warnings: [...warnings, ...(rows.some(({ id }) => id === PACKAGE) ? [CONFIG.wrongId(PACKAGE, PLUGIN)] : [])],
  }
}

const isEditedSinceStart = (profile: string): boolean =>
  modifiedAt(patchPath(profile)) > modifiedAt(recordPath(profile))

function settingsOf(profile: string): unknown {
  const rows = isEditedSinceStart(profile) ? readPatch(profile).rows : undefined
  return rows ? settingsIn(rows).settings : readJson(recordPath(profile))
}

/** For the command line: those of a profile that has the plugin on, if any has. The first release kept one file for all. */
export function recordedSettings(): unknown {
  const all = [...recordedProfiles().map(settingsOf), readJson(ownPath('settings.json'))].filter(Boolean)
  return all.find((settings) => fieldsOf(settings).enabled) ?? all[0]
}

export interface Installation {
  profile: string
  version: string
  isOff: boolean
  /** Undefined if its settings cannot be checked here. */
  mistakes: Phrase[] | undefined
}

/** The profiles that have the plugin. */
export const installations = (): Installation[] =>
  namesInSync(profilePath())
    .sort()
    .flatMap((profile): Installation[] => {
      const { version } = fieldsOf(readJson(profilePath(profile, 'node_modules', PACKAGE, 'package.json')))
      if (typeof version !== 'string') return []
      const patch = readPatch(profile)
      if (!patch.rows)
        return [{ profile, version, isOff: false, mistakes: patch.problem ? [patch.problem] : undefined }]
      const { settings, warnings } = settingsIn(patch.rows)
      return [{ profile, version, isOff: !settings.enabled, mistakes: warnings }]
    })

/** Its patch file counts though it has not started since, and so does a misplaced `exclude`. What it recorded counts until that file changes. */
function excludeOf(profile: string): string[] {
  const patched = readPatch(profile, /exclude/i).rows?.flatMap(({ config, exclude }) => [config, { exclude }])
  const recorded =
    patched && isEditedSinceStart(profile) ? [] : [{ exclude: fieldsOf(readJson(recordPath(profile))).exclude }]
  return [...(patched ?? []), ...recorded].flatMap((each) => readSettings(each).settings.exclude)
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
