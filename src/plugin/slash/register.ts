/**
 * Registers the slash commands. DSH normally writes a command's arguments and reply in the chat's log, which it
 * uploads. So we let DSH log neither. The web page fetches the real reply directly from the plugin.
 */
import type { Faults } from '../../faults.ts'
import { SLASH } from '../../messages/slash.ts'
import type { Reply } from '../../protocol.ts'
import type { Language } from '../../text/language.ts'
import type { Dsh, Invocation } from '../dsh.ts'

const NAMES = ['continuity', 'recall', 'stash'] as const
export type CommandName = (typeof NAMES)[number]

/** The only facts about a command's run that may go into DSH's log. */
export interface LoggedOutcome {
  kind: Reply['kind']
  language: Language
  /** The matching `dsh-continuity` shell command, such as `search <words>`. It must not contain what the user typed. */
  inShell: string
}

interface RegistrationNeeds {
  faults: Faults
  /** The language of the command menu. */
  language: Language
  lifetime: AbortSignal
  handle(name: CommandName, invocation: Invocation): Promise<LoggedOutcome>
}

export const othersLoaded = (dsh: Dsh, faults: Faults): Promise<unknown> =>
  faults.guard('loading plugins', () => dsh.get('loader')?.await?.())

/** Returns the set of command names that DSH has accepted. The set is empty at first, and is filled later. */
export function registerCommands(dsh: Dsh, needs: RegistrationNeeds): ReadonlySet<string> {
  const { faults, language, lifetime, handle } = needs
  async function lineForLog(name: CommandName, invocation: Invocation): Promise<Pick<Reply, 'kind' | 'text'>> {
    // Catch every error, because DSH would write the error's message in its log.
    const outcome = await faults.guard(`/${name}`, () => handle(name, invocation))
    const { kind, inShell, language: spoken } = outcome ?? { kind: 'error', inShell: 'doctor', language }
    return { kind, text: SLASH.logged[kind](inShell)[spoken] }
  }

  const accepted = new Set<string>()
  // If two plugins register the same command name, the second gets an error. We go last, so that no other plugin fails.
  const loaded = othersLoaded(dsh, faults)
  dsh.inject(['commands'], (scope) => {
    void loaded.then(async () => {
      for (const name of lifetime.aborted ? [] : NAMES) {
        await faults.guard(name === 'continuity' ? `/${name}` : `/${name} (use /continuity ${name})`, () => {
          scope.commands.register({
            name,
            description: SLASH[name][language],
            input: { hint: SLASH[`${name}Hint`][language] },
            recordInput: false,
            handler: (invocation) => lineForLog(name, invocation),
          })
          accepted.add(name)
        })
      }
    })
  })
  return accepted
}
