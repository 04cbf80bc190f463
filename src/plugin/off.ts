/** While the plugin is off, its commands say why, and do not go to the model as prompts. This needs no library. */
import { Faults } from '../faults.ts'
import type { Phrase } from '../messages/phrase.ts'
import type { ChatState, Reply } from '../protocol.ts'
import type { Language } from '../text/language.ts'
import type { Dsh } from './dsh.ts'
import { registerRpc } from './rpc.ts'
import { registerCommands } from './slash/register.ts'

/** Unless it `isMeant`, the page says so unasked. */
export function stayOff(dsh: Dsh, why: Phrase, isMeant: boolean, setting: Language | 'auto'): void {
  const faults = new Faults()
  const disposal = new AbortController()
  dsh.effect(() => () => disposal.abort())
  let language = setting === 'auto' ? 'en' : setting
  /** By session id. DSH shows no reply in a blank chat, so the page asks for it. */
  const replies = new Map<unknown, Reply>()

  registerCommands(dsh, {
    faults,
    language,
    lifetime: disposal.signal,
    async handle(name, { agent, commandId = name }) {
      const reply = { kind: 'error' as const, text: why[language] }
      replies.set(agent.session.header.id, { ...reply, id: commandId, command: `/${name}` })
      return reply
    },
  })
  registerRpc(dsh, faults, async ({ method, sessionId }, spoken) => {
    if (setting === 'auto') language = spoken
    if (method === 'close') replies.delete(sessionId)
    const state: ChatState = { stashes: [], reply: replies.get(sessionId), warnings: isMeant ? [] : [why[language]] }
    return method === 'state' ? state : method === 'commands' ? [] : null
  })
}
