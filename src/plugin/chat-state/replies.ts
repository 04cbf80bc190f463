/**
 * The latest replies of our slash commands. They must not be written to DSH's log, so we keep them in memory for the
 * page. Only the outcome of `--write` (the agent writes a note) is also stored, since the user may have left by then.
 */
import { closedAt } from '../../files/closed-marks.ts'
import type { Sessions } from '../../sessions/sessions.ts'
import type { Session } from '../../logs/host-types.ts'
import type { Reply } from '../../protocol.ts'
import type { Choices } from './choices.ts'

/** The number of replies that are kept in memory, for all chats together. */
const KEPT_IN_MEMORY = 500
const STORED_FOR_A_CHAT = 10

/** Builds a reply again. For a search, the new reply has `pageCount` pages of results. */
export type ReplyRenewer = (pageCount: number, hasHiddenChanged: boolean) => Promise<Reply>

/**
 * A reply may quote a chat that the user hides later. `renew` then builds the reply again. `hidden` is the value of
 * `Sessions.hiddenKey()` when the reply was built, so a different value shows that the hidden chats have changed.
 */
interface Renewal {
  hidden: string
  renew: ReplyRenewer
}

interface KeptReply {
  sessionId: string
  reply: Reply
  /** What the user had chosen for the chat's next prompt when the reply was made. */
  choiceKey: string
  renewal: Renewal | undefined
  pageCount: number
  isClosed?: true
}

export class Replies {
  readonly #sessions: Sessions
  readonly #choices: Choices
  /** By the reply's id, oldest first. */
  readonly #kept = new Map<string, KeptReply>()

  constructor(sessions: Sessions, choices: Choices) {
    this.#sessions = sessions
    this.#choices = choices
  }

  /** The reply replaces an earlier one with the same id, and becomes the latest. */
  add(session: Session, reply: Reply, renewal?: Renewal): void {
    const choiceKey = this.#choiceKey(session)
    this.#kept.delete(reply.id)
    this.#kept.set(reply.id, { sessionId: session.header.id, reply, choiceKey, renewal, pageCount: 1 })
    for (const oldest of [...this.#kept.keys()].slice(0, -KEPT_IN_MEMORY)) this.#kept.delete(oldest)
  }

  #choiceKey({ header }: Session): string {
    const { off, use, stashes } = this.#choices.get(header.id)
    return JSON.stringify([off, use, stashes.map(({ messageId }) => messageId), this.#sessions.hiddenKey()])
  }

  #keptFor({ header }: Session): KeptReply[] {
    return [...this.#kept.values()].filter(({ sessionId }) => sessionId === header.id)
  }

  /** Returns a reply, rebuilt if the hidden chats have changed. With `more`, the next page of results is added. */
  async get(session: Session, id: string, more = false): Promise<Reply | undefined> {
    const kept = this.#keptFor(session).find(({ reply }) => reply.id === id)
    if (!kept) return this.outcomes(session).find((reply) => reply.id === id)
    const [{ renewal }, hidden] = [kept, this.#sessions.hiddenKey()]
    if (renewal && (more || hidden !== renewal.hidden)) {
      if (more) kept.pageCount++
      kept.reply = await renewal.renew(kept.pageCount, hidden !== renewal.hidden)
      renewal.hidden = hidden
    }
    for (const hit of kept.reply.found?.hits ?? [])
      if (hit.isClosed !== undefined) hit.isClosed = closedAt(hit.id) >= hit.time
    return kept.reply
  }

  /** The chat's latest reply, unless the user has closed it, or a later choice or hidden chat has made it outdated. */
  async latestIfStillTrue(session: Session): Promise<Reply | undefined> {
    const kept = this.#keptFor(session).at(-1)
    if (!kept || kept.isClosed) return undefined
    const { id, found, late } = kept.reply
    return found || late || kept.choiceKey === this.#choiceKey(session) ? this.get(session, id) : undefined
  }

  /** Stops showing a reply above the prompt field. With no `id`, it does so for all of the chat's replies so far. */
  close(session: Session, id?: string): void {
    for (const kept of this.#keptFor(session)) if (kept.reply.id === (id ?? kept.reply.id)) kept.isClosed = true
  }

  /** Corrects the replies that promised to send the stash in the message `messageId`. */
  correctLoad(session: Session, messageId: string, text: string): void {
    for (const { reply } of this.#keptFor(session)) if (reply.loaded === messageId) reply.text = text
  }

  /** Stores the outcome of a command with `--write`, so that the page can still show it after a restart. */
  store(session: Session, outcome: Reply): Promise<void> {
    return this.#sessions.updateChatRecord<Reply[]>('outcomes', session.header, (stored = []) =>
      [...stored.filter(({ id }) => id !== outcome.id), outcome].slice(-STORED_FOR_A_CHAT),
    )
  }

  /** The replies of commands that finish late, as with `--write`. A reply in memory is preferred to its stored copy. */
  outcomes(session: Session): Reply[] {
    const own = this.#keptFor(session).map(({ reply }) => reply)
    const stored = this.#sessions.chatRecord<Reply[]>('outcomes', session.header.id) ?? []
    return [
      ...stored.filter(({ id }) => !own.some((reply) => reply.id === id)),
      ...own.filter(({ late, pending }) => late || pending),
    ]
  }
}
