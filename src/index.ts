/** The plugin's entry. It has no `Config` schema and requires no service, since failing either would stop DSH. */
import { fileURLToPath } from 'node:url'
import { readSettings } from './config.ts'
import { messageOf } from './faults.ts'
import { recordSettings } from './history/home.ts'
import { PLUGIN } from './history/transcript.ts'
import type { Dsh } from './host/dsh.ts'
import { start } from './host/plugin.ts'
import { print } from './host/runtime.ts'
import { librariesInstalled } from './libraries.ts'

export const name = PLUGIN
export const inject: string[] = []

export function apply(dsh: Dsh, config?: unknown): void {
  try {
    if (!librariesInstalled()) {
      const folder = fileURLToPath(new URL('..', import.meta.url))
      return print(
        `off, because its dependencies are not installed. Run \`npm install --omit=dev\` in ${folder} and restart DSH.`,
      )
    }
    const { settings, warnings } = readSettings(config)
    warnings.forEach(print)
    recordSettings(settings)
    if (settings.enabled) start(dsh, settings)
  } catch (error) {
    print(`could not start: ${messageOf(error)}`)
  }
}
