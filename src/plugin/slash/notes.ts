/** `/stash` and `/continuity handoff`: putting this chat's context aside, and sending a stash with the next prompt. */
import { randomUUID } from 'node:crypto'
import { explain, firstWord, takeFlags } from '../../commands/context.ts'
import * as stash from '../../commands/stash.ts'
import { assertWritable } from '../../files/inside.ts'
import { Refusal, speak } from '../../messages/phrase.ts'
import { briefOf } from '../../notes/brief.ts'
import { HANDOFF, writeHandoff } from '../../notes/handoff/write.ts'
import { refOf } from '../../notes/stash/files.ts'
import { library } from '../../platform/libraries.ts'
import { digestOf } from '../../sessions/digest.ts'
import { bytes, clipChars } from '../../text/budget.ts'
import { oneLine, quoteBlock } from '../../text/quote.ts'
import { redact } from '../../text/redact.ts'
import { formatTime } from '../../text/time.ts'
import { type Chat, openChat } from '../chat.ts'

/** More than this would crowd a model's context, and could fail the turn. */
const MAX_SENT_BYTES = 512 * 1024

function titleOf({ transcript, settings }: Chat): string {
  const digest = digestOf(transcript)
  if (!digest) throw new Refusal('This chat is empty, so there is nothing to save.', '本会话还没有内容，无可保存。')
  return clipChars(digest.title, settings.maxTitleChars)
}

/** Has the agent write the body, and stores it when the turn ends. */
function askAgentForNote(chat: Chat, store: (later: Chat, body: string) => Promise<string>): string {
  const { runtime, session, agent, language } = chat
  runtime.agentNotes.ask(agent, language, async (answer) => {
    try {
      if (!answer)
        throw new Refusal(
          'The agent did not finish the note, so nothing was saved.',
          '助手未写完笔记，没有保存任何内容。',
        )
      // The session may have become read-only meanwhile.
      const text = await store(
        await openChat(runtime, { session, language, signal: new AbortController().signal }),
        answer,
      )
      runtime.replies.add(session, { command: '--write', kind: 'success', text, late: true })
    } catch (error) {
      runtime.replies.add(session, { command: '--write', kind: 'error', text: explain(error, language), late: true })
    }
  })
  return speak(language)(
    'The agent is writing the note. It is saved when the turn ends.',
    '助手正在撰写笔记，本轮结束后会自动保存。',
  )
}

async function save(chat: Chat, input: string): Promise<string> {
  const [flags, typed] = takeFlags(input, 'full', 'write')
  assertWritable(chat.folder)
  if (flags.size > 1) throw new Refusal('Use --full or --write, not both.', '--full 和 --write 只能二选一。')
  const [stray] = /(?<!\S)--[a-z]+/i.exec(typed) ?? []
  if (stray)
    throw new Refusal(
      `${stray} is not an option. There are --full and --write.`,
      `没有 ${stray} 这个选项，只有 --full 和 --write。`,
    )
  const title = titleOf(chat)
  const name = unquoted(typed) || title
  if (flags.has('write'))
    return askAgentForNote(chat, (later, body) => stash.save(later, { name, mode: 'summary', body }))
  const body = await briefOf(chat.transcript, chat.folder.root, chat.language, flags.has('full'))
  return stash.save(chat, { name, mode: flags.has('full') ? 'full' : 'summary', body })
}

const unquoted = (text: string): string => text.replace(/^["'“「](.*)["'”」]$/, '$1')

function refIn(text: string): string {
  if (text) return unquoted(text)
  throw new Refusal('Give the id or name of a stash. /stash lists them.', '请给出暂存的 id 或名称，可用 /stash 查看。')
}

export async function loadForNextPrompt(chat: Chat, ref: string, full = false): Promise<string> {
  const { runtime, self, language, clock } = chat
  const t = speak(language)
  const { stash: found, text: body } = await stash.load(chat, ref, full)
  const [id, when, path] = [oneLine(refOf(found)), formatTime(found.created, clock.zone), oneLine(found.path)]
  const name = t(`Stash ${id} "${found.name}"`, `暂存 ${id}「${found.name}」`)
  const heading = t(
    `${name} (${when}), loaded by the user as background (quoted):`,
    `${name}（${when}），由用户加载作为背景（引用）：`,
  )
  const text = `${heading}\n${quoteBlock(redact(body))}`
  const others = runtime.choices.get(self).stashes.filter((other) => other.path !== path)
  if (others.reduce((size, other) => size + bytes(other.text), bytes(text)) > MAX_SENT_BYTES) {
    throw new Refusal(
      `That is over the 512 KiB that may go with one message. Load less, or ask the agent to read ${path}.`,
      `超过了单条消息 512 KiB 的附带上限。请少加载一些，或让助手直接读取 ${path}。`,
    )
  }
  runtime.choices.update(self, { stashes: [...others, { messageId: randomUUID(), path, name, text }] })
  const size = stash.sizeText(bytes(text))
  return t(`${name} (${size}) goes with your next message.`, `${name}（${size}）将随你的下一条消息发送。`)
}

async function remove(chat: Chat, ref: string): Promise<string> {
  const { choices } = chat.runtime
  const { path, text } = await stash.remove(chat, ref)
  choices.update(chat.self, { stashes: choices.get(chat.self).stashes.filter((loaded) => loaded.path !== path) })
  return text
}

export async function stashCommand(chat: Chat, input: string): Promise<string> {
  const [word, rest] = firstWord(/^\s*\d+(?:\s+--full)?\s*$/.test(input) ? `load ${input}` : input)
  const is = (action: keyof typeof stash.STASH_ALIASES): boolean =>
    word === action || stash.STASH_ALIASES[action].includes(word)
  if (word === '' || is('list')) return stash.list(chat)
  if (is('save')) return save(chat, rest)
  if (is('rm')) return remove(chat, refIn(rest))
  if (is('load')) {
    const [flags, ref] = takeFlags(rest, 'full')
    return loadForNextPrompt(chat, refIn(ref), flags.has('full'))
  }
  throw new Refusal(
    'Usage: /stash save [name] [--full | --write] · load <id|name> [--full] · list · rm <id|name>',
    '用法：/stash save [名称] [--full | --write] · load <id|名称> [--full] · list · rm <id|名称>',
  )
}

export async function handoffCommand(chat: Chat, input: string): Promise<string> {
  const [flags, note] = takeFlags(input, 'write')
  const t = speak(chat.language)
  assertWritable(chat.folder)
  titleOf(chat)
  const store = async (later: Chat, body: string): Promise<string> => {
    const draft = { session: chat.self, title: titleOf(later), note, body, replaceable: !flags.has('write') }
    const kept = await writeHandoff(later.folder, draft, later.clock)
    const found = library('micromatch').isMatch(HANDOFF, chat.settings.handoffPaths, { nocase: true, dot: true })
    return [
      t(`Wrote ${HANDOFF}.`, `已写入 ${HANDOFF}。`),
      kept && t('Its earlier text is kept below the new.', '原有内容保留在新内容之后。'),
      found
        ? t('The next chat will be pointed to it.', '下一个会话会收到指向它的提示。')
        : t(
            'Add it to handoffPaths, or the next chat will not find it.',
            '请把它加入 handoffPaths，否则下一个会话找不到它。',
          ),
    ]
      .filter(Boolean)
      .join(t(' ', ''))
  }
  return flags.has('write')
    ? askAgentForNote(chat, store)
    : store(chat, await briefOf(chat.transcript, chat.folder.root, chat.language))
}
