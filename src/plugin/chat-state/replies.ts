/** Our commands' latest replies in each chat, for the browser: DSH itself keeps only their text, and hides it in a blank chat. */
import { randomUUID } from 'node:crypto'
import type { Catalogue } from '../../catalogue/catalogue.ts'
import { privateIds } from '../../catalogue/privacy.ts'
import type { Session } from '../../logs/host-types.ts'
import type { Reply } from '../../protocol.ts'
import { storedJson } from '../../store/sessions.ts'
import type { Choices } from './choices.ts'
import { saveForChat } from './stored.ts'

const KEPT = 10

/** With the whole of what was typed, and what was hidden when it ran. */
export type KeptReply = Reply & { line?: string; hidden?: string }

/** It takes the place of one with its id. One that still waits for its outcome is kept however old it is. */
function withReply(replies: readonly KeptReply[], reply: KeptReply): KeptReply[] {
  const byId = new Map([...replies, reply].map((each) => [each.id, each]))
  return [...byId.values()].filter(({ pending }, index) => pending || index >= byId.size - KEPT)
}

export class Replies {
  readonly #catalogue: Catalogue
  readonly #bySession = new WeakMap<Session, KeptReply[]>()
  readonly #choices: Choices
  /** What was chosen and hidden for each chat when it got its latest reply. */
  readonly #chosenThen = new WeakMap<Session, string>()

  constructor(catalogue: Catalogue, choices: Choices) {
    this.#catalogue = catalogue
    this.#choices = choices
  }

  /** It replaces an earlier one with that id. */
  add(session: Session, reply: Omit<KeptReply, 'id'>, id: string = randomUUID()): void {
    this.#bySession.set(session, withReply(this.all(session), { ...reply, id }))
    this.#chosenThen.set(session, this.#chosen(session))
  }

  /** Stands for all that the gate goes by. Empty if nothing is hidden. */
  hidden(): string {
    return [...privateIds().sort(), ...this.#catalogue.workspaces.exclude].join('\n')
  }

  #chosen({ header }: Session): string {
    const { off, use, stashes } = this.#choices.get(header.id)
    return JSON.stringify([off, use, stashes.map(({ messageId }) => messageId), this.hidden()])
  }

  /** The latest, unless it is closed, or may speak of something that has changed since. */
  current(session: Session): KeptReply | undefined {
    const reply = this.all(session).at(-1)
    const holds = reply?.found || reply?.late || this.#chosenThen.get(session) === this.#chosen(session)
    return holds && !reply?.closed ? reply : undefined
  }

  all(session: Session): KeptReply[] {
    return this.#bySession.get(session) ?? []
  }

  /** Keeps what is to be said of a command after a restart, since DSH's log has only its first answer. */
  keep(session: Session, outcome: Reply): Promise<void> {
    return saveForChat<Reply[]>(this.#catalogue, session, 'outcomes', (kept = []) => withReply(kept, outcome))
  }

  /** How commands ended after they had answered. What this process knows outranks what was kept. */
  outcomes(session: Session): Reply[] {
    const own = this.all(session)
    const kept = this.#catalogue.store.read((sql) => storedJson<Reply[]>(sql, 'outcomes', session.header.id)) ?? []
    return [
      ...kept.filter(({ id }) => !own.some((reply) => reply.id === id)),
      ...own.filter(({ late, pending }) => late || pending),
    ]
  }
}
