/** Remembers why each chat got its pointer, or got none. Reports are stored, and also kept in memory for open chats. */
import type { Sessions } from '../../sessions/sessions.ts'
import type { Session } from '../../logs/host-types.ts'
import type { Phrase } from '../../messages/phrase.ts'
import type { Upkeep } from '../upkeep.ts'

export interface Report {
  why: Phrase[]
  faults: string[]
  /** The sessions that the pointer may quote or name. */
  sessionIds: string[] | undefined
}

export class Reports {
  readonly #sessions: Sessions
  readonly #upkeep: Upkeep
  readonly #open = new WeakMap<Session, Report>()

  constructor(sessions: Sessions, upkeep: Upkeep) {
    this.#sessions = sessions
    this.#upkeep = upkeep
  }

  save(session: Session, report: Report): void {
    this.#open.set(session, report)
    this.#upkeep.later(() => this.#sessions.updateChatRecord('reports', session.header, () => report))
  }

  get(session: Session): Report | undefined {
    return this.#open.get(session) ?? this.#sessions.chatRecord<Report>('reports', session.header.id)
  }
}
