/** With `--write`, the agent writes a stash or handoff as its answer. We save it, so the file is redacted and whole. */
import { modelsText } from '../../logs/fold.ts'
import type { Session, SessionEvent } from '../../logs/host-types.ts'
import { authorOf, textOf } from '../../logs/prompts.ts'
import { AGENT_NOTE, isNoteRequest } from '../../messages/agent-note.ts'
import type { Phrase } from '../../messages/phrase.ts'
import { markedNoteIn } from '../../notes/agent-note.ts'
import { fieldsOf } from '../../platform/fields.ts'
import type { Language } from '../../text/language.ts'
import type { Agent } from '../dsh.ts'
import { notice } from '../notices.ts'

interface Pending {
  agent: Agent
  messageId: string
  /** The note so far, or the reason why there is none. Undefined while our request is still in DSH's queue. */
  outcome?: string | Phrase
  /** This is called with the note, or with the reason why there is none. It must not reject. */
  finish(note: string | Phrase): Promise<void>
}

export class AgentNotes {
  readonly #pending = new Set<Pending>()
  #finishing: Promise<unknown> = Promise.resolve()

  ask(agent: Agent, language: Language, finish: Pending['finish']): void {
    const message = notice(agent.session, AGENT_NOTE.request[language], AGENT_NOTE.summary[language])
    this.#pending.add({ agent, messageId: message.id, finish })
    agent.followup(message)
  }

  observe(session: Session, { type, data }: SessionEvent): void {
    const { id, message, reason } = fieldsOf(data)
    for (const pending of this.#pendingIn(session)) {
      if (type === 'user/message' && id === pending.messageId) pending.outcome = AGENT_NOTE.unmarked
      if (!pending.outcome) continue
      if (type === 'assistant/message')
        pending.outcome = markedNoteIn(modelsText(fieldsOf(message).content)) ?? pending.outcome
      if (type === 'turn/end')
        this.#finish(pending, fieldsOf(reason).kind === 'completed' ? pending.outcome : AGENT_NOTE.unfinished)
    }
  }

  onStatus(agent: Agent, status: string): void {
    if (status === 'idle') this.abandon(agent.session)
    this.#withdrawUnawaited(agent)
  }

  /** Removes queued note requests that we no longer wait for. DSH keeps its queue after Stop, an error or a restart. */
  #withdrawUnawaited({ session, inbox }: Agent): void {
    for (const { id, source, content } of [...(inbox?.nextTurn ?? []), ...(inbox?.nextStep ?? [])]) {
      const isAwaited = this.#pendingIn(session).some(({ messageId }) => messageId === id)
      if (!isAwaited && !authorOf(source) && isNoteRequest(textOf(content))) inbox?.remove?.(id)
    }
  }

  /** Cancels every note request, because the plugin is being unloaded. It resolves when all outcomes are saved. */
  async stop(): Promise<void> {
    for (const { agent } of this.#pending) this.onStatus(agent, 'idle')
    await this.#finishing
  }

  abandon(session: Session): void {
    for (const pending of this.#pendingIn(session)) this.#finish(pending, AGENT_NOTE.unfinished)
  }

  finished(): Promise<unknown> {
    return this.#finishing
  }

  #pendingIn(session: Session): Pending[] {
    return [...this.#pending].filter((pending) => pending.agent.session === session)
  }

  #finish(pending: Pending, outcome: string | Phrase): void {
    this.#pending.delete(pending)
    this.#finishing = this.#finishing.then(() => pending.finish(outcome))
  }
}
