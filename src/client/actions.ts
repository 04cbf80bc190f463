/** What the buttons that lead to another chat do. */
import { PAGE } from '../messages/page.ts'
import type { Bridge } from './bridge.ts'

/** With more, DSH fails the turn and the prompt is lost. */
const MAX_MENTIONS = 3
const MENTIONED = /dsh-session:[\w-]+/g
/** How long the pick may delay showing the new chat. A chat that DSH has not opened yet takes it only once it is shown. */
const PICK_MS = 200

export async function openChat(bridge: Bridge, from: string, id: string): Promise<void> {
  const { archived } = await bridge.call(from, 'locate', { id })
  if (archived) throw new Error(PAGE.isArchived[bridge.language])
  await bridge.open(id)
}

export async function attach(bridge: Bridge, from: string, id: string): Promise<void> {
  // At once, or what is typed next would press the button again.
  bridge.focusComposer()
  const { mention } = await bridge.call(from, 'locate', { id })
  const mentioned = new Set(bridge.composer.draft?.match(MENTIONED))
  if (mentioned.has(mention.match(MENTIONED)!.at(-1)!)) return
  if (mentioned.size >= MAX_MENTIONS) throw new Error(PAGE.tooManyMentions(MAX_MENTIONS)[bridge.language])
  bridge.insert(mention)
}

export async function continueInNewChat(bridge: Bridge, from: string, blankChat: () => Promise<string>): Promise<void> {
  const id = await blankChat()
  const picking = bridge.call(id, 'choose', { use: from })
  await Promise.race([picking, new Promise((resolve) => setTimeout(resolve, PICK_MS))])
  await bridge.open(id)
  // By then the composer has that chat's draft.
  requestAnimationFrame(() => bridge.focusComposer())
  await picking.catch((error: Error) => bridge.problems.set(id, error.message))
}
