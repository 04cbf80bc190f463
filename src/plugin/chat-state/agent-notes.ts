/** `--write`: the agent writes the note as its answer and we save it, so it is redacted and atomic like any other. */
import type { Session, SessionEvent } from '../../logs/host-types.ts'
import { authorOf, textOf } from '../../logs/prompts.ts'
import { AGENT_NOTE } from '../../messages/agent-note.ts'
import type { Phrase } from '../../messages/phrase.ts'
import { noteAmong } from '../../notes/agent-note.ts'
import { fieldsOf } from '../../platform/fields.ts'
import type { Language } from '../../text/language.ts'
import type { Agent } from '../dsh.ts'
import { notice } from '../notices.ts'

interface Pending {
  messageId: string
  /** What the agent has said since the request reached it. Undefined until then. */
  texts?: string[]
  calledTools?: boolean
  /** Somebody has spoken since, or in the same step, so what follows may answer them. */
  interrupted?: boolean
  /** It gets the note, or why there is none, and must not reject. */
  finish(note: string | Phrase): Promise<void>
}

function outcomeOf({ texts, calledTools = false, interrupted }: Pending, ending: unknown): string | Phrase {
  if (!texts || ending !== 'completed') return AGENT_NOTE.unfinished
  return noteAmong(texts, calledTools) ?? (interrupted ? AGENT_NOTE.interrupted : AGENT_NOTE.notANote)
}

export class AgentNotes {
  readonly #pending = new Map<Session, Set<Pending>>()
  /** Sessions in which somebody has spoken and has had no answer yet. */
  readonly #awaitingAnswer = new WeakSet<Session>()
  #finishing: Promise<unknown> = Promise.resolve()

  ask(agent: Agent, language: Language, finish: Pending['finish']): void {
    const message = notice(agent.session, AGENT_NOTE.request[language], AGENT_NOTE.summary[language])
    this.#pending.set(
      agent.session,
      (this.#pending.get(agent.session) ?? new Set()).add({ messageId: message.id, finish }),
    )
    agent.followup!(message)
  }

  observe(session: Session, { type, data }: SessionEvent): void {
    const { id, source, message, reason } = fieldsOf(data)
    const hasSpoken = type === 'user/message' && authorOf(source) !== undefined
    if (hasSpoken) this.#awaitingAnswer.add(session)
    if (type === 'assistant/message' || type === 'turn/end') this.#awaitingAnswer.delete(session)

    for (const pending of this.#pending.get(session) ?? []) {
      if (type === 'user/message' && id === pending.messageId) pending.texts = []
      if (pending.texts && this.#awaitingAnswer.has(session)) pending.interrupted = true
      if (type === 'tool/call' && pending.texts && !pending.interrupted) pending.calledTools = true
      if (type === 'assistant/message' && !pending.interrupted)
        pending.texts?.push(textOf(fieldsOf(message).content).trim())
      // After Stop, a request that is still in DSH's queue may never arrive.
      const ending = type === 'turn/end' ? fieldsOf(reason).kind : undefined
      if (ending && (pending.texts || ending === 'aborted')) this.#finish(session, pending, outcomeOf(pending, ending))
    }
  }

  /** For a session that is closed before its turn ends. */
  abandon(session: Session): void {
    for (const pending of this.#pending.get(session) ?? []) this.#finish(session, pending, AGENT_NOTE.unfinished)
  }

  finished(): Promise<unknown> {
    return this.#finishing
  }

  #finish(session: Session, pending: Pending, outcome: string | Phrase): void {
    const all = this.#pending.get(session)!
    if (all.delete(pending) && all.size === 0) this.#pending.delete(session)
    this.#finishing = this.#finishing.then(() => pending.finish(outcome))
  }
}
