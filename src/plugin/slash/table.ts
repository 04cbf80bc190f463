/** The slash commands: which word runs what. */
import { firstWord, takeFlags } from '../../commands/context.ts'
import { decide, decisions } from '../../commands/journal.ts'
import { resultsText, searchFor, viewOf } from '../../commands/recall.ts'
import { type Phrase, Refusal } from '../../messages/phrase.ts'
import { SEARCH } from '../../messages/search.ts'
import { SLASH } from '../../messages/slash.ts'
import type { Reply } from '../../protocol.ts'
import type { Chat } from '../chats.ts'
import type { NoteCommands } from './notes.ts'
import type { PointerCommands } from './pointer.ts'

const RECALL_HITS = 8

export type SlashHandler = (chat: Chat, input: string) => Promise<string | Pick<Reply, 'text' | 'found'>>

export interface SlashCommand {
  name: string
  description: Phrase
  hint: Phrase
  run: SlashHandler
}

const recall: SlashHandler = async (chat, input) => {
  const [flags, words] = takeFlags(input, 'all')
  const found = await searchFor({ ...chat, all: flags.has('all') }, words, RECALL_HITS)
  const heading = found.hits.length > 0 ? SEARCH.matches(found.hits.length)[chat.language] : ''
  return { text: heading + resultsText(found, chat), found: viewOf(found, chat) }
}

export function slashCommands(pointer: PointerCommands, notes: NoteCommands): SlashCommand[] {
  const stash: SlashHandler = (chat, input) => notes.stash(chat, input)
  const subcommands = new Map<string, SlashHandler>([
    ['', (chat) => pointer.status(chat)],
    ['off', (chat) => pointer.setOff(chat, true)],
    ['on', (chat) => pointer.setOff(chat, false)],
    ['use', (chat, input) => pointer.use(chat, input)],
    ['recall', recall],
    ['stash', stash],
    ['handoff', (chat, input) => notes.handoff(chat, input)],
    ['decide', decide],
    ['decisions', decisions],
  ])
  const continuity: SlashHandler = (chat, input) => {
    const [word, rest] = firstWord(input)
    const run = subcommands.get(word)
    if (!run) throw new Refusal(SLASH.usage)
    return run(chat, rest)
  }
  return [
    { name: 'continuity', description: SLASH.continuity, hint: SLASH.continuityHint, run: continuity },
    { name: 'recall', description: SLASH.recall, hint: SLASH.recallHint, run: recall },
    { name: 'stash', description: SLASH.stash, hint: SLASH.stashHint, run: stash },
  ]
}
