/** Our commands' latest replies in each chat, for the browser: DSH itself keeps only their text, and hides it in a blank chat. */
import { randomUUID } from 'node:crypto'
import type { Session } from '../../logs/host-types.ts'
import type { Reply } from '../../protocol.ts'

const KEPT = 10

export class Replies {
  readonly #bySession = new WeakMap<Session, Reply[]>()

  add(session: Session, reply: Omit<Reply, 'id'>, id: string = randomUUID()): void {
    this.#bySession.set(session, [...this.all(session), { ...reply, id }].slice(-KEPT))
  }

  all(session: Session): Reply[] {
    return this.#bySession.get(session) ?? []
  }
}
