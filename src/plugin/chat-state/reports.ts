/** Why each chat got the pointer that it did, or none: in memory while it is open, and in the store for later. */
import type { Catalogue } from '../../catalogue/catalogue.ts'
import type { Session } from '../../logs/host-types.ts'
import type { Phrase } from '../../messages/phrase.ts'
import { storedJson } from '../../store/sessions.ts'
import type { Upkeep } from '../upkeep.ts'
import { saveForChat } from './stored.ts'

export interface Report {
  why: Phrase[]
  faults: string[]
}

export class Reports {
  readonly #catalogue: Catalogue
  readonly #upkeep: Upkeep
  readonly #open = new WeakMap<Session, Report>()

  constructor(catalogue: Catalogue, upkeep: Upkeep) {
    this.#catalogue = catalogue
    this.#upkeep = upkeep
  }

  save(session: Session, report: Report): void {
    this.#open.set(session, report)
    this.#upkeep.later(() => saveForChat(this.#catalogue, session, 'reports', () => report))
  }

  get(session: Session): Report | undefined {
    const { store } = this.#catalogue
    return this.#open.get(session) ?? store.read((sql) => storedJson<Report>(sql, 'reports', session.header.id))
  }
}
