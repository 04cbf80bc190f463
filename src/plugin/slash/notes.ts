/** `/stash` and `/continuity handoff`: putting this chat's context aside, and sending a stash with the next prompt. */
import { randomUUID } from 'node:crypto'
import { explain, firstWord, takeFlags } from '../../commands/context.ts'
import { noteTitleOf, saveHandoff } from '../../commands/handoff.ts'
import * as stash from '../../commands/stash.ts'
import { assertWritable } from '../../files/inside.ts'
import { AGENT_NOTE } from '../../messages/agent-note.ts'
import { Refusal } from '../../messages/phrase.ts'
import { STASH } from '../../messages/stash.ts'
import { briefOf } from '../../notes/brief.ts'
import { stashRef } from '../../notes/stash/files.ts'
import { bytes } from '../../text/budget.ts'
import { oneLine, quoteBlock } from '../../text/quote.ts'
import { redact } from '../../text/redact.ts'
import { formatTime } from '../../text/time.ts'
import type { AgentNotes } from '../chat-state/agent-notes.ts'
import type { Choices } from '../chat-state/choices.ts'
import type { Replies } from '../chat-state/replies.ts'
import type { Chat, Chats } from '../chats.ts'

/** More than this would crowd a model's context, and could fail the turn. */
const MAX_SENT_BYTES = 512 * 1024

interface NoteCommandNeeds {
  chats: Chats
  choices: Choices
  agentNotes: AgentNotes
  replies: Replies
}

const unquoted = (text: string): string => text.replace(/^["'“「](.*)["'”」]$/, '$1')

function refIn(text: string): string {
  if (text) return unquoted(text)
  throw new Refusal(STASH.needsRef)
}

export class NoteCommands {
  readonly #needs: NoteCommandNeeds

  constructor(needs: NoteCommandNeeds) {
    this.#needs = needs
  }

  async stash(chat: Chat, input: string): Promise<string> {
    const [word, rest] = firstWord(/^\s*\d+(?:\s+--full)?\s*$/.test(input) ? `load ${input}` : input)
    const is = (action: keyof typeof stash.STASH_ALIASES): boolean =>
      word === action || stash.STASH_ALIASES[action].includes(word)
    if (word === '' || is('list')) return stash.list(chat)
    if (is('save')) return this.#save(chat, rest)
    if (is('rm')) return this.#remove(chat, refIn(rest))
    if (!is('load')) throw new Refusal(STASH.usage)
    const [flags, ref] = takeFlags(rest, 'full')
    return this.loadForNextPrompt(chat, refIn(ref), flags.has('full'))
  }

  async handoff(chat: Chat, input: string): Promise<string> {
    const [flags, note] = takeFlags(input, 'write')
    if (!flags.has('write')) return saveHandoff(chat, chat.transcript, note)
    // What would refuse the note must not cost a turn first.
    assertWritable(chat.folder)
    noteTitleOf(chat.transcript, chat.settings)
    return this.#askAgent(chat, (later, body) => saveHandoff(later, later.transcript, note, body))
  }

  async loadForNextPrompt(chat: Chat, ref: string, full = false): Promise<string> {
    const { choices } = this.#needs
    const { self, language, clock } = chat
    const { stash: found, text: body } = await stash.load(chat, ref, full)
    const path = oneLine(found.path)
    const name = STASH.name(oneLine(stashRef(found)), found.name)[language]
    const heading = STASH.loadedHeading(name, formatTime(found.created, clock.zone))[language]
    const text = `${heading}\n${quoteBlock(redact(body))}`
    const others = choices.get(self).stashes.filter((other) => other.path !== path)
    const total = others.reduce((size, other) => size + bytes(other.text), bytes(text))
    if (total > MAX_SENT_BYTES) throw new Refusal(STASH.tooMuchToSend(path))
    await choices.update(self, { stashes: [...others, { messageId: randomUUID(), path, name, text }] })
    return STASH.willBeSent(name, stash.sizeText(bytes(text)))[language]
  }

  async #save(chat: Chat, input: string): Promise<string> {
    const { transcript, settings, folder, language } = chat
    const [flags, typed] = takeFlags(input, 'full', 'write')
    assertWritable(folder)
    if (flags.size > 1) throw new Refusal(STASH.fullOrWrite)
    const [stray] = /(?<!\S)--[a-z]+/i.exec(typed) ?? []
    if (stray) throw new Refusal(STASH.unknownOption(stray))
    const title = noteTitleOf(transcript, settings)
    const name = unquoted(typed) || title
    if (flags.has('write'))
      return this.#askAgent(chat, (later, body) => stash.save(later, { name, mode: 'summary', body }))
    const body = await briefOf(transcript, folder.root, language, flags.has('full'))
    return stash.save(chat, { name, mode: flags.has('full') ? 'full' : 'summary', body })
  }

  async #remove(chat: Chat, ref: string): Promise<string> {
    const { choices } = this.#needs
    const { path, text } = await stash.remove(chat, ref)
    await choices.update(chat.self, {
      stashes: choices.get(chat.self).stashes.filter((loaded) => loaded.path !== path),
    })
    return text
  }

  /** Has the agent write the body, and saves it when the turn ends. */
  #askAgent({ session, agent, language }: Chat, save: (later: Chat, body: string) => Promise<string>): string {
    const { chats, agentNotes, replies } = this.#needs
    agentNotes.ask(agent, language, async (answer) => {
      try {
        if (!answer) throw new Refusal(AGENT_NOTE.unfinished)
        // Opened again, since the session may have become read-only meanwhile.
        const text = await save(await chats.open({ session, language }), answer)
        replies.add(session, { command: '--write', kind: 'success', text, late: true })
      } catch (error) {
        replies.add(session, { command: '--write', kind: 'error', text: explain(error, language), late: true })
      }
    })
    return AGENT_NOTE.writing[language]
  }
}
