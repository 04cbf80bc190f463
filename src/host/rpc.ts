/** The browser half's calls. They come through DSH's own connection, which has checked who is calling. */
import { explain } from '../commands/context.ts'
import { fieldsOf } from '../history/transcript.ts'
import { type Answer, type Methods, RPC_NAME } from '../protocol.ts'
import { ALL_TIME, parseQuery } from '../recall/search.ts'
import { bytes, clip } from '../text/budget.ts'
import { type Language, languageOf, Refusal } from '../text/language.ts'
import { type Chat, openChat } from './chat.ts'
import { viewOf } from './commands.ts'
import { type Dsh, mentionOf } from './dsh.ts'
import { loadForNextPrompt } from './note-commands.ts'
import { awaitsPointer, preview, sessionNamed, setOff, use } from './pointer-commands.ts'
import type { Runtime } from './runtime.ts'

const MAX_TEXT_CHARS = 8192
const SWITCH_HITS = 8

type Input = Record<string, unknown>

function text(input: Input, name: string): string {
  const value = input[name]
  if (typeof value === 'string' && value.length <= MAX_TEXT_CHARS) return value
  throw new Error(`"${name}" must be a string of at most ${MAX_TEXT_CHARS} characters`)
}

const METHODS: { [Name in keyof Methods]: (chat: Chat, input: Input) => Promise<ReturnType<Methods[Name]>> } = {
  async state(chat, input) {
    const { runtime, settings, session, self } = chat
    const draft = text(input, 'draft')
    const auto = draft.trim() ? languageOf(draft) : chat.language
    const language = settings.language === 'auto' ? auto : settings.language
    const { pointer } = awaitsPointer(chat) ? await preview({ ...chat, language }, draft) : {}
    await runtime.dictation.finished()
    const { off, stashes } = runtime.choices.get(self)
    const reply = runtime.replies.all(session).at(-1)
    return {
      pointer: pointer && {
        id: pointer.digest.id,
        title: pointer.digest.title,
        time: pointer.digest.promptAt,
        text: pointer.text,
        bytes: bytes(pointer.text),
      },
      dismissed: off,
      stashes: stashes.map(({ messageId, name }) => ({ messageId, name })),
      reply: reply?.closed ? undefined : reply,
    }
  },
  async choose(chat, input) {
    if (typeof input.off === 'boolean') setOff(chat, input.off)
    else await use(chat, text(input, 'use'))
    return null
  },
  async sessions(chat, input) {
    const words = text(input, 'query').trim()
    const archived = chat.runtime.history.source.archived()
    const query = words ? parseQuery(words, chat.clock) : { terms: [], period: ALL_TIME }
    return viewOf(
      await chat.recall.search(chat, query, SWITCH_HITS, ({ id, kind }) => kind === 'session' && !archived.has(id)),
      chat,
    )
  },
  async reply({ runtime, session }, input) {
    return runtime.replies.all(session).find(({ id }) => id === text(input, 'id')) ?? null
  },
  async close(chat, input) {
    const reply = await METHODS.reply(chat, input)
    if (reply) reply.closed = true
    return null
  },
  async load(chat, input) {
    await loadForNextPrompt(chat, text(input, 'ref'))
    return null
  },
  async unload({ runtime, self }, input) {
    runtime.choices.unload(self, text(input, 'messageId'))
    return null
  },
  async mention(chat, input) {
    const { id, title } = await sessionNamed(chat, text(input, 'id'))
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
    if (!session) throw new Refusal('This chat is not open in DSH.', '该会话未在 DSH 中打开。')
    const chat = await openChat(runtime, { session, language, signal })
    return { ok: true, value: { result: await METHODS[method as keyof Methods](chat, fieldsOf(call.input)) } }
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
