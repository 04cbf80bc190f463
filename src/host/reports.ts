/** Why each chat got the pointer that it did, or none: in memory while it is open, and in the store for later. */
import type { History } from '../history/history.ts'
import type { Phrase } from '../text/language.ts'
import type { Session } from './dsh.ts'

export interface Report {
  why: Phrase[]
  faults: string[]
}

export class Reports {
  readonly #history: History
  readonly #open = new WeakMap<Session, Report>()

  constructor(history: History) {
    this.#history = history
  }

  save(session: Session, report: Report): void {
    const { places, store } = this.#history
    const { id, cwd } = session.header
    this.#open.set(session, report)
    this.#history.tidy(async () => cwd && (await places.get(cwd)) && store.saveReport(id, report))
  }

  get(session: Session): Report | undefined {
    return this.#open.get(session) ?? this.#history.store.report(session.header.id)
  }
}
