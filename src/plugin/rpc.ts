/** The browser half's calls. They come through DSH's own connection, which has checked who is calling. */
import { explain } from '../commands/context.ts'
import type { Session } from '../logs/host-types.ts'
import { CHAT } from '../messages/chat.ts'
import { Refusal } from '../messages/phrase.ts'
import { fieldsOf } from '../platform/fields.ts'
import { type Answer, type ChatState, type Methods, RPC_NAME } from '../protocol.ts'
import { ALL_TIME, parseQuery } from '../search/query.ts'
import { bytes, clip } from '../text/budget.ts'
import { type Language, languageOf } from '../text/language.ts'
import { type Chat, openChat } from './chat.ts'
import { type Dsh, mentionOf } from './dsh.ts'
import type { Runtime } from './runtime.ts'
import { loadForNextPrompt } from './slash/notes.ts'
import { awaitsPointer, preview, sessionNamed, setOff, use } from './slash/pointer.ts'
import { viewOf } from './slash/register.ts'

const MAX_TEXT_CHARS = 8192
const SWITCH_HITS = 8

type Input = Record<string, unknown>

function text(input: Input, name: string): string {
  const value = input[name]
  if (typeof value === 'string' && value.length <= MAX_TEXT_CHARS) return value
  throw new Error(`"${name}" must be a string of at most ${MAX_TEXT_CHARS} characters`)
}

/** `open` fails in an excluded workspace, where a command's error must still be shown. */
interface Caller {
  runtime: Runtime
  session: Session
  open(): Promise<Chat>
}

async function pointerState(chat: Chat, draft: string): Promise<ChatState['pointer']> {
  if (!awaitsPointer(chat)) return undefined
  const auto = draft.trim() ? languageOf(draft) : chat.language
  const language = chat.settings.language === 'auto' ? auto : chat.settings.language
  const { pointer } = await preview({ ...chat, language }, draft)
  if (!pointer) return undefined
  const { id, title, promptAt } = pointer.digest
  return { id, title, time: promptAt, text: pointer.text, bytes: bytes(pointer.text) }
}

const METHODS: { [Name in keyof Methods]: (caller: Caller, input: Input) => Promise<ReturnType<Methods[Name]>> } = {
  async state({ runtime, session, open }, input) {
    const draft = text(input, 'draft')
    const pointer = await open().then(
      (chat) => pointerState(chat, draft),
      () => undefined,
    )
    await runtime.agentNotes.finished()
    const { off, stashes } = runtime.choices.get(session.header.id)
    const reply = runtime.replies.all(session).at(-1)
    return {
      pointer,
      dismissed: off,
      stashes: stashes.map(({ messageId, name }) => ({ messageId, name })),
      reply: reply?.closed ? undefined : reply,
    }
  },
  async choose({ open }, input) {
    if (typeof input.off === 'boolean') await setOff(await open(), input.off)
    else await use(await open(), text(input, 'use'))
    return null
  },
  async sessions({ runtime, open }, input) {
    const [chat, words] = [await open(), text(input, 'query').trim()]
    const archived = runtime.catalogue.source.archived()
    const query = words ? parseQuery(words, chat.clock) : { terms: [], period: ALL_TIME }
    return viewOf(await chat.recall.search({ ...chat, only: 'session' }, query, SWITCH_HITS, archived), chat)
  },
  async reply({ runtime, session }, input) {
    return runtime.replies.all(session).find(({ id }) => id === text(input, 'id')) ?? null
  },
  async close(caller, input) {
    const reply = await METHODS.reply(caller, input)
    if (reply) reply.closed = true
    return null
  },
  async load({ open }, input) {
    await loadForNextPrompt(await open(), text(input, 'ref'))
    return null
  },
  async unload({ runtime, session }, input) {
    await runtime.choices.unload(session.header.id, text(input, 'messageId'))
    return null
  },
  async mention({ open }, input) {
    const { id, title } = await sessionNamed(await open(), text(input, 'id'))
    return mentionOf(id, clip(title, 80))
  },
}

async function answer(
  runtime: Runtime,
  payload: unknown,
  signal: AbortSignal | undefined,
): Promise<{ ok: true; value: Answer }> {
  const call = fieldsOf(payload)
  const language: Language = call.language === 'zh' ? 'zh' : 'en'
  try {
    const method = text(call, 'method')
    runtime.browser = { language, zone: text(call, 'zone') }
    if (method === 'commands') return { ok: true, value: { result: [...runtime.commands] } }
    if (!Object.hasOwn(METHODS, method)) throw new Error('unknown method')
    const id = text(call, 'sessionId')
    const session = runtime.dsh.get('sessions')?.get?.(id) ?? runtime.dsh.get('agents')?.get?.(id)?.session
    if (!session) throw new Refusal(CHAT.notOpen)
    const caller = { runtime, session, open: () => openChat(runtime, { session, language, signal }) }
    return { ok: true, value: { result: await METHODS[method as keyof Methods](caller, fieldsOf(call.input)) } }
  } catch (error) {
    return { ok: true, value: { error: explain(error, language) } }
  }
}

export function registerRpc(dsh: Dsh, runtime: Runtime): void {
  async function fetch(request: Request): Promise<Response> {
    const { rpcId, payload } = fieldsOf(await request.json().catch(() => undefined))
    if (typeof rpcId !== 'string') return new Response('not an RPC request', { status: 400 })
    return Response.json({ type: 'server-response', rpcId, result: await answer(runtime, payload, request.signal) })
  }
  dsh.inject(['connection'], ({ connection }) => {
    void runtime.faults.guard('browser connection', () =>
      connection.fetch?.register
        ? connection.fetch.register({ path: `/api/${RPC_NAME}`, methods: ['POST'], requestBody: 'buffered', fetch })
        : connection.rpc.handle(`/${RPC_NAME}`, (_endpoint, payload, signal) => answer(runtime, payload, signal), {
            authority: 'trusted-host',
          }),
    )
  })
}
