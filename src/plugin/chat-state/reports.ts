/** Why each chat got the pointer that it did, or none: in memory while it is open, and in the store for later. */
import type { Session } from '../../logs/host-types.ts'
import type { Phrase } from '../../messages/phrase.ts'
import type { Catalogue } from '../../sessions/catalogue.ts'

export interface Report {
  why: Phrase[]
  faults: string[]
}

export class Reports {
  readonly #catalogue: Catalogue
  readonly #open = new WeakMap<Session, Report>()

  constructor(catalogue: Catalogue) {
    this.#catalogue = catalogue
  }

  save(session: Session, report: Report): void {
    const { workspaces, store } = this.#catalogue
    const { id, cwd } = session.header
    this.#open.set(session, report)
    this.#catalogue.tidy(async () => cwd && (await workspaces.get(cwd)) && store.saveReport(id, report))
  }

  get(session: Session): Report | undefined {
    return this.#open.get(session) ?? this.#catalogue.store.report(session.header.id)
  }
}
