/** The methods that our code in the web page can call for a chat. */
import { closeWork, reopenWork } from '../commands/closing.ts'
import { sessionNamed } from '../commands/context.ts'
import { decisionViews, promptsToPin, recordDecision, recordWithdrawal } from '../commands/journal.ts'
import { isPrivate } from '../files/private-marks.ts'
import type { Session } from '../logs/host-types.ts'
import { CHAT } from '../messages/chat.ts'
import { Refusal } from '../messages/phrase.ts'
import type { Fields } from '../platform/fields.ts'
import { type ChatState, MAX_TEXT_CHARS, type Methods } from '../protocol.ts'
import { bytes, clip } from '../text/budget.ts'
import { type Language, languageOf } from '../text/language.ts'
import { shortId } from '../work/ids.ts'
import { loadForNextPrompt, unloadStash, waitingStashes } from './chat-state/loaded-stashes.ts'
import type { Chat } from './chats.ts'
import { promptInDraft } from './drafts.ts'
import { mentionOf } from './notices.ts'
import type { Runtime } from './runtime.ts'
import { ensureSameSetup, takeBackAccess } from './same-setup.ts'
import { sessionList } from './session-list.ts'
import { awaitsPointer, mayShowSentPointer, pickSession, previewPointer, setPointerOff } from './slash/pointer.ts'
import { setPrivate } from './slash/table.ts'

const MAX_LISTED = 10_000

export function textField(input: Fields, name: string, maxChars = MAX_TEXT_CHARS): string {
  const value = input[name]
  if (typeof value !== 'string') throw new Error(`"${name}" must be a string`)
  if (value.length > maxChars) throw new Error(`"${name}" must be a string of at most ${maxChars} characters`)
  return value
}

interface Caller {
  runtime: Runtime
  session: Session
  language: Language
  /** Opens the chat. It is a separate step because it fails in an excluded workspace, where `reply` must still work. */
  open(): Promise<Chat>
}

type RpcMethods = {
  [Name in keyof Methods]: (caller: Caller, input: Fields) => Promise<ReturnType<Methods[Name]>>
}

async function pointerState(chat: Chat, prompt: string): Promise<Pick<ChatState, 'pointer' | 'notes'>> {
  const auto = prompt ? languageOf(prompt) : chat.language
  const language = chat.settings.language === 'auto' ? auto : chat.settings.language
  const { pointer, notes } = (await previewPointer({ ...chat, language }, prompt)) ?? {}
  if (!pointer) return { notes }
  const { id, title, promptAt } = pointer.work
  const { text, elsewhere: folder } = pointer
  return { pointer: { id, title, time: promptAt, text, bytes: bytes(text), folder, related: pointer.related } }
}

export const RPC_METHODS: RpcMethods = {
  typing: async () => {},
  async state({ runtime, session, language, open }, input) {
    const { dsh, choices, replies, agentNotes, warnings } = runtime
    const prompt = promptInDraft(dsh, session.header.id, textField(input, 'draft', Infinity))
    if (input.page) choices.noteComposing(session.header.id, textField(input, 'page'), true)
    const { use: picked, copiedAccess } = choices.get(session.header.id)
    if (copiedAccess && copiedAccess.from !== picked) {
      takeBackAccess(dsh, session, copiedAccess)
      await choices.set(session.header, { copiedAccess: undefined })
    }
    const chat = await open().catch(() => undefined)
    const { pointer: coming, notes } = chat ? await pointerState(chat, prompt) : {}
    await agentNotes.finished()
    const { off, use } = choices.get(session.header.id)
    const reply = await replies.latestIfStillTrue(session)
    const describesOtherPointer = coming && reply?.previewed !== undefined && reply.previewed !== coming.text
    return {
      pointer: coming,
      notes,
      picked: use !== undefined,
      dismissed: off,
      isPrivate: isPrivate(session.header.id),
      isServed: chat !== undefined,
      stashes: waitingStashes(runtime, session),
      reply: describesOtherPointer ? undefined : reply,
      warnings: warnings().map((each) => each[language]),
    }
  },
  leave: async ({ runtime, session }, input) =>
    runtime.choices.noteComposing(session.header.id, textField(input, 'page'), false),
  async origin({ open }) {
    const chat = await open()
    if (awaitsPointer(chat) || chat.transcript.header.origin) return null
    const text = (await mayShowSentPointer(chat)) ? chat.transcript.pointer : undefined
    const from = await chat.sessions.workPointedTo(chat, chat.transcript)
    return { isPrivate: isPrivate(chat.self), text, from: from && { id: from.id, title: from.title } }
  },
  setPrivate: async ({ open }, input) => setPrivate(await open(), input.on === true),
  setClosed: async ({ open }, input) =>
    (input.on === true ? closeWork : reopenWork)(await open(), textField(input, 'id')),
  async choose({ runtime, session, open }, input) {
    if (typeof input.off === 'boolean') await setPointerOff(await open(), input.off)
    else if (input.use === undefined) await runtime.choices.set(session.header, { use: undefined, off: false })
    else await pickSession(await open(), textField(input, 'use'))
  },
  async continueFrom({ runtime: { dsh, choices }, open }, input) {
    const [chat, earlierId] = [await open(), textField(input, 'id')]
    if (!awaitsPointer(chat)) throw new Refusal(CHAT.started)
    const { id } = await sessionNamed(chat, earlierId)
    const copiedAccess = ensureSameSetup(dsh, id, chat.self)
    // Record now that a tab shows this chat. Otherwise a prompt in another tab could reset the choice made below.
    choices.noteComposing(chat.self, textField(input, 'page'), true)
    await choices.set(chat.session.header, { use: id, off: false, copiedAccess })
  },
  async sessions({ open }, input) {
    const count = Math.min(Math.max(1, Math.trunc(Number(input.count)) || 8), MAX_LISTED)
    return sessionList(await open(), textField(input, 'query').trim(), count)
  },
  async reply({ runtime: { agentNotes, replies }, session }, input) {
    await agentNotes.finished()
    return (await replies.get(session, textField(input, 'id'), input.more === true)) ?? null
  },
  close: async ({ runtime, session }, input) => runtime.replies.close(session, textField(input, 'id')),
  load: async ({ open }, input) =>
    (await loadForNextPrompt(await open(), textField(input, 'ref'), input.full === true)).text,
  unload: ({ runtime, session, language }, input) =>
    unloadStash(runtime, session, textField(input, 'messageId'), language),
  async decisions({ open }) {
    const chat = await open()
    return { ...(await decisionViews(chat)), prompts: await promptsToPin(chat, chat.transcript) }
  },
  decide: async ({ open }, input) =>
    recordDecision(await open(), {
      decision: textField(input, 'decision'),
      rationale: textField(input, 'rationale'),
    }),
  withdraw: async ({ open }, input) => recordWithdrawal(await open(), [textField(input, 'id')]),
  async locate({ open }, input) {
    const chat = await open()
    const { id, title } = await sessionNamed(chat, textField(input, 'id'))
    const label = clip(title, 80) || shortId(id)
    return { mention: mentionOf(id, label), label, archived: chat.archived.has(id) }
  },
}
