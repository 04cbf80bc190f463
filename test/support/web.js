// A running `dsh web`, driven through the HTTP API that its own page uses.
import { once } from 'node:events'
import { setTimeout } from 'node:timers/promises'

export async function until(check, what, ms = 30_000) {
  for (const deadline = Date.now() + ms; Date.now() < deadline; await setTimeout(25)) {
    const value = await check()
    if (value) return value
  }
  throw new Error(`timed out waiting for ${what}`)
}

export class Web {
  output = ''
  stderr = ''

  constructor(dsh, child) {
    this.dsh = dsh
    this.child = child
    this.exited = once(child, 'close')
    child.stdout.on('data', (data) => (this.output += data))
    child.stderr.on('data', (data) => (this.stderr += data))
    this.started = until(
      () => {
        if (child.exitCode !== null) throw new Error(`dsh web exited:\n${this.output}\n${this.stderr}`)
        return (this.url = /http:\/\/127\.0\.0\.1:\d+/.exec(this.output)?.[0])
      },
      'dsh web to start',
      90_000,
    )
  }

  async post(channel, method, payload) {
    const body = JSON.stringify({ type: 'client-request', rpcId: crypto.randomUUID(), method, payload })
    const headers = { 'content-type': 'application/json' }
    const response = await fetch(`${this.url}${channel}/${method}`, { method: 'POST', headers, body })
    if (!response.ok) throw new Error(`${method}: HTTP ${response.status}`)
    const { result } = await response.json()
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
    return result.value
  }

  api(method, payload = {}) {
    return this.post('/api', method, payload)
  }

  /** A call of the plugin's browser half. */
  rpc(sessionId, method, input = {}) {
    return this.post('/session-continuity', 'call', { method, sessionId, input, language: 'en', zone: 'UTC' })
  }

  async newChat(path = this.dsh.cwd) {
    const { workspace } = await this.api('workspace.create', { path })
    return (await this.api('session.create', { workspaceId: workspace.workspaceId })).sessionId
  }

  async events(sessionId) {
    return (await this.api('session.history', { sessionId, maxMessages: 4 })).events.map(({ event }) => event)
  }

  /** Runs `start`, and waits for the end of the turn that it starts. */
  async turn(sessionId, start) {
    const lastEnd = async () => (await this.events(sessionId)).findLast(({ type }) => type === 'turn/end')
    const before = (await lastEnd())?.seq ?? -1
    await start()
    const ended = async () => [await lastEnd()].find((event) => event?.seq > before)
    return (await until(ended, 'the turn to end', 900_000)).data.reason.kind
  }

  send(sessionId, text, clientTimeZone = 'UTC') {
    return this.api('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }], clientTimeZone })
  }

  /** Sends a prompt. Returns how the turn ended, and the last request that the model received. */
  async prompt(sessionId, text, { replies = [], zone } = {}) {
    this.dsh.model.replies.push(...replies)
    const ending = await this.turn(sessionId, () => this.send(sessionId, text, zone))
    return { ending, ...this.dsh.model.requests.findLast(({ texts }) => texts.includes(text)) }
  }

  /** A new chat with one exchange in it. */
  async chat(text, { cwd, ...options } = {}) {
    const id = await this.newChat(cwd)
    return { id, ...(await this.prompt(id, text, options)) }
  }

  /** Waits for a chat's question card or plan review, and answers its first question as the page would. */
  async answerCard(sessionId, answer) {
    const socket = new WebSocket(`${this.url.replace('http', 'ws')}/api/events.mux`)
    const frames = []
    socket.onmessage = ({ data }) => frames.push(JSON.parse(data))
    const isCard = ({ payload }) => payload?.type === 'question/requested' && payload.sessionId === sessionId
    const { rpcId, payload } = await until(() => frames.find(isCard), 'a card').finally(() => socket.close())
    if (!answer) return
    const value = { sessionId, answer: { answers: [{ id: payload.questions[0].id, selected: [], ...answer }] } }
    const body = JSON.stringify({ type: 'client-response', rpcId, result: { ok: true, value } })
    const headers = { 'content-type': 'application/json' }
    const { accepted } = await (await fetch(`${this.url}/api/respond`, { method: 'POST', headers, body })).json()
    if (!accepted) throw new Error('the answer was refused')
  }

  async command(agentId, line) {
    return (await this.api('commands/execute', { args: { agentId, line, images: [] } }))?.result
  }

  async stop(signal = 'SIGTERM') {
    this.child.kill(signal)
    await this.exited
  }
}
