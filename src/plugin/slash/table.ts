/** Says which function answers each slash command. */
import { closeWork, reopenWork } from '../../commands/closing.ts'
import { decide, decisions, withdraw } from '../../commands/journal.ts'
import { parseOptions, unquoted } from '../../commands/options.ts'
import { forget, hide, unforget } from '../../commands/privacy.ts'
import { pageNumber, searchForPerson } from '../../commands/recall.ts'
import { resultsText, viewOf } from '../../commands/results.ts'
import { patchPath } from '../../files/profiles.ts'
import { Refusal } from '../../messages/phrase.ts'
import { SEARCH } from '../../messages/search.ts'
import { SLASH } from '../../messages/slash.ts'
import type { Reply } from '../../protocol.ts'
import { OPEN_WORK, parseQuery } from '../../search/query.ts'
import type { Chat } from '../chats.ts'
import { handoffCommand, stashCommand } from './notes.ts'
import { pickSession, pointerStatus, setPointerOff } from './pointer.ts'

const RECALL_HITS = 8

/** One run of a command: its reply's id, and what the user entered. `skip` moves a search forward by so many pages. */
export type SlashCall = Pick<Reply, 'id' | 'command'> & { skip?: number }
export type SlashAnswer = string | Pick<Reply, 'text' | 'found' | 'previewed' | 'pending' | 'loaded'>
type SlashHandler = (chat: Chat, input: string, call: SlashCall) => Promise<SlashAnswer>

export interface Subcommand {
  run: SlashHandler
  /** DSH logs a suggested shell command instead of our reply: `shows` after a success, and `does` after an error. */
  inShell: [shows: string, does?: string]
  /** Set if the reply can quote other chats. It says what to do with the reply if a chat is hidden later. */
  onceHidden?: 'run again' | 'withhold'
}

const recall: SlashHandler = async (chat, input, { skip = 0 }) => {
  const { options, text: words } = parseOptions(input, { switches: ['all'], valued: ['page'], pasted: true })
  const page = pageNumber(options.get('page')?.[0]) + skip
  if (!unquoted(words).trim()) throw new Refusal(SEARCH.emptyQuery)
  const query = parseQuery(unquoted(words), chat.clock)
  const found = await searchForPerson(options.has('all') ? { ...chat, scope: 'global' } : chat, query, {
    limit: RECALL_HITS,
    page,
  })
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

export const setPrivate = async (chat: Chat, on: boolean): Promise<string> =>
  on ? hide(chat, await chat.sessions.hideableOf(chat.transcript)) : unforget(chat, chat.self)

const makePrivate: SlashHandler = async (chat, input) => {
  if (!/^(?:on|off|undo)?$/i.test(input)) throw new Refusal(SLASH.usage)
  return setPrivate(chat, /^(?:on)?$/i.test(input))
}

/** The commands, by the word that follows `/continuity`. `/recall` and `/stash` are short forms of two of them. */
export const SUBCOMMANDS: ReadonlyMap<string, Subcommand> = new Map<string, Subcommand>([
  ['', { run: pointerStatus, inShell: ['pointer'], onceHidden: 'run again' }],
  [
    'help',
    { run: async ({ runtime, language }) => SLASH.help(patchPath(runtime.profile))[language], inShell: ['--help'] },
  ],
  ['off', { run: (chat) => setPointerOff(chat, true), inShell: ['pointer'] }],
  ['on', { run: (chat) => setPointerOff(chat, false), inShell: ['pointer'] }],
  ['use', { run: pickSession, inShell: ['show <id>'], onceHidden: 'withhold' }],
  ['private', { run: makePrivate, inShell: ['forget', 'forget <id>'] }],
  ['forget', { run: forget, inShell: ['forget', 'forget <id>'] }],
  ['unforget', { run: unforget, inShell: ['forget', 'unforget <id>'] }],
  ['recall', { run: recall, inShell: ['search <words>'], onceHidden: 'run again' }],
  ['open', { run: open, inShell: ['open'], onceHidden: 'run again' }],
  ['close', { run: closeWork, inShell: ['open', 'close <id>'], onceHidden: 'withhold' }],
  ['reopen', { run: reopenWork, inShell: ['open', 'reopen <id>'], onceHidden: 'withhold' }],
  ['stash', { run: stashCommand, inShell: ['stash list', 'stash --help'] }],
  ['handoff', { run: handoffCommand, inShell: ['pointer', 'handoff'] }],
  ['decide', { run: decide, inShell: ['decisions', 'decide <decision>'] }],
  ['withdraw', { run: withdraw, inShell: ['decisions', 'withdraw <id>'] }],
  ['decisions', { run: decisions, inShell: ['decisions'] }],
])
