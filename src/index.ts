/** The plugin's entry. It has no `Config` schema and requires no service, since failing either would stop DSH. */
import { fileURLToPath } from 'node:url'
import { readSettings } from './config.ts'
import { recordSettings } from './files/home.ts'
import { CONFIG } from './messages/config.ts'
import { messageOf } from './platform/errors.ts'
import { librariesInstalled } from './platform/libraries.ts'
import { PLUGIN } from './platform/name.ts'
import type { Dsh } from './plugin/dsh.ts'
import { print } from './plugin/print.ts'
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
    const recording = recordSettings(settings)
    dsh.effect(() => () => recording)
    if (settings.enabled) start(dsh, settings)
  } catch (error) {
    print(CONFIG.couldNotStart(messageOf(error)))
  }
}
