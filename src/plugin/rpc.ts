/** Answers calls from our code in the web page. They come through DSH's connection, which has checked the caller. */
import { explain } from '../commands/context.ts'
import type { Faults } from '../faults.ts'
import { type Fields, fieldsOf } from '../platform/fields.ts'
import { type Answer, PROTOCOL, RPC_NAME } from '../protocol.ts'
import type { Language } from '../text/language.ts'
import type { Dsh } from './dsh.ts'
import { saveSettings, settingsView } from './settings-form.ts'

export type Perform = (call: Fields, language: Language, signal: AbortSignal | undefined) => Promise<unknown>

export function registerRpc(dsh: Dsh, faults: Faults, commandNames: ReadonlySet<string>, performInChat: Perform): void {
  const perform: Perform = async (call, language, signal) => {
    if (call.method === 'commands') return [...commandNames]
    if (call.method === 'settings') return settingsView(dsh, language)
    if (call.method === 'saveSettings') return saveSettings(dsh, fieldsOf(call.input))
    return performInChat(call, language, signal)
  }

  async function answer(payload: unknown, signal: AbortSignal | undefined): Promise<{ ok: true; value: Answer }> {
    const call = fieldsOf(payload)
    const language = call.language === 'zh' ? 'zh' : 'en'
    try {
      return { ok: true, value: { result: await perform(call, language, signal), protocol: PROTOCOL } }
    } catch (error) {
      return { ok: true, value: { error: explain(error, language) } }
    }
  }

  async function fetch(request: Request): Promise<Response> {
    const { rpcId, payload } = fieldsOf(await request.json().catch(() => undefined))
    if (typeof rpcId !== 'string') return new Response('not an RPC request', { status: 400 })
    return Response.json({ type: 'server-response', rpcId, result: await answer(payload, request.signal) })
  }

  dsh.inject(['connection'], ({ connection }) => {
    void faults.guard('browser connection', () =>
      connection.fetch?.register
        ? connection.fetch.register({ path: `/api/${RPC_NAME}`, methods: ['POST'], requestBody: 'buffered', fetch })
        : connection.rpc.handle(`/${RPC_NAME}`, (_endpoint, payload, signal) => answer(payload, signal), {
            authority: 'trusted-host',
          }),
    )
  })
}
