/** The entry point. It declares no `Config` schema and no service, because a bad value or missing service stops DSH. */
import { isPrivateRun } from './files/private-marks.ts'
import { type Mistake, readSettings } from './config.ts'
import { patchPath, profileAt, readProfile, recordSettings, sharedExclude, whyOff } from './files/profiles.ts'
import { CONFIG } from './messages/config.ts'
import { messageOf } from './platform/errors.ts'
import { librariesInstalled } from './platform/libraries.ts'
import { PLUGIN } from './platform/name.ts'
import type { Dsh } from './plugin/dsh.ts'
import { restartOnceChanged, stayOff } from './plugin/off.ts'
import { print } from './plugin/print.ts'
import { keepRunPrivate } from './plugin/private-run.ts'
import { noLibraries } from './plugin/settings-form.ts'
import { start } from './plugin/start.ts'

export const name = PLUGIN
export const inject: string[] = []

export function apply(dsh: Dsh, config?: unknown): void {
  try {
    if (!librariesInstalled()) {
      const why = noLibraries(dsh)
      print(why.en)
      return stayOff(dsh, why, false, 'auto')
    }
    const read = (): ReturnType<typeof readSettings> => readSettings(config, dsh.fiber?.entry?.options)
    const { settings, warnings } = read()
    const profile = profileAt(dsh.baseUrl)
    // Read the settings' mistakes on every call: DSH does not reload the plugin after an edit outside its `config`.
    const mistakes = (): Mistake[] => readProfile(profile, read().warnings).mistakes
    const recording = recordSettings(profile, settings, warnings)
    dsh.effect(() => () => recording)
    // Mark the chats as private even if the plugin is off in this profile. Otherwise another profile would index them.
    if (isPrivateRun()) keepRunPrivate(dsh)
    const why = whyOff(mistakes())
    const isOn = settings.enabled && !why
    const doubt = isOn ? sharedExclude([], profile)().doubt : undefined
    for (const each of [...mistakes(), ...(doubt ? [doubt] : [])]) print(each[settings.language === 'zh' ? 'zh' : 'en'])
    // The corrected settings file may turn the plugin off. Until DSH has applied that file, a restart would use the old
    // `config` and turn the plugin on. So we do not restart, and wait for DSH.
    const awaitsDsh = (): boolean => readSettings(config).settings.enabled && !readProfile(profile, []).settings.enabled
    if (why) restartOnceChanged(dsh, why, () => whyOff(mistakes()) ?? (awaitsDsh() ? why : undefined))
    if (isOn) start(dsh, settings, mistakes, profile)
    else stayOff(dsh, why ?? CONFIG.turnedOff(patchPath(profile)), !why, settings.language)
  } catch (error) {
    print(CONFIG.couldNotStart(messageOf(error)))
  }
}
