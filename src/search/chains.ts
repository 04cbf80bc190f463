/** Follows chains through the indexed sessions. A chain is a series of chats in which each continues the one before. */
import { closedAt } from '../files/closed-marks.ts'
import type { IndexReader } from '../store/index-reader.ts'
import type { StoredDocument } from '../store/rows.ts'
import { type Work, workOf } from '../work/account.ts'
import { chainOf, MAX_CHAIN } from '../work/chain.ts'
import type { Digest } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import { gotNoAnswer } from '../work/side-questions.ts'
import { type Entry, hasRole } from '../work/transcript.ts'
import { isEdit } from '../work/turns.ts'
import { isDeleted } from './hits.ts'

const changesState = (entry: Entry): boolean => isEdit(entry) || hasRole('todos', 'plan', 'proposal', 'question')(entry)

/**
 * Returns the time of a session's last edit, todo list, plan or question to the user. With none, it returns the time of
 * the first prompt. Later prompts are ignored, so that a quick question does not make an old chat the latest.
 */
const workedAt = ({ entries }: Digest): number => (entries.findLast(changesState) ?? entries.find(hasRole('user')))!.at

/**
 * True if the `later` chat of a chain now stands for the `earlier` one. A fork does not if its parent has done work of
 * which the fork has no copy.
 */
function takesOver(later: Digest, earlier: Digest): boolean {
  if (gotNoAnswer(later)) return false
  if (!later.forkedFrom?.includes(earlier.id)) return workedAt(later) > workedAt(earlier)
  const copiedUntil = later.entries.findLast(({ at }) => at < later.createdAt)?.at ?? 0
  return later.promptAt >= later.createdAt && copiedUntil >= workedAt(earlier)
}

export class StoredChains {
  readonly #index: IndexReader
  readonly #digests = new Map<string, Digest | undefined>()
  readonly #successors = new Map<string, Digest[]>()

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
    const doneAt = (key: string): number => this.#index.doneAt(key, (document) => !isDeleted(document))
    return workOf(chainOf(latest, this.#find), { doneAt, closedAt })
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
  withSuccessors(first: Digest): Digest[] {
    const reached = new Map([[first.id, first]])
    for (const earlier of reached.values())
      for (const later of reached.size < MAX_CHAIN ? this.#successorsOf(earlier) : []) reached.set(later.id, later)
    return [...reached.values()]
  }

  /** Returns the latest chat that continued `first`. A chat is skipped if `counts` returns false for its id. */
  lastSuccessor(first: Digest, counts: (id: string) => boolean): Digest | undefined {
    const successors = this.withSuccessors(first).filter((each) => takesOver(each, first) && counts(each.id))
    return successors.sort((a, b) => workedAt(b) - workedAt(a))[0]
  }

  /** Returns the chats in which this chat's work now stands. There are several if the work has split. */
  endsOf(chat: Digest): Digest[] {
    const later = this.withSuccessors(chat).filter((each) => each.id === chat.id || takesOver(each, chat))
    return later.filter((each) => !this.lastSuccessor(each, () => true))
  }
}
