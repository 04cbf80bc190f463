// A fake DSH on the real Cordis, for what neither real DSH in test/e2e can do. Its API is that of DSH 0.2.1.
// What it adds is taken from the source of other versions: a store with no files, other log formats, and worktrees.
import { mkdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Context } from '@deepseek-ai/cordis'
import * as plugin from '../../src/index.ts'
import { scratchFolder } from './dsh.js'
import { logFolder, session as buildSession, writeLog } from './logs.js'

const textMessage = (text, source) => ({
  id: crypto.randomUUID(),
  role: 'user',
  content: [{ type: 'text', text }],
  source,
})

/** A service whose entries go when the plugin that registered them does. */
const registry = (ctx, map, key) => ({
  ctx,
  [Symbol.for('cordis.tracker')]: { property: 'ctx' },
  register(entry) {
    if (map.has(entry[key])) throw new Error(`"${entry[key]}" is already registered`)
    return this.ctx.effect(() => (map.set(entry[key], entry), () => map.delete(entry[key])))
  },
})

export class NewerHost {
  stored = new Map()
  agents = new Map()
  commands = new Map()
  tools = new Map()
  routes = new Map()
  /** The ids read through the host. On the SQLite store, each read imports the log. */
  reads = []
  leases = 0

  /** `files: false` is the SQLite store. Format 3 is DSH 0.1.5. */
  constructor({ files = true, format = 4 } = {}) {
    Object.assign(this, { files, format, folder: scratchFolder(), ctx: new Context() })
    this.home = process.env.DSH_HOME = join(this.folder, 'home')
    this.cwd = this.workspace('project')
    const { ctx } = this
    const routes = registry(ctx, this.routes, 'path')
    this.services = {
      agents: { get: (id) => this.agents.get(id) },
      commands: registry(ctx, this.commands, 'name'),
      tools: registry(ctx, this.tools, 'name'),
      connection: {
        ctx,
        [Symbol.for('cordis.tracker')]: { property: 'ctx' },
        get fetch() {
          return { register: (route) => routes.register.call(this, route) }
        },
      },
      sandboxPolicy: { resolve: ({ session }) => ({ mode: 'workspace-write', workspaceRoot: session.root }) },
      sessions: {
        get: (id) => this.agents.get(id)?.session,
        flush: async ({ header: { id } }) => {
          if (!this.agents.has(id)) throw new Error(`session "${id}" is not live`)
          this.store(this.agents.get(id).session.log)
        },
      },
      sessionPersistence: {
        // The name that it gives is of the current format, which an older log does not have yet.
        ...(files && {
          locate: (header) => ({ path: join(logFolder(this.#root, header), `session.v${format}.jsonl.zstd`) }),
        }),
        list: async () =>
          [...this.stored.values()].map(({ header, events }) => ({ header, revision: `r${events.length}` })),
      },
      sessionQuery: {
        observeSession: async (id) => {
          const live = this.agents.get(id)?.session.log
          const log = live ?? this.stored.get(id)
          if (!log) throw Object.assign(new Error('no such session'), { code: 'SESSION_QUERY_SESSION_NOT_FOUND' })
          this.reads.push(id)
          this.leases++
          const events = [...log.events]
          if (!live && events.findLast(({ type }) => type.startsWith('turn/'))?.type === 'turn/start')
            events.push({ type: 'turn/end', time: log.time, data: { reason: { kind: 'interrupted' } } })
          return { header: log.header, events, [Symbol.dispose]: () => this.leases-- }
        },
      },
    }
  }

  get #root() {
    return join(this.home, 'sessions')
  }

  workspace(name) {
    mkdirSync(join(this.folder, name), { recursive: true })
    return join(this.folder, name)
  }

  /** A log stays in the format that it was made in. */
  store(log) {
    log.header.cwd ??= this.cwd
    this.stored.set(log.id, log)
    // Nobody knows what the rows of a later format look like.
    const events = log.header.version > 4 ? log.events.map(({ seq }) => ({ row: seq })) : log.events
    if (this.files) log.path = writeLog(this.#root, { ...log, events })
    return log
  }

  delete(log) {
    this.stored.delete(log.id)
    if (this.files) rmSync(dirname(log.path), { recursive: true })
  }

  async start(config) {
    if (!this.provided) for (const [name, service] of Object.entries(this.services)) this.ctx.provide(name, service)
    this.provided = true
    this.fiber = await this.ctx.plugin({ ...plugin }, config)
    await new Promise(setImmediate)
    return this
  }

  async restart(config) {
    await this.fiber.dispose()
    return this.start(config)
  }

  /** Opens a chat: a new one, or with `log` a resumed one. */
  open(header = {}, log = buildSession({ at: Date.now(), cwd: this.cwd, isSeeded: false, ...header })) {
    log.header.version = this.format
    const session = {
      header: log.header,
      log,
      root: log.header.cwd,
      snapshotEvents: () => [...log.events],
    }
    const append = (type, data) =>
      this.ctx.emit('session/event', session, log.at(Date.now()).add(type, data).events.at(-1))
    const agent = { session }
    this.agents.set(log.id, agent)
    this.ctx.emit('session/created', session)
    const call = async (work) => work({ agent, signal: new AbortController().signal })

    return {
      id: log.id,
      short: log.short,
      log,
      agent,
      append,
      prompt: async (text, source = { kind: 'user' }) => {
        const turn = log.events.filter(({ type }) => type === 'turn/start').length + 1
        const theirs = [textMessage(text, source), textMessage('Current runtime context.', { kind: 'runtime-context' })]
        append('turn/start', { turn })
        const next = async () => ({ kind: 'enter', messages: theirs, newerField: true })
        const decision = await call((step) => this.ctx.waterfall('agent/pre-step', { ...step, turn, step: 1 }, next))
        for (const message of decision.messages) append('user/message', message)
        append('assistant/message', { message: { content: [{ type: 'text', text: 'Done.' }] } })
        append('turn/end', { turn, reason: { kind: 'completed' } })
        const ours = decision.messages.filter((message) => !theirs.includes(message))
        return { decision, ours, pointer: ours[0]?.content[0].text }
      },
      /** Types a slash command, and fetches its reply as the page does. */
      command: async (line) => {
        const [, name, rawInput] = /^\/(\S+)(.*)$/s.exec(line)
        const commandId = crypto.randomUUID()
        await call((invocation) => this.commands.get(name).handler({ ...invocation, commandId, rawInput }))
        const payload = { method: 'reply', sessionId: log.id, input: { id: commandId }, zone: 'UTC' }
        const body = JSON.stringify({ rpcId: commandId, payload })
        const response = await this.routes
          .get('/api/session-continuity')
          .fetch(new Request('http://127.0.0.1/', { method: 'POST', body }))
        const { kind, text } = (await response.json()).result.value.result
        return { kind, text }
      },
      tool: (name, args) => call((invocation) => this.tools.get(name).execute(args, invocation)),
      moveTo(cwd) {
        session.root = cwd
        append('workspace-root/change', { cwd })
      },
      close: () => {
        this.store(log)
        this.agents.delete(log.id)
        this.ctx.emit('session/disposed', session)
      },
    }
  }

  async close() {
    await this.fiber?.dispose()
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 })
  }
}
