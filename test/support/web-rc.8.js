// The HTTP API of `dsh web` in DSH 0.1.0-rc.8.
import { until, Web } from './web.js'

export class WebRc8 extends Web {
  pluginRoute = ['/session-continuity', 'call']

  api(method, payload = {}) {
    return this.post('/api', method, payload)
  }

  execute(agentId, line) {
    return this.api('commands/execute', { args: { agentId, line, images: [] } })
  }

  async events(sessionId, maxMessages = 4) {
    return (await this.api('session.history', { sessionId, maxMessages })).events.map(({ event }) => event)
  }

  async workspaces() {
    return (await this.api('workspace.list')).items
  }

  selectPreset(sessionId, agentPreset) {
    return this.api('agentPreset.select', { sessionId, agentPreset })
  }

  /** Sends a prompt whose turn hands `task` to a subagent, and waits for both. Returns the subagent's last request. */
  async delegate(sessionId, text, task, { subagentReplies = [], replies = [] } = {}) {
    const { model } = this.dsh
    model.subagents.set(task, [...subagentReplies])
    const call = { tool: 'subagent', args: { description: 'Delegate', prompt: task, run_in_background: false } }
    await this.prompt(sessionId, text, { replies: [call, ...replies] })
    return model.requests.findLast(({ texts }) => texts.includes(task))
  }

  /** Waits for a chat's question card or plan review. With `answer`, it answers the first question as the page would. */
  async answerCard(sessionId, answer) {
    const socket = new WebSocket(`${this.url.replace('http', 'ws')}/api/events.mux`)
    const frames = []
    socket.onmessage = ({ data }) => frames.push(JSON.parse(data))
    const isCard = ({ payload }) => payload?.type === 'question/requested' && payload.sessionId === sessionId
    const { rpcId, payload } = await until(() => frames.find(isCard), 'a card').finally(() => socket.close())
    if (!answer) return
    const answers = [{ id: payload.questions[0].id, selected: [], ...answer }]
    const result =
      answer === 'dismiss'
        ? { ok: false, error: { code: 'cancelled', message: 'the user closed the card', details: {} } }
        : { ok: true, value: { sessionId, answer: { answers } } }
    const body = JSON.stringify({ type: 'client-response', rpcId, result })
    const response = await fetch(`${this.url}/api/respond`, { method: 'POST', headers: this.headers, body })
    if (!(await response.json()).accepted) throw new Error('the answer was refused')
  }
}
