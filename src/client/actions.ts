/** What the buttons that lead to another chat do. */
import { PAGE } from '../messages/page.ts'
import type { Bridge } from './bridge.ts'
import { focusComposer, insert, mentionsIn } from './composer.ts'

/** With more, DSH fails the turn and the prompt is lost. */
const MAX_MENTIONS = 3
/** How long the pick may delay showing the new chat. A chat that DSH has not opened yet takes it only once it is shown. */
const PICK_MS = 200

export async function openChat(bridge: Bridge, from: string, id: string): Promise<void> {
  const { archived } = await bridge.call(from, 'locate', { id })
  if (archived) throw new Error(PAGE.isArchived[bridge.language])
  await bridge.open(id)
}

export async function attach(bridge: Bridge, from: string, id: string): Promise<void> {
  const { mention } = await bridge.call(from, 'locate', { id })
  const composer = bridge.composers.get(from) ?? {}
  const mentioned = mentionsIn(composer)
  if (mentioned.has([...mentionsIn({ draft: mention })].at(-1)!)) return
  if (mentioned.size >= MAX_MENTIONS) throw new Error(PAGE.tooManyMentions(MAX_MENTIONS)[bridge.language])
  if (!insert(composer, mention)) throw new Error(PAGE.unsupported[bridge.language])
}

export async function continueInNewChat(bridge: Bridge, from: string, blankChat: () => Promise<string>): Promise<void> {
  const id = await blankChat()
  const picking = bridge.call(id, 'choose', { use: from })
  await Promise.race([picking, new Promise((resolve) => setTimeout(resolve, PICK_MS))])
  await bridge.open(id)
  // By then the composer has that chat's draft.
  requestAnimationFrame(() => focusComposer(bridge.composers.get(id)))
  await picking.catch((error: Error) => bridge.problems.set(id, error.message))
}
