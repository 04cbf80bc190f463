/** Follows chains through the sessions that the index holds. */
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

/** When it began, or last changed the work's state. A mere question in an old chat does not make that the latest. */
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

  /** The work that a session is the latest of. Undefined for any other kind of document. */
  workOf(document: StoredDocument | undefined): Work | undefined {
    const digest = document?.kind === 'session' ? this.#index.digest(document) : undefined
    return digest && workOf(chainOf(digest, this.#find))
  }

  /** With the chats that went on with it. */
  wholeWorkOf(work: Work): Work {
    const first = work.sessions.at(-1)!
    const latest = this.lastSuccessor(first, () => true) ?? first
    return latest.id === work.id ? work : workOf(chainOf(latest, this.#find))
  }

  /** The session, and all that went on with it, directly or not. */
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

  /** The latest session that went on with this one, among those that `counts` accepts. */
  lastSuccessor(first: Digest, counts: (id: string) => boolean): Digest | undefined {
    const successors = this.withSuccessors(first).filter((each) => workedAt(each) > workedAt(first) && counts(each.id))
    return successors.sort((a, b) => workedAt(b) - workedAt(a))[0]
  }
}
