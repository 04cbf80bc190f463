/** Runs a slash command, and turns whatever it does into a reply. */
import { randomUUID } from 'node:crypto'
import { explain } from '../../commands/context.ts'
import type { Reply } from '../../protocol.ts'
import { clip } from '../../text/budget.ts'
import type { Language } from '../../text/language.ts'
import { oneLine } from '../../text/quote.ts'
import { scrub } from '../../text/redact.ts'
import type { Replies } from '../chat-state/replies.ts'
import type { Chat, Chats } from '../chats.ts'
import type { Invocation } from '../dsh.ts'
import type { SlashAnswer, SlashHandler } from './table.ts'

export async function answerOf(
  chats: Chats,
  { typed, ...request }: Pick<Chat, 'session'> & Partial<Pick<Chat, 'agent' | 'signal'>> & { typed?: string },
  run: (chat: Chat) => Promise<SlashAnswer>,
): Promise<Omit<Reply, 'id' | 'command'>> {
  let language: Language = 'en'
  try {
    language = chats.languageFor(request.session, typed)
    const answer = await run(
      await chats.open({ ...request, language, zone: chats.browsers.get(request.session)?.zone }),
    )
    return { kind: 'success', ...(typeof answer === 'string' ? { text: answer } : answer) }
  } catch (error) {
    return { kind: 'error', text: explain(error, language) }
  }
}

export async function runCommand(
  { chats, replies }: { chats: Chats; replies: Replies },
  name: string,
  run: SlashHandler,
  { agent, rawInput, signal, commandId }: Invocation,
): Promise<Pick<Reply, 'kind' | 'text'>> {
  const { session } = agent
  const [line, hidden] = [`/${name} ${rawInput}`, replies.hidden()]
  const call = { id: commandId ?? randomUUID(), command: clip(oneLine(scrub(line, 1000)), 80) }
  const reply = await answerOf(chats, { session, agent, signal, typed: rawInput }, (chat) => run(chat, rawInput, call))
  replies.add(session, { ...reply, ...call, line, hidden }, call.id)
  return { kind: reply.kind, text: reply.text }
}
