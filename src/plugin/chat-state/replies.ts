/** Our commands' latest replies in each chat, for the browser: DSH itself keeps only their text, and hides it in a blank chat. */
import { randomUUID } from 'node:crypto'
import { isPrivate } from '../../catalogue/privacy.ts'
import type { Session } from '../../logs/host-types.ts'
import type { Reply } from '../../protocol.ts'
import { saveJson, storedJson } from '../../store/sessions.ts'
import type { Store } from '../../store/store.ts'
import type { Choices } from './choices.ts'

const KEPT = 10

/** It takes the place of one with its id. One that still waits for its outcome is kept however old it is. */
function withReply(replies: readonly Reply[], reply: Reply): Reply[] {
  const byId = new Map([...replies, reply].map((each) => [each.id, each]))
  return [...byId.values()].filter(({ pending }, index) => pending || index >= byId.size - KEPT)
}

export class Replies {
  readonly #store: Store
  readonly #bySession = new WeakMap<Session, Reply[]>()
  readonly #choices: Choices
  /** What was chosen for each chat when it got its latest reply. */
  readonly #chosenThen = new WeakMap<Session, string>()

  constructor(store: Store, choices: Choices) {
    this.#store = store
    this.#choices = choices
  }

  /** It replaces an earlier one with that id. */
  add(session: Session, reply: Omit<Reply, 'id'>, id: string = randomUUID()): void {
    this.#bySession.set(session, withReply(this.all(session), { ...reply, id }))
    this.#chosenThen.set(session, this.#chosen(session))
  }

  #chosen({ header }: Session): string {
    const { off, use, stashes } = this.#choices.get(header.id)
    return JSON.stringify([off, use, stashes.map(({ messageId }) => messageId)])
  }

  /** The latest, unless it is closed, or may speak of a choice that has changed since. */
  current(session: Session): Reply | undefined {
    const reply = this.all(session).at(-1)
    const holds = reply?.found || reply?.late || this.#chosenThen.get(session) === this.#chosen(session)
    return holds && !reply?.closed ? reply : undefined
  }

  all(session: Session): Reply[] {
    return this.#bySession.get(session) ?? []
  }

  /** Keeps what is to be said of a command after a restart, since DSH's log has only its first answer. */
  async keep({ header: { id } }: Session, outcome: Reply): Promise<void> {
    if (isPrivate(id)) return
    await this.#store.write((sql) =>
      saveJson(sql, 'outcomes', id, withReply(storedJson(sql, 'outcomes', id) ?? [], outcome)),
    )
  }

  /** How commands ended after they had answered. What this process knows outranks what was kept. */
  outcomes(session: Session): Reply[] {
    const own = this.all(session)
    const kept = this.#store.read((sql) => storedJson<Reply[]>(sql, 'outcomes', session.header.id)) ?? []
    return [
      ...kept.filter(({ id }) => !own.some((reply) => reply.id === id)),
      ...own.filter(({ late, pending }) => late || pending),
    ]
  }
}
