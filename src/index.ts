/** The plugin's entry. It has no `Config` schema and requires no service, since failing either would stop DSH. */
import { fileURLToPath } from 'node:url'
import { isPrivateRun } from './catalogue/privacy.ts'
import { readSettings } from './config.ts'
import { patchPath, profileAt, recordSettings } from './files/profiles.ts'
import { CONFIG } from './messages/config.ts'
import { messageOf } from './platform/errors.ts'
import { librariesInstalled } from './platform/libraries.ts'
import { PLUGIN } from './platform/name.ts'
import type { Dsh } from './plugin/dsh.ts'
import { stayOff } from './plugin/off.ts'
import { print } from './plugin/print.ts'
import { keepRunPrivate } from './plugin/private-run.ts'
import { start } from './plugin/start.ts'

export const name = PLUGIN
export const inject: string[] = []

export function apply(dsh: Dsh, config?: unknown): void {
  try {
    if (!librariesInstalled()) {
      const why = CONFIG.noLibraries(fileURLToPath(new URL('..', import.meta.url)))
      print(why.en)
      return stayOff(dsh, why, false, 'auto')
    }
    const { settings, warnings } = readSettings(config, dsh.fiber?.entry?.options)
    for (const warning of warnings) print(warning[settings.language === 'zh' ? 'zh' : 'en'])
    const profile = profileAt(dsh.baseUrl)
    const recording = recordSettings(profile, settings).catch(() => 'the store shares the folder, and reports why')
    dsh.effect(() => () => recording)
    // Whatever this profile's settings, another would otherwise index the run.
    if (isPrivateRun()) keepRunPrivate(dsh)
    if (settings.enabled) return start(dsh, settings, warnings, profile)
    const mistakes = warnings.filter(({ en }) => en.endsWith(CONFIG.off.en))
    stayOff(dsh, CONFIG.offBecause(mistakes, patchPath(profile)), mistakes.length === 0, settings.language)
  } catch (error) {
    print(CONFIG.couldNotStart(messageOf(error)))
  }
}
