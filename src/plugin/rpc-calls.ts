/** Checks a call from the browser, finds its chat, and passes it to its method. */
import { setTimeout } from 'node:timers/promises'
import type { Session } from '../logs/host-types.ts'
import { CHAT } from '../messages/chat.ts'
import { Refusal } from '../messages/phrase.ts'
import { fieldsOf } from '../platform/fields.ts'
import type { Methods } from '../protocol.ts'
import { openChat } from './chats.ts'
import type { Dsh } from './dsh.ts'
import type { Runtime } from './runtime.ts'
import { RPC_METHODS, textField } from './rpc-methods.ts'
import type { Perform } from './rpc.ts'

/** How long to wait for DSH to open a chat. After a restart, the page shows a chat a moment before DSH opens it. */
const OPENING_MS = 3000
const POLL_MS = 25

async function openSession(dsh: Dsh, id: string, signal: AbortSignal | undefined): Promise<Session> {
  for (let waited = 0; waited <= OPENING_MS; waited += POLL_MS) {
    const session = dsh.get('sessions')?.get?.(id) ?? dsh.get('agents')?.get?.(id)?.session
    if (session) return session
    await setTimeout(POLL_MS, undefined, { signal, ref: false })
  }
  throw new Refusal(CHAT.notOpen)
}

export const performer =
  (runtime: Runtime): Perform =>
  async (call, language, signal) => {
    const [method, zone] = [textField(call, 'method'), textField(call, 'zone')]
    if (!Object.hasOwn(RPC_METHODS, method)) throw new Error('unknown method')
    const session = await openSession(runtime.dsh, textField(call, 'sessionId'), signal)
    // A command must use the time zone of the browser that typed it. So only a `typing` call may change the zone.
    const known = runtime.browsers.get(session)
    if (method === 'typing' || !known || known.zone === zone) runtime.browsers.set(session, { language, zone })
    const caller = { runtime, session, language, open: () => openChat(runtime, { session, language, zone, signal }) }
    return RPC_METHODS[method as keyof Methods](caller, fieldsOf(call.input))
  }
