/** Why each chat got the pointer that it did, or none: in memory while it is open, and in the store for later. */
import type { Workspaces } from '../../catalogue/workspaces.ts'
import type { Session } from '../../logs/host-types.ts'
import type { Phrase } from '../../messages/phrase.ts'
import { saveJson, storedJson } from '../../store/sessions.ts'
import type { Store } from '../../store/store.ts'
import type { Upkeep } from '../upkeep.ts'

export interface Report {
  why: Phrase[]
  faults: string[]
}

export class Reports {
  readonly #store: Store
  readonly #workspaces: Workspaces
  readonly #upkeep: Upkeep
  readonly #open = new WeakMap<Session, Report>()

  constructor(store: Store, workspaces: Workspaces, upkeep: Upkeep) {
    this.#store = store
    this.#workspaces = workspaces
    this.#upkeep = upkeep
  }

  save(session: Session, report: Report): void {
    const { id, cwd } = session.header
    this.#open.set(session, report)
    this.#upkeep.later(async () => {
      if (cwd && (await this.#workspaces.get(cwd)))
        await this.#store.write((sql) => saveJson(sql, 'reports', id, report))
    })
  }

  get(session: Session): Report | undefined {
    return this.#open.get(session) ?? this.#store.read((sql) => storedJson<Report>(sql, 'reports', session.header.id))
  }
}
