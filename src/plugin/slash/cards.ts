/** What a command's card says now. A reply outlives what it tells of, and the one in DSH's log outlives a restart. */
import { isPrivate, privateIds } from '../../catalogue/privacy.ts'
import { firstWord } from '../../commands/context.ts'
import type { Session } from '../../logs/host-types.ts'
import { CHAT } from '../../messages/chat.ts'
import { PRIVACY } from '../../messages/privacy.ts'
import type { Reply } from '../../protocol.ts'
import { idMatches, shortId } from '../../work/ids.ts'
import type { LoadedStashes } from '../chat-state/loaded-stashes.ts'
import type { KeptReply, Replies } from '../chat-state/replies.ts'
import type { Chat, Chats } from '../chats.ts'
import { awaitsPointer } from './pointer.ts'
import { answerOf } from './run.ts'
import type { SlashAnswer, SlashHandler } from './table.ts'

const SEARCHES = /^(?:recall|open)\b/i
const CLAIMS = /^(?:$|(?:off|on|use|private)\b|(?:un)?forget\s|stash\s+(?:l\s|load\s|\d))/i

type Search = { reply: Reply; hidden: string; pages: number }

interface CardNeeds {
  chats: Chats
  replies: Replies
  stashes: LoadedStashes
  /** `/continuity`, under which every command can be reached. */
  run: SlashHandler
}

export class Cards {
  readonly #needs: CardNeeds
  /** The searches that were run again, by their reply's id. */
  readonly #searches = new WeakMap<Session, Map<string, Search>>()

  constructor(needs: CardNeeds) {
    this.#needs = needs
  }

  /** With `more`, a search gains its next page. */
  async now(session: Session, { line, hidden = '', ...reply }: KeptReply, more = false): Promise<Reply> {
    const words = line?.replace(/^\/(?:continuity)?/, '').trim()
    if (words === undefined || reply.kind === 'error') return reply
    if (SEARCHES.test(words)) return this.#search(session, words, { reply, hidden, pages: 1 }, more)
    if (!CLAIMS.test(words)) return reply
    return { ...reply, ...(await answerOf(this.#needs.chats, { session }, (chat) => this.#claim(chat, words, reply))) }
  }

  /** Only a new search passes the gate, which alone knows what a fork or a chain took over from a hidden session. */
  async #search(session: Session, words: string, first: Search, more: boolean): Promise<Reply> {
    const { chats, replies, run } = this.#needs
    const { id, command } = first.reply
    const searches = this.#searches.get(session) ?? this.#searches.set(session, new Map()).get(session)!
    const [last, hidden] = [searches.get(id) ?? first, replies.hidden()]
    if (!more && last.hidden === hidden) return last.reply
    const pages = last.pages + Number(more)
    const answers = []
    for (let skip = 0; skip < pages; skip++)
      answers.push(await answerOf(chats, { session }, (chat) => run(chat, words, { id, command, skip })))
    const reply = { ...answers.at(-1)!, id, command }
    if (reply.found) reply.found.hits = answers.flatMap(({ found }) => found?.hits ?? [])
    if (hidden !== first.hidden) reply.found?.remarks.unshift(CHAT.searchedAgain[chats.languageFor(session)])
    if (reply.found) searches.set(id, { reply, hidden, pages })
    return reply
  }

  async #claim(chat: Chat, words: string, reply: Reply): Promise<SlashAnswer> {
    const { self, language, transcript } = chat
    const [word, rest] = firstWord(words)
    if (word === 'stash') return this.#needs.stashes.restated(chat, reply.text)
    if (word === 'private' || word.endsWith('forget')) {
      const id = word === 'private' ? shortId(self) : rest
      const isHidden = word === 'private' ? isPrivate(self) : privateIds().some((each) => idMatches(each, id))
      const wasHidden = word !== 'unforget' && !/^(?:off|undo)$/i.test(rest)
      return isHidden === wasHidden ? reply.text : (isHidden ? CHAT.hiddenAgain : PRIVACY.shown)(id)[language]
    }
    if (awaitsPointer(chat)) return reply.text
    return word ? CHAT.startedWith(transcript.pointedTo?.shortId)[language] : this.#needs.run(chat, '', reply)
  }
}
