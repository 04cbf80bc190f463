/** The plugin's entry. It has no `Config` schema and requires no service, since failing either would stop DSH. */
import { fileURLToPath } from 'node:url'
import { readSettings } from './config.ts'
import { profileAt, recordSettings } from './files/profiles.ts'
import { CONFIG } from './messages/config.ts'
import { messageOf } from './platform/errors.ts'
import { librariesInstalled } from './platform/libraries.ts'
import { PLUGIN } from './platform/name.ts'
import type { Dsh } from './plugin/dsh.ts'
import { print } from './plugin/print.ts'
import { isPrivateRun, keepRunPrivate } from './plugin/private-run.ts'
import { start } from './plugin/start.ts'

export const name = PLUGIN
export const inject: string[] = []

export function apply(dsh: Dsh, config?: unknown): void {
  try {
    if (!librariesInstalled()) {
      const folder = fileURLToPath(new URL('..', import.meta.url))
      return print(CONFIG.noLibraries(folder))
    }
    const { settings, warnings } = readSettings(config)
    warnings.forEach(print)
    const profile = profileAt(dsh.baseUrl)
    const recording = recordSettings(profile, settings).catch(() => 'the store shares the folder, and reports why')
    dsh.effect(() => () => recording)
    // Whatever this profile's settings, another would otherwise index the run.
    if (isPrivateRun()) keepRunPrivate(dsh)
    if (settings.enabled) start(dsh, settings, profile)
  } catch (error) {
    print(CONFIG.couldNotStart(messageOf(error)))
  }
}
