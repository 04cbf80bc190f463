/** Follows chains through the indexed sessions. A chain is a series of chats in which each continues the one before. */
import { closedAt } from '../files/closed-marks.ts'
import type { IndexReader } from '../store/index-reader.ts'
import type { StoredDocument } from '../store/rows.ts'
import { type DoneQuery, type Work, workOf } from '../work/account.ts'
import { chainOf, MAX_CHAIN } from '../work/chain.ts'
import type { Digest } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import { addsNothing, hasSplitFrom, takesOver, workedAt } from '../work/succession.ts'
import { isDeleted } from './hits.ts'

export class StoredChains {
  readonly #index: IndexReader
  readonly #digests = new Map<string, Digest | undefined>()
  readonly #successors = new Map<string, Digest[]>()
  readonly #heirs = new Map<string, Digest[]>()

  constructor(index: IndexReader) {
    this.#index = index
  }

  readonly #find = (id: string): Digest | undefined => {
    if (!this.#digests.has(id)) {
      const [document, twin] = this.#index.sessionsWithShortId(id).filter((each) => !isDeleted(each))
      this.#digests.set(id, document && !twin ? this.#index.digest(document) : undefined)
    }
    return this.#digests.get(id)
  }

  workEndingWith(latest: Digest): Work {
    const isDone = (query: DoneQuery): boolean => this.#index.isDone(query, (document) => !isDeleted(document))
    return workOf(chainOf(latest, this.#find), { isDone, closedAt })
  }

  /** Returns the `Work` of this session and the earlier chats that it continued. Undefined if it is not a session. */
  workOf(document: StoredDocument | undefined): Work | undefined {
    const digest = document?.kind === 'session' ? this.#index.digest(document) : undefined
    return digest && this.workEndingWith(digest)
  }

  /** Returns the `Work` of the whole chain, up to the latest chat that continued it. */
  wholeWorkOf(work: Work): Work {
    const first = work.sessions.at(-1)!
    const latest = this.lastSuccessor(first, () => true) ?? first
    return latest.id === work.id ? work : this.workEndingWith(latest)
  }

  /** Returns the chats that directly continue this one. */
  #successorsOf({ id }: Digest): Digest[] {
    const continues = (later: Digest | undefined): later is Digest =>
      later !== undefined && chainOf(later, this.#find, 2)[1]?.id === id
    if (!this.#successors.has(id))
      this.#successors.set(id, this.#index.mayContinue(shortId(id)).map(shortId).map(this.#find).filter(continues))
    return this.#successors.get(id)!
  }

  /** Returns the session and every chat that continued it, directly or through other chats. */
  withSuccessors(first: Digest, follows = (_later: Digest, _earlier: Digest) => true): Digest[] {
    const reached = new Map([[first.id, first]])
    for (const earlier of reached.values())
      for (const later of this.#successorsOf(earlier))
        if (reached.size < MAX_CHAIN && follows(later, earlier)) reached.set(later.id, later)
    return [...reached.values()]
  }

  /** Returns the session and the chats that continued it. It skips a fork whose parent did work that the fork lacks. */
  withLaterChats(first: Digest): Digest[] {
    return this.withSuccessors(first, (later, earlier) => !hasSplitFrom(later, earlier))
  }

  /** Returns the session and the earlier chats that it continues. It stops before a chat that another chain shares. */
  withOwnPredecessors(latest: Digest): Digest[] {
    const chain = chainOf(latest, this.#find)
    const start = Math.max(
      0,
      chain.findIndex((chat) => !addsNothing(chat)),
    )
    const ownEnds = this.endsOf(chain[start]!).map(({ id }) => id)
    const shared = chain.findIndex(
      (chat, place) => place > start && this.endsOf(chat).some(({ id }) => !ownEnds.includes(id)),
    )
    return shared < 0 ? chain : chain.slice(0, shared)
  }

  /** Returns the chats that continued `first` and have a newer state of its task, as `takesOver` decides. */
  #heirsOf(first: Digest): Digest[] {
    if (!this.#heirs.has(first.id))
      this.#heirs.set(
        first.id,
        this.withLaterChats(first).filter((each) => takesOver(each, first)),
      )
    return this.#heirs.get(first.id)!
  }

  /** Returns the latest chat that continued `first`. A chat is skipped if `counts` returns false for its id. */
  lastSuccessor(first: Digest, counts: (id: string) => boolean): Digest | undefined {
    const heirs = this.#heirsOf(first).filter(({ id }) => counts(id))
    return heirs.sort((a, b) => workedAt(b) - workedAt(a) || b.promptAt - a.promptAt)[0]
  }

  /** Returns a `Work` for each branch of a chain. A chain has branches if two chats continued the same chat. */
  branchesOf(chats: readonly Digest[]): Work[] {
    const ends = chats.filter((chat) => !addsNothing(chat) && this.#heirsOf(chat).length === 0)
    const works = ends.length > 1 ? ends.map((end) => this.workEndingWith(end)) : []
    const leadsTo = (end: Digest, { sessions }: Work): boolean =>
      sessions.slice(1).some(({ id }) => id === end.id) && !sessions.some((each) => hasSplitFrom(each, end))
    return works.filter(({ sessions: [end] }) => !works.some((other) => leadsTo(end!, other)))
  }

  /** Returns the last chat of each branch that continues `chat`, or `chat` itself if no later chat replaces it. */
  endsOf(chat: Digest): Digest[] {
    return [chat, ...this.#heirsOf(chat)].filter((each) => this.#heirsOf(each).length === 0)
  }
}
