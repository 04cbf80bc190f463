/** `--write`: the agent writes the note as its answer and we save it, so it is redacted and atomic like any other. */
import type { Session, SessionEvent } from '../../logs/host-types.ts'
import { authorOf, textOf } from '../../logs/prompts.ts'
import { AGENT_NOTE } from '../../messages/agent-note.ts'
import { Refusal } from '../../messages/phrase.ts'
import { fieldsOf } from '../../platform/fields.ts'
import type { Language } from '../../text/language.ts'
import type { Agent } from '../dsh.ts'
import { notice } from '../notices.ts'

interface Pending {
  messageId: string
  /** Undefined until the request reaches the model. */
  answer?: string
  /** Somebody has spoken since, so what follows answers them. */
  interrupted?: boolean
  finish(answer: string | undefined): Promise<void>
}

export class AgentNotes {
  readonly #pending = new WeakMap<Session, Pending[]>()
  #finishing: Promise<unknown> = Promise.resolve()

  /** `finish` gets the answer, or `undefined` if the turn ended without one. It must not reject. */
  ask(agent: Agent | undefined, language: Language, finish: Pending['finish']): void {
    if (!agent?.followup) throw new Refusal(AGENT_NOTE.unsupported)
    const message = notice(agent.session, AGENT_NOTE.request[language], AGENT_NOTE.summary[language])
    this.#pending.set(agent.session, [...(this.#pending.get(agent.session) ?? []), { messageId: message.id, finish }])
    agent.followup(message)
  }

  observe(session: Session, { type, data }: SessionEvent): void {
    const all = this.#pending.get(session)
    for (const pending of all ?? []) {
      const { id, source, message, reason } = fieldsOf(data)
      if (type === 'user/message' && id === pending.messageId) pending.answer = ''
      if (pending.answer === undefined) continue
      if (type === 'user/message' && authorOf(source) && pending.answer) pending.interrupted = true
      // Of several texts in the turn, the note is the longest: the rest is narration around tool calls.
      const text = type === 'assistant/message' && !pending.interrupted ? textOf(fieldsOf(message).content).trim() : ''
      if (text.length > pending.answer.length) pending.answer = text
      if (type !== 'turn/end') continue
      this.#pending.set(
        session,
        this.#pending.get(session)!.filter((other) => other !== pending),
      )
      const answer = (fieldsOf(reason).kind === 'completed' && pending.answer) || undefined
      this.#finishing = this.#finishing.then(() => pending.finish(answer))
    }
  }

  finished(): Promise<unknown> {
    return this.#finishing
  }
}
