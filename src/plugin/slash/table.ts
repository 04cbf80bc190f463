/** The slash commands: which word runs what. */
import type { Catalogue } from '../../catalogue/catalogue.ts'
import { firstWord } from '../../commands/context.ts'
import { decide, decisions, withdraw } from '../../commands/journal.ts'
import { parseOptions, unquoted } from '../../commands/options.ts'
import { forget, hide, unforget } from '../../commands/privacy.ts'
import { pageNumber, resultsText, searchForPerson, viewOf } from '../../commands/recall.ts'
import { Refusal } from '../../messages/phrase.ts'
import { SEARCH } from '../../messages/search.ts'
import { SLASH } from '../../messages/slash.ts'
import type { Reply } from '../../protocol.ts'
import { OPEN_WORK, parseQuery } from '../../search/query.ts'
import type { Chat } from '../chats.ts'
import type { NoteCommands } from './notes.ts'
import type { PointerCommands } from './pointer.ts'
import type { CommandName } from './register.ts'

const RECALL_HITS = 8

/** One use of a command: the id of its reply, and the line as it is shown. A search can `skip` pages. */
export type SlashCall = Pick<Reply, 'id' | 'command'> & { skip?: number }
export type SlashAnswer = string | Pick<Reply, 'text' | 'found' | 'pending'>
export type SlashHandler = (chat: Chat, input: string, call: SlashCall) => Promise<SlashAnswer>

const recall: SlashHandler = async (chat, input, { skip = 0 }) => {
  const { options, text: words } = parseOptions(input, { switches: ['all'], valued: ['page'], pasted: true })
  const page = pageNumber(options.get('page')?.[0]) + skip
  if (!unquoted(words).trim()) throw new Refusal(SEARCH.emptyQuery)
  const query = parseQuery(unquoted(words), chat.clock)
  const found = await searchForPerson({ ...chat, all: options.has('all') }, query, { limit: RECALL_HITS, page })
  const next = SEARCH.pageOption(page + 1)
  const { before, hits, more, counted } = found
  const count = found.list === 'open' ? SEARCH.openWork : SEARCH.matches
  const heading = hits.length > 0 ? count(before + hits.length + more, counted)[chat.language] : ''
  return {
    text: heading + resultsText(found, chat, next),
    found: { ...viewOf(found, chat), hasMore: more > 0 || !counted },
  }
}

const open: SlashHandler = (chat, input, call) => {
  if (parseOptions(input, { switches: ['all'], valued: ['page'] }).text) throw new Refusal(SLASH.usage)
  return recall(chat, `${OPEN_WORK} ${input}`, call)
}

export const setPrivate = (catalogue: Catalogue, { self, transcript, language }: Chat, on: boolean): Promise<string> =>
  on
    ? hide(catalogue, self, { rootAt: transcript.rootAt, createdAt: transcript.header.createdAt }, language)
    : unforget(catalogue, self, language)

export function slashCommands(
  pointer: PointerCommands,
  notes: NoteCommands,
  catalogue: Catalogue,
): Record<CommandName, SlashHandler> {
  const makePrivate: SlashHandler = async (chat, input) => {
    if (!/^(?:on|off|undo)?$/i.test(input)) throw new Refusal(SLASH.usage)
    return setPrivate(catalogue, chat, /^(?:on)?$/i.test(input))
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
    ['open', open],
    ['stash', stash],
    ['handoff', (...asked) => notes.handoff(...asked)],
    ['decide', decide],
    ['withdraw', withdraw],
    ['decisions', decisions],
  ])
  const continuity: SlashHandler = (chat, input, call) => {
    const [word, rest] = firstWord(input)
    const run = subcommands.get(word)
    if (!run) throw new Refusal(SLASH.usage)
    return run(chat, rest, call)
  }
  return { continuity, recall, stash }
}
