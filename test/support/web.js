// A running `dsh web`, driven through the HTTP API that its own page uses. Each host's subclass has what differs.
import { once } from 'node:events'
import { setTimeout } from 'node:timers/promises'
import { held } from './model.js'

export async function until(check, what, ms = 30_000) {
  for (const deadline = Date.now() + ms; Date.now() < deadline; await setTimeout(25)) {
    const value = await check()
    if (value) return value
  }
  throw new Error(`timed out waiting for ${what}`)
}

export class Web {
  output = ''
  wholeStderr = ''
  headers = { 'content-type': 'application/json' }

  constructor(dsh, child) {
    this.dsh = dsh
    this.child = child
    this.exited = once(child, 'close')
    child.stdout.on('data', (data) => (this.output += data))
    child.stderr.on('data', (data) => (this.wholeStderr += data))
    this.started = until(
      () => {
        if (child.exitCode !== null) throw new Error(`dsh web exited:\n${this.output}\n${this.stderr}`)
        return /http:\/\/127\.0\.0\.1:\d+\S*(?=\s)/.exec(this.output)?.[0]
      },
      'dsh web to start',
      90_000,
    ).then((pageUrl) => {
      Object.assign(this, { pageUrl, url: new URL(pageUrl).origin })
      return this.signIn?.()
    })
  }

  /** Without the warning that DSH's wheel always prints, about an office converter that it lacks. */
  get stderr() {
    return this.wholeStderr.replace(/^dsh: warning: 1 entry did not activate\noffice-to-pdf .*\n(?: +at .*\n)*/gm, '')
  }

  async post(channel, method, payload) {
    const body = JSON.stringify({ type: 'client-request', rpcId: crypto.randomUUID(), method, payload })
    const response = await fetch(`${this.url}${channel}/${method}`, { method: 'POST', headers: this.headers, body })
    if (!response.ok) throw new Error(`${method}: HTTP ${response.status}`)
    const { result } = await response.json()
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
    return result.value
  }

  /** A call of the plugin's browser half. */
  rpc(sessionId, method, input = {}, language = 'en') {
    return this.post(...this.pluginRoute, { method, sessionId, input, language, zone: 'UTC' })
  }

  async newChat(path = this.dsh.cwd) {
    const { workspace } = await this.api('workspace.create', { path })
    return (await this.api('session.create', { workspaceId: workspace.workspaceId })).sessionId
  }

  /** Runs `start`, and waits for the end of the turn that it starts. */
  async turn(sessionId, start) {
    const lastEnd = async () => (await this.events(sessionId)).findLast(({ type }) => type === 'turn/end')
    const before = (await lastEnd())?.seq ?? -1
    await start()
    const ended = async () => [await lastEnd()].find((event) => event?.seq > before)
    return (await until(ended, 'the turn to end', 900_000)).data.reason.kind
  }

  send(sessionId, text, clientTimeZone = 'UTC', mode = 'queue') {
    return this.api('session.prompt', { sessionId, mode, content: [{ type: 'text', text }], clientTimeZone })
  }

  /** Sends a prompt. Returns how the turn ended, and the last request that the model received. */
  async prompt(sessionId, text, { replies = [], zone } = {}) {
    this.dsh.model.replies.push(...replies)
    const ending = await this.turn(sessionId, () => this.send(sessionId, text, zone))
    return { ending, ...this.dsh.model.requests.findLast(({ texts }) => texts.includes(text)) }
  }

  /** Starts a turn, and returns once it waits for the model. `release` on the result gives the model's reply. */
  async startTurn(sessionId, text) {
    const running = held()
    this.dsh.model.replies.push(running.reply)
    await this.send(sessionId, text)
    await running.asked
    return running
  }

  /** A new chat with one exchange in it. */
  async chat(text, { cwd, ...options } = {}) {
    const id = await this.newChat(cwd)
    return { id, ...(await this.prompt(id, text, options)) }
  }

  /** Types a slash command, and returns the reply that the page would show. One of ours is not in DSH's answer. */
  async command(sessionId, line, { language = 'en' } = {}) {
    const isOurs = /^\/(?:continuity|recall|stash)\b/.test(line)
    if (isOurs && language !== 'en') await this.rpc(sessionId, 'typing', {}, language)
    const { commandId: id, result } = (await this.execute(sessionId, line)) ?? {}
    if (!isOurs || !result?.text.includes('dsh-continuity')) return result
    const { kind, text } = (await this.rpc(sessionId, 'reply', { id }, language)).result
    return { kind, text }
  }

  async stop(signal = 'SIGTERM') {
    this.child.kill(signal)
    await this.exited
  }
}
