/** Handles the stashes that the user has loaded. They are sent to the model with the chat's next prompt. */
import { randomUUID } from 'node:crypto'
import { changesNote, type CommandContext, excluded, explain } from '../../commands/context.ts'
import { load, sizeText } from '../../commands/stash.ts'
import type { Session } from '../../logs/host-types.ts'
import { Refusal } from '../../messages/phrase.ts'
import { STASH } from '../../messages/stash.ts'
import { fileNameOf, hasStashFile, type Stash, stashRef } from '../../notes/stash/files.ts'
import { STASH_ID_START } from '../../protocol.ts'
import { bytes } from '../../text/budget.ts'
import type { Language } from '../../text/language.ts'
import { oneLine, quoteBlock } from '../../text/quote.ts'
import { redact } from '../../text/redact.ts'
import { formatTime } from '../../text/time.ts'
import type { Chat } from '../chats.ts'
import type { Message } from '../dsh.ts'
import { notice } from '../notices.ts'
import type { Runtime } from '../runtime.ts'
import type { Opening } from '../pointers.ts'
import type { LoadedStash } from './choices.ts'

/** The most stash text that one prompt may carry. More could fill the model's context and make the turn fail. */
const MAX_SENT_BYTES = 512 * 1024

type Reader = Pick<CommandContext, 'folder' | 'clock' | 'language'>

async function read(
  reader: Reader,
  ref: string,
  full: boolean,
): Promise<{ stash: Stash; name: string; text: string; isCut: boolean; remarks: string }> {
  const { language, clock } = reader
  const { stash, text: body, cut } = await load(reader, ref, full)
  const name = STASH.name(oneLine(stashRef(stash)), stash.name)[language]
  const redacted = redact(body, 'keep')
  const text = `${STASH.loadedHeading(name, formatTime(stash.created, clock.zone))[language]}\n${quoteBlock(redacted)}`
  return { stash, name, text, isCut: cut !== '', remarks: (cut && `\n${cut}`) + changesNote(redacted, body, language) }
}

/** The chat's waiting stashes, without those whose file has been removed. */
export function waitingStashes({ choices }: Runtime, { header }: Session): LoadedStash[] {
  return choices.get(header.id).stashes.filter(({ root, fileName }) => hasStashFile(root, fileName))
}

export async function loadForNextPrompt(
  chat: Chat,
  ref: string,
  full = false,
): Promise<{ text: string; loaded: string }> {
  const { stash, name, text, isCut, remarks } = await read(chat, ref, full)
  await dropRemovedStashes(chat)
  const waiting = waitingStashes(chat.runtime, chat.session)
  const same = waiting.find(({ fileName }) => fileName === fileNameOf(stash))
  const added = {
    messageId: same?.messageId ?? STASH_ID_START + randomUUID(),
    root: chat.folder.root,
    fileName: fileNameOf(stash),
    name,
    full,
    isCut,
    bytes: bytes(text),
  }
  const stashes = [...waiting.filter((each) => each !== same), added]
  if (stashes.reduce((sum, each) => sum + each.bytes, 0) > MAX_SENT_BYTES)
    throw new Refusal(STASH.tooMuchToSend(oneLine(stash.path)))
  await chat.runtime.choices.set(chat.session.header, { stashes })
  return { text: STASH.willBeSent(name, sizeText(added.bytes))[chat.language] + remarks, loaded: added.messageId }
}

export async function unloadStash(
  { choices, replies }: Runtime,
  session: Session,
  messageId: string,
  language: Language,
): Promise<void> {
  const stash = choices.get(session.header.id).stashes.find((each) => each.messageId === messageId)
  if (stash) replies.correctLoad(session, messageId, STASH.takenBack(stash.name)[language])
  await choices.unload(session.header.id, messageId)
}

export async function dropRemovedStashes({ runtime, session, language }: Chat): Promise<void> {
  for (const { messageId, root, fileName } of runtime.choices.get(session.header.id).stashes)
    if (!hasStashFile(root, fileName)) await unloadStash(runtime, session, messageId, language)
}

/** Makes a message of each waiting stash. If one can no longer be sent, it is dropped and the user is told. */
export async function stashMessages(
  runtime: Runtime,
  session: Session,
  { language, zone }: Opening,
): Promise<Message[]> {
  const { workspaces } = runtime.sessions
  const messages: Message[] = []
  let room = MAX_SENT_BYTES
  for (const { messageId, root, fileName, name, full } of runtime.choices.get(session.header.id).stashes) {
    try {
      if (await workspaces.excludesAny([root, session.header.cwd ?? root])) throw excluded(workspaces)
      if (!hasStashFile(root, fileName)) throw new Refusal(STASH.justRemoved(fileName))
      const { stash, text } = await read(
        { folder: { root, readOnly: true }, clock: { now: Date.now(), zone }, language },
        fileName,
        full,
      )
      if ((room -= bytes(text)) < 0) throw new Refusal(STASH.tooMuchToSend(oneLine(stash.path)))
      messages.push(notice(session, text, name, messageId))
    } catch (error) {
      const text = STASH.notSent(name, explain(error, language))[language]
      runtime.replies.add(session, { id: messageId, command: '/stash load', kind: 'error', text, late: true })
      void unloadStash(runtime, session, messageId, language)
    }
  }
  return messages
}
