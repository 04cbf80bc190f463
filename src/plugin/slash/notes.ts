/** `/stash` and `/continuity handoff`: putting this chat's context aside, and sending a stash with the next prompt. */
import { randomUUID } from 'node:crypto'
import { explain, firstWord, takeFlags } from '../../commands/context.ts'
import * as stash from '../../commands/stash.ts'
import { assertWritable } from '../../files/inside.ts'
import { AGENT_NOTE } from '../../messages/agent-note.ts'
import { CHAT } from '../../messages/chat.ts'
import { HANDOFF_TEXT } from '../../messages/handoff.ts'
import { Refusal } from '../../messages/phrase.ts'
import { STASH } from '../../messages/stash.ts'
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
  if (!digest) throw new Refusal(CHAT.empty)
  return clipChars(digest.title, settings.maxTitleChars)
}

/** Has the agent write the body, and stores it when the turn ends. */
function askAgentForNote(chat: Chat, store: (later: Chat, body: string) => Promise<string>): string {
  const { runtime, session, agent, language } = chat
  runtime.agentNotes.ask(agent, language, async (answer) => {
    try {
      if (!answer) throw new Refusal(AGENT_NOTE.unfinished)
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
  return AGENT_NOTE.writing[language]
}

async function save(chat: Chat, input: string): Promise<string> {
  const [flags, typed] = takeFlags(input, 'full', 'write')
  assertWritable(chat.folder)
  if (flags.size > 1) throw new Refusal(STASH.fullOrWrite)
  const [stray] = /(?<!\S)--[a-z]+/i.exec(typed) ?? []
  if (stray) throw new Refusal(STASH.unknownOption(stray))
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
  throw new Refusal(STASH.needsRef)
}

export async function loadForNextPrompt(chat: Chat, ref: string, full = false): Promise<string> {
  const { runtime, self, language, clock } = chat
  const { stash: found, text: body } = await stash.load(chat, ref, full)
  const [id, when, path] = [oneLine(refOf(found)), formatTime(found.created, clock.zone), oneLine(found.path)]
  const name = STASH.name(id, found.name)[language]
  const heading = STASH.loadedHeading(name, when)[language]
  const text = `${heading}\n${quoteBlock(redact(body))}`
  const others = runtime.choices.get(self).stashes.filter((other) => other.path !== path)
  if (others.reduce((size, other) => size + bytes(other.text), bytes(text)) > MAX_SENT_BYTES) {
    throw new Refusal(STASH.tooMuchToSend(path))
  }
  await runtime.choices.update(self, { stashes: [...others, { messageId: randomUUID(), path, name, text }] })
  const size = stash.sizeText(bytes(text))
  return STASH.willBeSent(name, size)[language]
}

async function remove(chat: Chat, ref: string): Promise<string> {
  const { choices } = chat.runtime
  const { path, text } = await stash.remove(chat, ref)
  await choices.update(chat.self, { stashes: choices.get(chat.self).stashes.filter((loaded) => loaded.path !== path) })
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
  throw new Refusal(STASH.usage)
}

export async function handoffCommand(chat: Chat, input: string): Promise<string> {
  const [flags, note] = takeFlags(input, 'write')
  const { language } = chat
  assertWritable(chat.folder)
  titleOf(chat)
  const store = async (later: Chat, body: string): Promise<string> => {
    const draft = { session: chat.self, title: titleOf(later), note, body, replaceable: !flags.has('write') }
    const kept = await writeHandoff(later.folder, draft, later.clock)
    const found = library('micromatch').isMatch(HANDOFF, chat.settings.handoffPaths, { nocase: true, dot: true })
    return [
      HANDOFF_TEXT.wrote(HANDOFF)[language],
      kept && HANDOFF_TEXT.keptEarlier[language],
      found ? HANDOFF_TEXT.willBeFound[language] : HANDOFF_TEXT.willNotBeFound[language],
    ]
      .filter(Boolean)
      .join(CHAT.sentenceGap[language])
  }
  return flags.has('write')
    ? askAgentForNote(chat, store)
    : store(chat, await briefOf(chat.transcript, chat.folder.root, chat.language))
}
