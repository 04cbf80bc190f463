/** `--write`: the agent writes the note as its answer and we save it, so it is redacted and atomic like any other. */
import { textOf } from '../../logs/fold.ts'
import type { Session, SessionEvent } from '../../logs/host-types.ts'
import { phrase, Refusal, speak } from '../../messages/phrase.ts'
import { fieldsOf } from '../../platform/fields.ts'
import type { Language } from '../../text/language.ts'
import { type Agent, notice } from '../dsh.ts'

const REQUEST = phrase(
  'The user wants a note from which a new chat can take up this work. Reply with the note alone, in Markdown, and call no tool: your reply is saved for you. Cover key findings, decisions with their reasons, relevant files, essential snippets, open questions and the next step. Leave out secrets.',
  '用户需要一份笔记，让新会话能接着做这项工作。请只用 Markdown 回复笔记本身，不要调用工具，你的回复会被自动保存。内容包括：关键发现、决定及理由、相关文件、必要的代码片段、待解决的问题和下一步。不要写入任何密钥。',
)

interface Pending {
  messageId: string
  /** Undefined until the request reaches the model. */
  answer?: string
  /** The user has spoken since, so what follows answers them. */
  interrupted?: boolean
  finish(answer: string | undefined): Promise<void>
}

export class AgentNotes {
  readonly #pending = new WeakMap<Session, Pending[]>()
  #finishing: Promise<unknown> = Promise.resolve()

  /** `finish` gets the answer, or `undefined` if the turn ended without one. It must not reject. */
  ask(agent: Agent | undefined, language: Language, finish: Pending['finish']): void {
    if (!agent?.followup)
      throw new Refusal(
        'This DSH cannot start a turn for a plugin. Leave out --write.',
        '当前 DSH 不支持由插件发起对话，请去掉 --write。',
      )
    const message = notice(
      agent.session,
      REQUEST[language],
      speak(language)('Write a note for the next chat', '为下一个会话写笔记'),
    )
    this.#pending.set(agent.session, [...(this.#pending.get(agent.session) ?? []), { messageId: message.id, finish }])
    agent.followup(message)
  }

  observe(session: Session, { type, data }: SessionEvent): void {
    const all = this.#pending.get(session)
    for (const pending of all ?? []) {
      const { id, source, message, reason } = fieldsOf(data)
      if (type === 'user/message' && id === pending.messageId) pending.answer = ''
      if (pending.answer === undefined) continue
      if (type === 'user/message' && fieldsOf(source).kind === 'user' && pending.answer) pending.interrupted = true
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
