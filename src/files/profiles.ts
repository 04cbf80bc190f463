/** The settings of DSH's profiles. All profiles share one store, so an `exclude` in any of them applies to all. */
import { existsSync } from 'node:fs'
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
import { modifiedAt, namesInSync } from './read.ts'

/** The profile name that we use when DSH does not say which profile it runs. */
const UNNAMED = '_'
/** The settings files (`cordis.patch.yml`) are read again after this time, so that a running DSH notices a change. */
const REREAD_MS = 500

const profilePath = (...names: string[]): string => join(dshHome(), 'profiles', ...names)
const recordPath = (profile: string): string => ownPath('settings', `${profile}.json`)

export const patchPath = (profile: string): string =>
  profilePath(profile === UNNAMED ? '<profile>' : profile, 'cordis.patch.yml')

/** Finds the profile's name from `baseUrl`, the URL of the profile's folder, which DSH gives to every plugin. */
export function profileAt(baseUrl: unknown): string {
  const name = typeof baseUrl === 'string' && baseUrl.startsWith('file:') ? basename(fileURLToPath(baseUrl)) : ''
  return name && existsSync(profilePath(name)) ? name : UNNAMED
}

/**
 * Saves a profile's settings when it starts. Other processes cannot otherwise see the values that come from a `!!js`
 * expression (JavaScript in the YAML file) or from DSH's option `--patch`.
 */
export async function recordSettings(profile: string, settings: Settings, mistakes: Mistake[]): Promise<void> {
  // If the plugin has never been turned on, it creates no files.
  if (settings.enabled || mistakes.length > 0 || existsSync(ownPath()))
    await recordIfChanged(recordPath(profile), { ...settings, mistakes })
}

interface Profile {
  name: string
  /** The plugin's version in this profile. Undefined if the plugin is not installed there. */
  version: string | undefined
  hasRun: boolean
  /** True if the user added the plugin to `cordis.patch.yml` by hand, under the key `insert`. */
  isInserted: boolean
  settings: Settings
  mistakes: Mistake[]
}

/**
 * Reads a profile's settings. It uses those saved at its last start, unless a `cordis.patch.yml` has changed since.
 * `applied` lists the mistakes in the config that DSH gave us. Pass it only for the profile that this process runs.
 */
export function readProfile(name: string, applied?: readonly Mistake[]): Profile {
  const files = [patchPath(name), join(dshHome(), 'cordis.patch.yml')]
  const patches = files.map(readPatch)
  const { config, disabled, isInserted = false } = Object.assign({}, ...patches.map(({ row }) => row))
  const { mistakes: recordedMistakes, ...recorded } = fieldsOf(readJson(recordPath(name)))
  const hasRun = 'enabled' in recorded
  const isEdited = files.some((file) => modifiedAt(file) > modifiedAt(recordPath(name)))
  const useRecord = !applied && hasRun && !(isEdited && patches.every(({ computed }) => computed?.length === 0))
  const started = applied ?? (useRecord && Array.isArray(recordedMistakes) ? (recordedMistakes as Mistake[]) : [])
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
  return { name, version: version as string | undefined, hasRun, isInserted, settings, mistakes }
}

/** Reads the settings of every profile. `own` names the profile that this process runs. */
export const readProfiles = (own?: string): Profile[] =>
  [...namesInSync(profilePath()).sort(), UNNAMED].map((name) => readProfile(name, name === own ? [] : undefined))

/** Picks the profile for the command line. It prefers one with the plugin on, then the one with the newest settings. */
export const commandLineProfile = (): Profile | undefined =>
  readProfiles()
    .filter(({ version, hasRun }) => version || hasRun)
    .sort((a, b) => modifiedAt(recordPath(b.name)) - modifiedAt(recordPath(a.name)))
    .sort((a, b) => Number(b.settings.enabled) - Number(a.settings.enabled))[0]

/** Names the profiles that still run version 0.1, which ignores private chats and other profiles' `exclude`. */
export const outdatedProfiles = (): string[] =>
  readProfiles().flatMap(({ name, version }) => (version?.startsWith('0.1.') ? name : []))

/** Explains why the plugin is off. Returns undefined if none of the mistakes turns it off. */
export function whyOff(mistakes: readonly Mistake[]): Phrase | undefined {
  const file = mistakes.find(({ hides }) => hides)?.file
  const inFile = mistakes.filter((each) => each.hides && each.file === file)
  return file ? CONFIG.offBecause(file, inFile) : undefined
}

/** The `exclude` patterns. If a mistake makes them unknown, every folder is excluded and `doubt` says why. */
export type Exclusion = readonly string[] & { doubt?: Phrase }

/** Returns a getter for the patterns in `own` and all profiles' `exclude`. It reuses its array until they change. */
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
