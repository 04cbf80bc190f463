/** Offers the slash commands to DSH, and turns whatever they do into a reply. */
import { randomUUID } from 'node:crypto'
import { explain } from '../../commands/context.ts'
import type { Faults } from '../../faults.ts'
import type { Reply } from '../../protocol.ts'
import { clip } from '../../text/budget.ts'
import type { Language } from '../../text/language.ts'
import { oneLine } from '../../text/quote.ts'
import { scrub } from '../../text/redact.ts'
import type { Replies } from '../chat-state/replies.ts'
import type { Chats } from '../chats.ts'
import type { Dsh, Invocation } from '../dsh.ts'
import type { SlashCommand } from './table.ts'

interface RegistrationNeeds {
  chats: Chats
  replies: Replies
  faults: Faults
  /** Of two plugins that want one name it is the later that throws, so we wait for the others. */
  othersLoaded: Promise<unknown>
  lifetime: AbortSignal
}

async function handle(
  { chats, replies }: RegistrationNeeds,
  { name, run }: SlashCommand,
  invocation: Invocation,
): Promise<Pick<Reply, 'kind' | 'text'>> {
  const { agent, rawInput, signal, commandId } = invocation
  const { session } = agent
  const call = { id: commandId ?? randomUUID(), command: clip(oneLine(scrub(`/${name} ${rawInput}`, 1000)), 80) }
  let language: Language = 'en'
  let reply: Omit<Reply, 'id' | 'command'>
  try {
    language = chats.languageFor(session, rawInput)
    const answer = await run(await chats.open({ session, agent, language, signal }), rawInput, call)
    reply = { kind: 'success', ...(typeof answer === 'string' ? { text: answer } : answer) }
  } catch (error) {
    reply = { kind: 'error', text: explain(error, language) }
  }
  replies.add(session, { ...reply, ...call }, call.id)
  return { kind: reply.kind, text: reply.text }
}

/** Returns the names that the host has accepted, as it accepts them. */
export function registerCommands(
  dsh: Dsh,
  commands: readonly SlashCommand[],
  needs: RegistrationNeeds,
): ReadonlySet<string> {
  const { chats, faults, othersLoaded, lifetime } = needs
  const accepted = new Set<string>()
  dsh.inject(['commands'], (scope) => {
    void othersLoaded.then(async () => {
      if (lifetime.aborted) return
      const language = chats.languageFor(undefined)
      for (const command of commands) {
        const { name, description, hint } = command
        const handler = (invocation: Invocation): ReturnType<typeof handle> => handle(needs, command, invocation)
        await faults.guard(name === 'continuity' ? `/${name}` : `/${name} (use /continuity ${name})`, () => {
          scope.commands.register({
            name,
            description: description[language],
            input: { hint: hint[language] },
            handler,
          })
          accepted.add(name)
        })
      }
    })
  })
  return accepted
}
