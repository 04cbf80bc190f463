/** Reads and saves the settings on DSH's Plugins page. DSH's own editor writes them to the profile's YAML row. */
import { resolve } from 'node:path'
import { DEFAULTS, keyOf, maxBytesOf, readSettings, type Settings } from '../config.ts'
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

/** The most bytes that an ordinary pointer has. Three settings decide that, and the form shows them as one number. */
const sizeOf = (settings: Settings): number =>
  Math.min(maxBytesOf(settings), maxBytesOf({ ...settings, maxBytes: undefined }))

/** Shares a size between the two budgets, in the same ratio as their defaults. */
function budgetsFor(typed: unknown, { maxBytes: oldLimit }: Settings): Partial<Settings> {
  const { settings, warnings } = readSettings({ maxBytes: String(typed).trim() || undefined })
  const size = maxBytesOf(settings)
  if (warnings.length > 0 || size < SIZES.min || size > SIZES.max)
    throw new Refusal(SETTINGS_FORM.badSize(CONFIG.expected.count(SIZES.min, SIZES.max)))
  const usual = DEFAULTS.summaryBytes + DEFAULTS.tailBytes
  const room = usual + size - sizeOf(DEFAULTS)
  const tailBytes = Math.round((room * DEFAULTS.tailBytes) / usual)
  return { summaryBytes: room - tailBytes, tailBytes, maxBytes: oldLimit && size }
}

export async function settingsView(dsh: Dsh, language: Language): Promise<SettingsView> {
  if (!librariesInstalled()) throw new Refusal(noLibraries(dsh))
  const profile = profileAt(dsh.baseUrl)
  const row = dsh.fiber?.entry?.options
  const { settings, warnings } = readSettings(dsh.fiber?.entry?.fiber?.config, row)
  const { mistakes } = readProfile(profile, warnings)
  const { enabled, exclude } = settings
  // The form cannot show an unreadable `exclude` or a `!!js` expression, so saving it would lose what the user wrote.
  const needsFile =
    mistakes.some(({ hides }) => hides) || JSON.stringify(fieldsOf(row).config ?? {}).includes('__jsExpr')
  return {
    values: { enabled, language: settings.language, size: String(sizeOf(settings)), exclude: exclude.join('\n') },
    defaultSize: sizeOf(DEFAULTS),
    file: patchPath(profile),
    canSave: dsh.get('configEditor') !== undefined && !needsFile,
    warnings: [...mistakes, ...(await checkExclude(exclude)).problems].map((each) => each[language]),
  }
}

/** Saves the values that the user changed. If one is bad, nothing is saved. DSH then loads the plugin again. */
export async function saveSettings(dsh: Dsh, { enabled, language, size, exclude }: Fields): Promise<void> {
  const folders = typeof exclude === 'string' ? exclude.split('\n').flatMap((line) => line.trim() || []) : undefined
  const badFolder = folders?.find((folder) => readSettings({ exclude: [folder] }).warnings.length > 0)
  if (badFolder) throw new Refusal(SETTINGS_FORM.badFolder(badFolder, CONFIG.expected.folders))
  const changes: Fields = {
    ...(typeof enabled === 'boolean' && { enabled }),
    ...(language !== undefined && { language: readSettings({ language }).settings.language }),
    ...(size !== undefined && budgetsFor(size, readSettings(dsh.fiber?.entry?.fiber?.config).settings)),
    ...(folders && { exclude: folders }),
  }
  // A default is left out of the row, so that a later release can improve it.
  const isDefault = (key: string): boolean => String(changes[key]) === String(DEFAULTS[key as keyof Settings])
  const changed = (config: Fields): Fields =>
    Object.fromEntries([
      ...Object.entries(config).filter(([name]) => !((keyOf(name) ?? name) in changes)),
      ...Object.entries(changes).filter(([key]) => !isDefault(key)),
    ])
  await dsh
    .get('configEditor')!
    .edit(dsh.fiber?.entry, changed)
    .catch((error: unknown) => Promise.reject(new Refusal(SETTINGS_FORM.notSaved(messageOf(error)))))
}
