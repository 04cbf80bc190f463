/** Follows chains through the indexed sessions. A chain is a series of chats in which each continues the one before. */
import { closedAt } from '../files/closed-marks.ts'
import type { IndexReader } from '../store/index-reader.ts'
import type { StoredDocument } from '../store/rows.ts'
import { type Work, workOf } from '../work/account.ts'
import { chainOf, MAX_CHAIN } from '../work/chain.ts'
import type { Digest } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import { type Entry, hasRole } from '../work/transcript.ts'
import { isEdit } from '../work/turns.ts'
import { isDeleted } from './hits.ts'

const changesState = (entry: Entry): boolean => isEdit(entry) || hasRole('todos', 'plan', 'proposal', 'question')(entry)

/**
 * Returns the time of a session's last edit, todo list, plan or question to the user. With none, it returns the time of
 * the first prompt. Later prompts are ignored, so that a quick question does not make an old chat the latest.
 */
const workedAt = ({ entries }: Digest): number => (entries.findLast(changesState) ?? entries.find(hasRole('user')))!.at

export class StoredChains {
  readonly #index: IndexReader
  readonly #digests = new Map<string, Digest | undefined>()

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

  #workEndingWith(latest: Digest): Work {
    const doneAt = (key: string): number => this.#index.doneAt(key, (document) => !isDeleted(document))
    return workOf(chainOf(latest, this.#find), { doneAt, closedAt })
  }

  /** Returns the `Work` of this session and the earlier chats that it continued. Undefined if it is not a session. */
  workOf(document: StoredDocument | undefined): Work | undefined {
    const digest = document?.kind === 'session' ? this.#index.digest(document) : undefined
    return digest && this.#workEndingWith(digest)
  }

  /** Returns the `Work` of the whole chain, up to the latest chat that continued it. */
  wholeWorkOf(work: Work): Work {
    const first = work.sessions.at(-1)!
    const latest = this.lastSuccessor(first, () => true) ?? first
    return latest.id === work.id ? work : this.#workEndingWith(latest)
  }

  /** Returns the session and every chat that continued it, directly or through other chats. */
  withSuccessors(first: Digest): Digest[] {
    const reached = new Map([[first.id, first]])
    for (const earlier of reached.values()) {
      for (const id of this.#index.pointedTo(shortId(earlier.id))) {
        const later = reached.size < MAX_CHAIN ? this.#find(shortId(id)) : undefined
        if (later && chainOf(later, this.#find, 2)[1]?.id === earlier.id) reached.set(id, later)
      }
    }
    return [...reached.values()]
  }

  /** Returns the latest chat that continued `first`. A chat is skipped if `counts` returns false for its id. */
  lastSuccessor(first: Digest, counts: (id: string) => boolean): Digest | undefined {
    const successors = this.withSuccessors(first).filter((each) => workedAt(each) > workedAt(first) && counts(each.id))
    return successors.sort((a, b) => workedAt(b) - workedAt(a))[0]
  }
}
