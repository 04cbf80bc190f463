/** The slash commands: which word runs what. */
import { firstWord } from '../../commands/context.ts'
import { decide, decisions } from '../../commands/journal.ts'
import { parseOptions, unquoted } from '../../commands/options.ts'
import { forget, hide, unforget } from '../../commands/privacy.ts'
import { resultsText, searchFor, viewOf } from '../../commands/recall.ts'
import { type Phrase, Refusal } from '../../messages/phrase.ts'
import { SEARCH } from '../../messages/search.ts'
import { SLASH } from '../../messages/slash.ts'
import type { Reply } from '../../protocol.ts'
import type { Catalogue } from '../../sessions/catalogue.ts'
import type { Chat } from '../chats.ts'
import type { NoteCommands } from './notes.ts'
import type { PointerCommands } from './pointer.ts'

const RECALL_HITS = 8

/** One use of a command: the id of its reply, and the line as it is shown. */
export type SlashCall = Pick<Reply, 'id' | 'command'>
export type SlashAnswer = string | Pick<Reply, 'text' | 'found' | 'pending'>
type SlashHandler = (chat: Chat, input: string, call: SlashCall) => Promise<SlashAnswer>

export interface SlashCommand {
  name: string
  description: Phrase
  hint: Phrase
  run: SlashHandler
}

const recall: SlashHandler = async (chat, input) => {
  const { options, text: words } = parseOptions<'all' | 'page'>(input, { switches: ['all'], valued: ['page'] })
  const page = Number(options.get('page')?.[0] ?? 1)
  if (!Number.isInteger(page) || page < 1) throw new Refusal(SEARCH.notAPage)
  const found = await searchFor({ ...chat, all: options.has('all') }, unquoted(words), RECALL_HITS, page)
  const next = SEARCH.pageOption(page + 1)
  const { before, hits, more, counted } = found
  const heading = hits.length > 0 ? SEARCH.matches(before + hits.length + more, counted)[chat.language] : ''
  return { text: heading + resultsText(found, chat, next), found: viewOf(found, chat, next) }
}

export function slashCommands(pointer: PointerCommands, notes: NoteCommands, catalogue: Catalogue): SlashCommand[] {
  const makePrivate: SlashHandler = ({ self, session, transcript: { rootAt }, language }, input) => {
    if (/^(?:off|undo)$/i.test(input)) return unforget(catalogue, self, language)
    if (!/^(?:on)?$/i.test(input)) throw new Refusal(SLASH.usage)
    return hide(catalogue, self, { rootAt, createdAt: session.header.createdAt }, language)
  }
  const stash: SlashHandler = (...asked) => notes.stash(...asked)
  const subcommands = new Map<string, SlashHandler>([
    ['', (chat) => pointer.status(chat)],
    ['off', (chat) => pointer.setOff(chat, true)],
    ['on', (chat) => pointer.setOff(chat, false)],
    ['use', (chat, input) => pointer.use(chat, input)],
    ['private', makePrivate],
    ['forget', ({ language }, input) => forget(catalogue, input, language)],
    ['unforget', ({ language }, input) => unforget(catalogue, input, language)],
    ['recall', recall],
    ['stash', stash],
    ['handoff', (...asked) => notes.handoff(...asked)],
    ['decide', decide],
    ['decisions', decisions],
  ])
  const continuity: SlashHandler = (chat, input, call) => {
    const [word, rest] = firstWord(input)
    const run = subcommands.get(word)
    if (!run) throw new Refusal(SLASH.usage)
    return run(chat, rest, call)
  }
  return [
    { name: 'continuity', description: SLASH.continuity, hint: SLASH.continuityHint, run: continuity },
    { name: 'recall', description: SLASH.recall, hint: SLASH.recallHint, run: recall },
    { name: 'stash', description: SLASH.stash, hint: SLASH.stashHint, run: stash },
  ]
}
