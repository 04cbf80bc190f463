/** Runs a slash command, and turns whatever it does into a reply. */
import { randomUUID } from 'node:crypto'
import { explain } from '../../commands/context.ts'
import type { Reply } from '../../protocol.ts'
import { clip } from '../../text/budget.ts'
import type { Language } from '../../text/language.ts'
import { oneLine } from '../../text/quote.ts'
import { scrub } from '../../text/redact.ts'
import type { Replies } from '../chat-state/replies.ts'
import type { Chats } from '../chats.ts'
import type { Invocation } from '../dsh.ts'
import type { SlashHandler } from './table.ts'

export async function runCommand(
  { chats, replies }: { chats: Chats; replies: Replies },
  name: string,
  run: SlashHandler,
  { agent, rawInput, signal, commandId }: Invocation,
): Promise<Pick<Reply, 'kind' | 'text'>> {
  const { session } = agent
  const call = { id: commandId ?? randomUUID(), command: clip(oneLine(scrub(`/${name} ${rawInput}`, 1000)), 80) }
  let language: Language = 'en'
  let reply: Omit<Reply, 'id' | 'command'>
  try {
    language = chats.languageFor(session, rawInput)
    const zone = chats.browsers.get(session)?.zone
    const answer = await run(await chats.open({ session, agent, language, zone, signal }), rawInput, call)
    reply = { kind: 'success', ...(typeof answer === 'string' ? { text: answer } : answer) }
  } catch (error) {
    reply = { kind: 'error', text: explain(error, language) }
  }
  replies.add(session, { ...reply, ...call }, call.id)
  return { kind: reply.kind, text: reply.text }
}
