/** Runs a slash command, and keeps its reply for the page. */
import { explain, firstWord } from '../../commands/context.ts'
import { CHAT } from '../../messages/chat.ts'
import { Refusal } from '../../messages/phrase.ts'
import { SLASH } from '../../messages/slash.ts'
import type { Reply } from '../../protocol.ts'
import { clip } from '../../text/budget.ts'
import { oneLine } from '../../text/quote.ts'
import { redact, redactAndClip } from '../../text/redact.ts'
import type { ReplyRenewer } from '../chat-state/replies.ts'
import { languageFor, openChat } from '../chats.ts'
import type { Invocation } from '../dsh.ts'
import type { Runtime } from '../runtime.ts'
import type { CommandName, LoggedOutcome } from './register.ts'
import { type Subcommand, SUBCOMMANDS } from './table.ts'

const SHOWN_LINE_BYTES = 100

const UNKNOWN: Subcommand = { run: () => Promise.reject(new Refusal(SLASH.usage)), inShell: ['--help'] }

export async function runCommand(
  runtime: Runtime,
  name: CommandName,
  { agent, rawInput, signal, commandId }: Invocation,
): Promise<LoggedOutcome> {
  const [{ sessions, replies, browsers }, { session }] = [runtime, agent]
  const [word, input] = name === 'continuity' ? firstWord(rawInput) : [name, rawInput]
  const { run, inShell, onceHidden } = SUBCOMMANDS.get(word) ?? UNKNOWN
  const language = languageFor(runtime, session)
  const zone = browsers.get(session)?.zone
  // Only the first line is shown, so that a pasted trace does not push the reply out of view.
  const firstLine = redactAndClip(`/${name} ${rawInput.trim()}`, 1000).replace(/\n[^]*/, ' …')
  const call = { id: commandId, command: clip(oneLine(firstLine), SHOWN_LINE_BYTES) }

  async function replyOf(skip: number, cancel?: AbortSignal): Promise<Reply> {
    try {
      const chat = await openChat(runtime, { session, agent, signal: cancel, language, zone })
      const answer = await run(chat, input, { ...call, skip })
      return { ...call, kind: 'success', ...(typeof answer === 'string' ? { text: answer } : answer) }
    } catch (error) {
      // An error may repeat what was typed, and that may be a secret.
      return { ...call, kind: 'error', text: redact(explain(error, language), 'keep') }
    }
  }

  const withhold: ReplyRenewer = async () => ({ ...call, kind: 'success', text: CHAT.replyWithheld[language] })
  const runAgain: ReplyRenewer = async (pageCount, hasHiddenChanged) => {
    const pages = []
    for (let skip = 0; skip < pageCount; skip++) pages.push(await replyOf(skip))
    const reply = pages.at(-1)!
    if (reply.found) reply.found.hits = pages.flatMap(({ found }) => found?.hits ?? [])
    if (hasHiddenChanged) reply.found?.remarks.unshift(CHAT.searchedAgain[language])
    return reply
  }

  // Read the key before the command runs. If a chat is hidden meanwhile, the key differs and the reply is rebuilt.
  const hidden = sessions.hiddenKey()
  const reply = await replyOf(0, signal)
  replies.add(session, reply, onceHidden && { hidden, renew: onceHidden === 'withhold' ? withhold : runAgain })
  const [shows, does = shows] = inShell
  return { kind: reply.kind, language, inShell: reply.kind === 'error' ? does : shows }
}
