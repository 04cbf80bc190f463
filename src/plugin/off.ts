/** While the plugin is off, its slash commands reply with the reason. DSH would send unknown commands to the model. */
import { Faults } from '../faults.ts'
import type { Phrase } from '../messages/phrase.ts'
import { fieldsOf } from '../platform/fields.ts'
import type { ChatState, Reply } from '../protocol.ts'
import type { Language } from '../text/language.ts'
import type { Dsh } from './dsh.ts'
import { registerRpc } from './rpc.ts'
import { registerCommands } from './slash/register.ts'

const RECHECK_MS = 1000

/** Restarts the plugin when its reason for being off changes. DSH does not reload it for edits outside `config`. */
export function restartOnceChanged(dsh: Dsh, why: Phrase, whyNow: () => Phrase | undefined): void {
  const check = (): unknown => whyNow()?.en === why.en || dsh.fiber?.entry?.fiber?.restart()
  dsh.effect(() => {
    const timer = setInterval(() => void new Faults().guard('settings', check), RECHECK_MS).unref()
    return () => clearInterval(timer)
  })
}

/** `isMeant` is true if the user turned the plugin off. Otherwise the page also shows `why` as a warning. */
export function stayOff(dsh: Dsh, why: Phrase, isMeant: boolean, setting: Language | 'auto'): void {
  const faults = new Faults()
  const disposal = new AbortController()
  dsh.effect(() => () => disposal.abort())
  let language = setting === 'auto' ? 'en' : setting
  /** Replies by command id. A chat's latest reply is also stored under the chat's id, until the user closes it. */
  const replies = new Map<unknown, Reply>()

  const commandNames = registerCommands(dsh, {
    faults,
    language,
    lifetime: disposal.signal,
    async handle(name, { agent, commandId }) {
      const reply: Reply = { id: commandId, command: `/${name}`, kind: 'error', text: why[language] }
      replies.set(commandId, reply).set(agent.session.header.id, reply)
      return { kind: 'error', language, inShell: 'doctor' }
    },
  })
  registerRpc(dsh, faults, commandNames, async ({ method, sessionId, input }, spoken) => {
    if (setting === 'auto') language = spoken
    if (method === 'close') replies.delete(sessionId)
    if (method === 'reply') return replies.get(fieldsOf(input).id) ?? null
    const state: ChatState = { stashes: [], reply: replies.get(sessionId), warnings: isMeant ? [] : [why[language]] }
    return method === 'state' ? state : null
  })
}
