/** What the browser half can ask of a chat. */
import { viewOf } from '../commands/recall.ts'
import type { Session } from '../logs/host-types.ts'
import type { Fields } from '../platform/fields.ts'
import { library } from '../platform/libraries.ts'
import type { ChatState, Methods, Reply } from '../protocol.ts'
import { ALL_TIME, parseQuery } from '../search/query.ts'
import { bytes, clip } from '../text/budget.ts'
import { languageOf } from '../text/language.ts'
import type { AgentNotes } from './chat-state/agent-notes.ts'
import type { Choices } from './chat-state/choices.ts'
import type { LoadedStashes } from './chat-state/loaded-stashes.ts'
import type { Replies } from './chat-state/replies.ts'
import type { Chat } from './chats.ts'
import { mentionOf } from './notices.ts'
import type { PointerCommands } from './slash/pointer.ts'

const MAX_TEXT_CHARS = 8192
const SWITCH_HITS = 8

export function textField(input: Fields, name: string): string {
  const v = library('valibot')
  return v.parse(
    v.message(
      v.pipe(v.string(), v.maxLength(MAX_TEXT_CHARS)),
      `"${name}" must be a string of at most ${MAX_TEXT_CHARS} characters`,
    ),
    input[name],
  )
}

export interface Caller {
  session: Session
  /** It fails in an excluded workspace, where a command's error must still be shown. */
  open(): Promise<Chat>
}

export type RpcMethods = {
  [Name in keyof Methods]: (caller: Caller, input: Fields) => Promise<ReturnType<Methods[Name]>>
}

interface MethodNeeds {
  pointer: PointerCommands
  stashes: LoadedStashes
  choices: Choices
  replies: Replies
  agentNotes: AgentNotes
  archived(): ReadonlySet<string>
}

async function pointerState(commands: PointerCommands, chat: Chat, draft: string): Promise<ChatState['pointer']> {
  const auto = draft.trim() ? languageOf(draft) : chat.language
  const language = chat.settings.language === 'auto' ? auto : chat.settings.language
  const pointer = (await commands.preview({ ...chat, language }, draft))?.pointer
  if (!pointer) return undefined
  const { id, title, promptAt } = pointer.work
  return { id, title, time: promptAt, text: pointer.text, bytes: bytes(pointer.text) }
}

export function rpcMethods({ pointer, stashes, choices, replies, agentNotes, archived }: MethodNeeds): RpcMethods {
  const replyOf = (session: Session, input: Fields): Reply | undefined =>
    replies.all(session).find(({ id }) => id === textField(input, 'id'))
  return {
    async state({ session, open }, input) {
      const draft = textField(input, 'draft')
      const coming = await open().then(
        (chat) => pointerState(pointer, chat, draft),
        () => undefined,
      )
      await agentNotes.finished()
      const { off } = choices.get(session.header.id)
      const reply = replies.all(session).at(-1)
      return {
        pointer: coming,
        dismissed: off,
        stashes: stashes.of(session).map(({ messageId, name }) => ({ messageId, name })),
        reply: reply?.closed ? undefined : reply,
      }
    },
    async choose({ open }, input) {
      if (typeof input.off === 'boolean') await pointer.setOff(await open(), input.off)
      else await pointer.use(await open(), textField(input, 'use'))
      return null
    },
    async sessions({ open }, input) {
      const [chat, words] = [await open(), textField(input, 'query').trim()]
      const query = parseQuery(words, chat.clock, words ? undefined : ALL_TIME)
      return viewOf(
        await chat.recall.search({ ...chat, only: 'session' }, query, { limit: SWITCH_HITS, hidden: archived() }),
        chat,
      )
    },
    async reply({ session }, input) {
      await agentNotes.finished()
      return replyOf(session, input) ?? replies.outcomes(session).find(({ id }) => id === input.id) ?? null
    },
    async close({ session }, input) {
      const reply = replyOf(session, input)
      if (reply) reply.closed = true
      return null
    },
    async load({ open }, input) {
      await stashes.add(await open(), textField(input, 'ref'))
      return null
    },
    async unload({ session }, input) {
      await choices.unload(session.header.id, textField(input, 'messageId'))
      return null
    },
    async mention({ open }, input) {
      const { id, title } = await pointer.sessionNamed(await open(), textField(input, 'id'))
      return mentionOf(id, clip(title, 80))
    },
  }
}
