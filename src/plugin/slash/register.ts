/** Offers the slash commands to DSH. */
import type { Faults } from '../../faults.ts'
import { SLASH } from '../../messages/slash.ts'
import type { Reply } from '../../protocol.ts'
import type { Language } from '../../text/language.ts'
import type { Dsh, Invocation } from '../dsh.ts'

const NAMES = ['continuity', 'recall', 'stash'] as const
export type CommandName = (typeof NAMES)[number]

interface RegistrationNeeds {
  faults: Faults
  /** Of the menu. */
  language: Language
  lifetime: AbortSignal
  handle(name: CommandName, invocation: Invocation): Promise<Pick<Reply, 'kind' | 'text'>>
}

export const othersLoaded = (dsh: Dsh, faults: Faults): Promise<unknown> =>
  faults.guard('loading plugins', () => dsh.get('loader')?.await?.())

/** Returns the names that the host has accepted, as it accepts them. */
export function registerCommands(
  dsh: Dsh,
  { faults, language, lifetime, handle }: RegistrationNeeds,
): ReadonlySet<string> {
  const accepted = new Set<string>()
  // Of two plugins that want one name it is the later that throws, so we wait for the others.
  const loaded = othersLoaded(dsh, faults)
  dsh.inject(['commands'], (scope) => {
    void loaded.then(async () => {
      for (const name of lifetime.aborted ? [] : NAMES) {
        await faults.guard(name === 'continuity' ? `/${name}` : `/${name} (use /continuity ${name})`, () => {
          scope.commands.register({
            name,
            description: SLASH[name][language],
            input: { hint: SLASH[`${name}Hint`][language] },
            handler: (invocation) => handle(name, invocation),
          })
          accepted.add(name)
        })
      }
    })
  })
  return accepted
}
