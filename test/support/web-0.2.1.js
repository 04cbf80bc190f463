// The HTTP API of `dsh web` in DSH 0.2.1.
import { held } from './model.js'
import { until, Web } from './web.js'

export class Web021 extends Web {
  pluginRoute = ['/api', 'session-continuity']

  /** The printed address has a token, which DSH exchanges for a cookie. */
  async signIn() {
    const response = await fetch(this.pageUrl, { redirect: 'manual' })
    this.headers.cookie = response.headers.getSetCookie()[0].split(';')[0]
  }

  remote(endpoint, args) {
    return this.post('/api', endpoint, { args })
  }

  /** `method` is spelled as on rc.8, such as `session.fork`, so that one test serves both hosts. */
  api(method, request = {}) {
    const id = method === 'session.prompt' && { requestId: crypto.randomUUID() }
    return this.remote(method.replace('.', '/'), { request: { ...id, ...request } })
  }

  execute(agentId, line) {
    return this.remote('commands/execute', { agentId, line, submittedAttachments: [] })
  }

  /** Opens one of DSH's streams for as long as `use` runs. `use` gets the list to which its items are added. */
  async stream(endpoint, use) {
    const socket = new WebSocket(`${this.url.replace('http', 'ws')}/api/remote.mux`, { headers: this.headers })
    const items = []
    socket.onopen = () => socket.send(JSON.stringify({ type: 'open', streamId: '1', endpoint, payload: { args: {} } }))
    socket.onmessage = ({ data }) => items.push(JSON.parse(data).value ?? {})
    return use(items).finally(() => socket.close())
  }

  async events(sessionId, maxMessages = 4) {
    const { asOfSeq: throughSeq } = await this.api('session.projections', { sessionId })
    const { records } = await this.api('session.page', {
      address: { kind: 'session', sessionId },
      throughSeq,
      maxMessages,
    })
    return records.map(({ event }) => event)
  }

  workspaces() {
    return this.stream('workspace/follow', (items) => until(() => items[0]?.value.items, 'the workspaces'))
  }

  selectPreset(agentId, agentPreset) {
    return this.remote('agentPresets/select', { agentId, agentPreset })
  }

  /**
   * Sends a prompt whose turn hands `task` to a subagent, and waits for both. Returns the subagent's last request.
   * Here a subagent always runs in the background. It is held until the turn has ended, so that the order is always
   * the same. The notice that it has finished then starts one more turn.
   */
  async delegate(sessionId, text, task, { subagentReplies: [first = 'Done.', ...later] = [], replies = [] } = {}) {
    const [{ model }, start] = [this.dsh, held()]
    model.subagents.set(task, [start.reply, ...later])
    const call = { tool: 'subagent', args: { description: 'Delegate', prompt: task } }
    await this.prompt(sessionId, text, { replies: [call, ...replies] })
    await this.turn(sessionId, () => start.release(first))
    return model.requests.findLast(({ texts }) => texts.includes(task))
  }

  /** Waits for a chat's question card or plan review. With `answer`, it answers the first question as the page would. */
  answerCard(sessionId, answer) {
    return this.stream('$events', async (items) => {
      const isCard = ({ event, agentId }) => event === 'user-questions/request' && agentId === sessionId
      const { eventId, request } = await until(() => items.find(isCard), 'a card')
      if (!answer) return
      const outcome =
        answer === 'dismiss'
          ? { kind: 'rejected', error: { name: 'UserQuestionError', message: 'closed', code: 'ASK_CANCELLED' } }
          : { kind: 'result', value: { answers: [{ id: request.questions[0].id, selected: [], ...answer }] } }
      await this.remote('$events/result', { clientId: items[0].clientId, eventId, outcome })
    })
  }
}
