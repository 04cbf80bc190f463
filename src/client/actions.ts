/** What the buttons "Open", "Attach" and "Continue in a new chat" do. */
import { PAGE } from '../messages/page.ts'
import type { Bridge } from './bridge.ts'
import { focusComposer, insertChip, mentionsIn, textToSend } from './composer.ts'

/** If a message mentions more chats than this, DSH fails the turn and the prompt is lost. */
const MAX_MENTIONS = 3

export async function showChat(bridge: Bridge, from: string, id: string): Promise<void> {
  const { archived } = await bridge.call(from, 'locate', { id })
  if (archived) throw new Error(PAGE.isArchived[bridge.language])
  await bridge.open(id)
}

export async function attach(bridge: Bridge, from: string, id: string): Promise<void> {
  const { mention, label } = await bridge.call(from, 'locate', { id })
  const composer = bridge.composer(from)
  if (!composer) throw new Error(PAGE.unsupported[bridge.language])
  const mentioned = mentionsIn(textToSend(composer.state.getSnapshot()))
  if (mentioned.has([...mentionsIn(mention)].at(-1)!)) return
  if (mentioned.size >= MAX_MENTIONS) throw new Error(PAGE.tooManyMentions(MAX_MENTIONS)[bridge.language])
  if (!insertChip(composer, mention, label)) throw new Error(PAGE.unsupported[bridge.language])
}

/** The new chat is shown only after the plugin confirms that both chats have the same preset and access mode. */
export async function continueInNewChat(bridge: Bridge, from: string, workspaceId: string): Promise<void> {
  const id = await bridge.createChat(workspaceId, from)
  await bridge.call(id, 'continueFrom', { id: from, page: bridge.tabId })
  await bridge.open(id)
  // The new chat's composer exists only after the page has been drawn again.
  requestAnimationFrame(() => focusComposer(bridge.composer(id)))
}
