/** Reads and saves the settings on DSH's Plugins page. DSH's `configEditor` writes them to the profile's YAML file. */
import { resolve } from 'node:path'
import {
  DEFAULTS,
  FRAME_BYTES,
  isMapping,
  keyOf,
  MAX_TAIL_BYTES,
  maxBytesOf,
  readSettings,
  type Settings,
} from '../config.ts'
import { checkExclude } from '../files/missing-folders.ts'
import { patchPath, profileAt, readProfile } from '../files/profiles.ts'
import { CONFIG } from '../messages/config.ts'
import { type Phrase, Refusal } from '../messages/phrase.ts'
import { SETTINGS_FORM } from '../messages/settings-form.ts'
import { messageOf } from '../platform/errors.ts'
import { type Fields, fieldsOf } from '../platform/fields.ts'
import { librariesInstalled } from '../platform/libraries.ts'
import type { SettingsView } from '../protocol.ts'
import type { Language } from '../text/language.ts'
import type { Dsh } from './dsh.ts'

/** This file is built into `lib/`, so the plugin's folder is the one above it. */
export const noLibraries = (dsh: Dsh): Phrase =>
  CONFIG.noLibraries(resolve(import.meta.dirname, '..'), profileAt(dsh.baseUrl))

const SIZES = { min: 500, max: 16_000 }

/** An ordinary pointer's size limit. The form shows this one number for `maxBytes`, `summaryBytes` and `tailBytes`. */
const sizeOf = (settings: Settings): number =>
  Math.min(maxBytesOf(settings), maxBytesOf({ ...settings, maxBytes: undefined }))

/** Divides the typed size between `summaryBytes` and `tailBytes` in their current ratio, so a setting of 0 stays 0. */
function budgetsFor(typed: unknown, old: Settings): Partial<Settings> {
  const { settings, warnings } = readSettings({ maxBytes: String(typed).trim() || undefined })
  const size = maxBytesOf(settings)
  const ratio = old.summaryBytes + old.tailBytes > 0 ? old : DEFAULTS
  const tailShare = ratio.tailBytes / (ratio.summaryBytes + ratio.tailBytes)
  const max = Math.min(SIZES.max, FRAME_BYTES + Math.floor(MAX_TAIL_BYTES / tailShare))
  if (warnings.length > 0 || size < SIZES.min || size > max)
    throw new Refusal(SETTINGS_FORM.badSize(CONFIG.expected.count(SIZES.min, max)))
  const room = size - FRAME_BYTES
  const tailBytes = Math.round(room * tailShare)
  return { summaryBytes: room - tailBytes, tailBytes, maxBytes: old.maxBytes && Math.max(old.maxBytes, size) }
}

/** Reads the settings that the plugin now runs with, and this plugin's entry in the profile's YAML file. */
function readCurrent(dsh: Dsh): { settings: Settings } & ReturnType<typeof readProfile> {
  const entry = dsh.fiber?.entry
  const { settings, warnings } = readSettings(entry?.fiber?.config, entry?.options)
  return { ...readProfile(profileAt(dsh.baseUrl), warnings), settings }
}

/**
 * True if the user must edit the YAML file by hand, because saving the form would damage the settings. The form cannot
 * show an unreadable `exclude`, a `!!js` expression or a `config` that is not a mapping. And if our entry is under the
 * file's `insert` key, DSH does not edit it, but adds a second entry that replaces it.
 */
function needsFile(dsh: Dsh, { mistakes, isInserted }: ReturnType<typeof readProfile>): boolean {
  const config = fieldsOf(dsh.fiber?.entry?.options).config ?? {}
  return (
    isInserted ||
    mistakes.some(({ hides }) => hides) ||
    !isMapping(config) ||
    JSON.stringify(config).includes('__jsExpr')
  )
}

export async function settingsView(dsh: Dsh, language: Language): Promise<SettingsView> {
  if (!librariesInstalled()) throw new Refusal(noLibraries(dsh))
  const current = readCurrent(dsh)
  const { settings, mistakes } = current
  const { enabled, exclude } = settings
  return {
    values: { enabled, language: settings.language, size: String(sizeOf(settings)), exclude: exclude.join('\n') },
    defaultSize: sizeOf(DEFAULTS),
    file: patchPath(profileAt(dsh.baseUrl)),
    canSave: dsh.get('configEditor') !== undefined && !needsFile(dsh, current),
    warnings: [...mistakes, ...(await checkExclude(exclude)).problems].map((each) => each[language]),
  }
}

const linesOf = (text: unknown): string[] =>
  String(text)
    .split('\n')
    .flatMap((line) => line.trim() || [])
const excludeIn = (config: Fields): string => readSettings(config).settings.exclude.join('\n')

/** Returns `config` with the values that the user changed. Throws if one is bad. */
function changed(config: Fields, { enabled, language, size, exclude, excludeBefore }: Fields): Fields {
  const folders = typeof exclude === 'string' ? linesOf(exclude) : undefined
  const badFolder = folders?.find((folder) => readSettings({ exclude: [folder] }).warnings.length > 0)
  if (badFolder) throw new Refusal(SETTINGS_FORM.badFolder(badFolder, CONFIG.expected.folders))
  if (folders && excludeIn(config) !== excludeIn({ exclude: linesOf(excludeBefore) }))
    throw new Refusal(SETTINGS_FORM.excludeChanged)
  const changes: Fields = {
    ...(typeof enabled === 'boolean' && { enabled }),
    ...(language !== undefined && { language: readSettings({ language }).settings.language }),
    ...(size !== undefined && budgetsFor(size, readSettings(config).settings)),
    ...(folders && { exclude: folders }),
  }
  // A value that equals the default is not written to the file, so that a later release can change that default.
  const isDefault = (key: string): boolean => String(changes[key]) === String(DEFAULTS[key as keyof Settings])
  return Object.fromEntries([
    ...Object.entries(config).filter(([name]) => !((keyOf(name) ?? name) in changes)),
    ...Object.entries(changes).filter(([key]) => !isDefault(key)),
  ])
}

/** Saves all of the changes or none. DSH then loads the plugin again. */
export async function saveSettings(dsh: Dsh, input: Fields): Promise<void> {
  try {
    // The checks run inside the edit, because the file may have changed since the form was drawn.
    await dsh.get('configEditor')!.edit(dsh.fiber?.entry, (config) => {
      if (needsFile(dsh, readCurrent(dsh)))
        throw new Refusal(SETTINGS_FORM.needsFile(patchPath(profileAt(dsh.baseUrl))))
      return changed(config, input)
    })
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(SETTINGS_FORM.notSaved(messageOf(error)))
  }
}
