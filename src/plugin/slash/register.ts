/**
 * Offers the slash commands to DSH. DSH writes a command's arguments and its reply in the chat's log, and uploads that
 * log. So this file lets neither of them reach DSH: the page fetches the real reply over our own route.
 */
import type { Faults } from '../../faults.ts'
import { SLASH } from '../../messages/slash.ts'
import type { Reply } from '../../protocol.ts'
import type { Language } from '../../text/language.ts'
import type { Dsh, Invocation } from '../dsh.ts'

const NAMES = ['continuity', 'recall', 'stash'] as const
export type CommandName = (typeof NAMES)[number]

/** All that the log may say about one use of a command. */
export interface LoggedOutcome {
  kind: Reply['kind']
  language: Language
  /** The `dsh-continuity` command that gives the same in a shell. It must not contain anything that was typed. */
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

/** Returns the names that the host has accepted. The set fills up later, as the host accepts them. */
export function registerCommands(dsh: Dsh, needs: RegistrationNeeds): ReadonlySet<string> {
  const { faults, language, lifetime, handle } = needs
  async function lineForLog(name: CommandName, invocation: Invocation): Promise<Pick<Reply, 'kind' | 'text'>> {
    // DSH would log the message of an error that we let out.
    const outcome = await faults.guard(`/${name}`, () => handle(name, invocation))
    const { kind, inShell, language: spoken } = outcome ?? { kind: 'error', inShell: 'doctor', language }
    return { kind, text: SLASH.logged[kind](inShell)[spoken] }
  }

  const accepted = new Set<string>()
  // When two plugins want one name, the later one throws. So we wait until the others have loaded.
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
