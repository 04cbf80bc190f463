/** The settings of DSH's profiles. They share one store, so an `exclude` in any of them holds for all. */
import { existsSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { isDeepStrictEqual } from 'node:util'
import { type Mistake, mistake, readSettings, type Settings } from '../config.ts'
import { CONFIG } from '../messages/config.ts'
import type { Phrase } from '../messages/phrase.ts'
import { fieldsOf } from '../platform/fields.ts'
import { PACKAGE } from '../platform/name.ts'
import { dshHome, ownPath, readJson, recordIfChanged } from './home.ts'
import { readPatch } from './patch.ts'
import { namesInSync } from './read.ts'

/** For a host that does not say which profile it runs. */
const UNNAMED = '_'
/** A running DSH follows a change to a patch file within this time. */
const REREAD_MS = 500

const modifiedAt = (path: string): number => (existsSync(path) ? statSync(path).mtimeMs : 0)
const profilePath = (...names: string[]): string => join(dshHome(), 'profiles', ...names)
const recordPath = (profile: string): string => ownPath('settings', `${profile}.json`)

export const patchPath = (profile: string): string =>
  profilePath(profile === UNNAMED ? '<profile>' : profile, 'cordis.patch.yml')

/** Cordis gives every plugin the URL of its profile's folder. */
export function profileAt(baseUrl: unknown): string {
  const name = typeof baseUrl === 'string' && baseUrl.startsWith('file:') ? basename(fileURLToPath(baseUrl)) : ''
  return name && existsSync(profilePath(name)) ? name : UNNAMED
}

/** For what the patch files do not show: an expression's value, or a `--patch`. Each start replaces the whole record. */
export async function recordSettings(profile: string, settings: Settings, mistakes: Mistake[]): Promise<void> {
  // A plugin that has only ever been turned off leaves nothing behind.
  if (settings.enabled || mistakes.length > 0 || existsSync(ownPath()))
    await recordIfChanged(recordPath(profile), { ...settings, mistakes })
}

interface Profile {
  name: string
  /** Undefined if the plugin is not installed in it. */
  version: string | undefined
  hasRun: boolean
  settings: Settings
  mistakes: Mistake[]
}

/** Its record counts until a patch file says otherwise. `applied` is what is wrong with the config that this process was given. */
export function readProfile(name: string, applied?: readonly Mistake[]): Profile {
  const files = [patchPath(name), join(dshHome(), 'cordis.patch.yml')]
  const patches = files.map(readPatch)
  const { config, disabled } = Object.assign({}, ...patches.map(({ row }) => row))
  const { mistakes: noted, ...recorded } = fieldsOf(readJson(recordPath(name)))
  const hasRun = 'enabled' in recorded
  const isEdited = files.some((file) => modifiedAt(file) > modifiedAt(recordPath(name)))
  const useRecord = !applied && hasRun && !(isEdited && patches.every(({ computed }) => computed?.length === 0))
  const started = applied ?? (useRecord && Array.isArray(noted) ? (noted as Mistake[]) : [])
  const found = [...patches.flatMap((patch) => patch.mistakes), ...started]
  if (!applied && !hasRun && patches.some(({ computed }) => computed?.includes('exclude')))
    found.push(mistake(CONFIG.notComputed, 'exclude'))
  const mistakes = found
    .filter(({ en }, index) => found.findIndex((other) => other.en === en) === index)
    .map((each) => ({ file: files[0]!, ...each }))

  const { settings } = readSettings(useRecord ? recorded : config)
  settings.enabled &&= disabled !== true && !mistakes.some(({ hides }) => hides)
  settings.exclude = settings.exclude.concat(...patches.map(({ row }) => readSettings(row.config).settings.exclude))
  const { version } = fieldsOf(readJson(profilePath(name, 'node_modules', PACKAGE, 'package.json')))
  return { name, version: version as string | undefined, hasRun, settings, mistakes }
}

/** `own` is the profile that this process runs. */
export const readProfiles = (own?: string): Profile[] =>
  [...namesInSync(profilePath()).sort(), UNNAMED].map((name) => readProfile(name, name === own ? [] : undefined))

/** The command line follows one that has the plugin on, if any has: of several, the one whose record changed last. */
export const followedProfile = (): Profile | undefined =>
  readProfiles()
    .filter(({ version, hasRun }) => version || hasRun)
    .sort((a, b) => modifiedAt(recordPath(b.name)) - modifiedAt(recordPath(a.name)))
    .sort((a, b) => Number(b.settings.enabled) - Number(a.settings.enabled))[0]

/** Those on the first release, which knows neither private chats nor another profile's `exclude`. */
export const outdatedProfiles = (): string[] =>
  readProfiles().flatMap(({ name, version }) => (version?.startsWith('0.1.') ? name : []))

/** Undefined if none of the mistakes turns the plugin off. */
export function whyOff(mistakes: readonly Mistake[]): Phrase | undefined {
  const file = mistakes.find(({ hides }) => hides)?.file
  const inFile = mistakes.filter((each) => each.hides && each.file === file)
  return file ? CONFIG.offBecause(file, inFile) : undefined
}

/** While a mistake leaves in `doubt` what is to be hidden, every folder is. */
export type Exclusion = readonly string[] & { doubt?: Phrase }

/** Returns a function that gives `own` with every profile's patterns: the same array for as long as they are the same. */
export function sharedExclude(own: readonly string[], profile?: string): () => Exclusion {
  let [current, readAt]: [Exclusion, number] = [own, -Infinity]
  return () => {
    if (performance.now() - readAt < REREAD_MS) return current
    const profiles = readProfiles(profile)
    readAt = performance.now()
    const doubt = whyOff(
      profiles.flatMap(({ name, mistakes }) => mistakes.filter(({ hides }) => hides === 'exclude' || name === profile)),
    )
    const patterns = new Set([...own, ...profiles.flatMap(({ settings }) => settings.exclude)])
    const next: Exclusion = doubt ? Object.assign(['**'], { doubt }) : [...patterns].sort()
    return (current = isDeepStrictEqual(next, current) ? current : next)
  }
}
