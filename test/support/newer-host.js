// A fake of the DSH versions that cannot be run here (0.1.7 and later), on DSH's real Cordis.
// It offers only their API: no `session.events`, `readFrom` or `rpc.handle`, and log format 4.
import { mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Context } from '@deepseek-ai/cordis'
import * as plugin from '../../src/index.ts'
import { scratchFolder } from './dsh.js'
import { logFolder, session as buildSession } from './logs.js'

export class NewerHost {
  stored = new Map()
  live = new Map()
  commands = new Map()
  tools = new Map()
  routes = new Map()
  reads = []
  leases = 0
  mode = 'workspace-write'

  /** `files: false` is the SQLite store. `snapshots: false` is a host that has dropped `snapshotEvents` too. */
  constructor({ files = true, snapshots = true } = {}) {
    Object.assign(this, { files, snapshots, folder: scratchFolder(), ctx: new Context() })
    this.home = process.env.DSH_HOME = join(this.folder, 'home')
    this.cwd = this.workspace('project')
    const headers = () => [...this.stored.values()]
    const registry = (map, key) => {
      const { ctx } = this
      return {
        ctx,
        // Cordis then gives each caller its own `ctx`, and removes the caller's entries with it.
        [Symbol.for('cordis.tracker')]: { property: 'ctx' },
        register(entry) {
          if (map.has(entry[key])) throw new Error(`"${entry[key]}" is already registered`)
          return this.ctx.effect(() => (map.set(entry[key], entry), () => map.delete(entry[key])))
        },
      }
    }
    this.services = {
      commands: registry(this.commands, 'name'),
      tools: registry(this.tools, 'name'),
      connection: { fetch: { register: (route) => this.routes.set(route.path, route) } },
      sandboxPolicy: { resolve: () => ({ mode: this.mode }) },
      sessions: {
        get: (id) => this.live.get(id),
        flush: async ({ header }) => this.store(this.live.get(header.id).log),
      },
      sessionPersistence: {
        // The name that it gives is of the current format, which an older log does not have yet.
        ...(files && { locate: (header) => ({ path: join(this.#folderOf(header), 'session.v5.jsonl.zstd') }) }),
        stat: async (id) => ({ header: this.stored.get(id).header }),
        list: async () => headers().map(({ header, events }) => ({ header, revision: `r${events.length}` })),
      },
      sessionQuery: {
        listSessions: async () => headers().map(({ header }) => ({ header })),
        observeSession: async (id) => {
          const log = this.live.get(id)?.log ?? this.stored.get(id)
          if (!log) throw Object.assign(new Error('no such session'), { code: 'SESSION_QUERY_SESSION_NOT_FOUND' })
          this.reads.push(id)
          this.leases++
          return { header: log.header, events: [...log.events], [Symbol.dispose]: () => this.leases-- }
        },
      },
    }
  }

  #folderOf(header) {
    return logFolder(join(this.home, 'sessions'), header)
  }

  workspace(name) {
    mkdirSync(join(this.folder, name), { recursive: true })
    return join(this.folder, name)
  }

  store(log) {
    Object.assign(log.header, { version: 4, cwd: log.header.cwd ?? this.cwd })
    this.stored.set(log.id, log)
    if (!this.files) return log
    log.path = join(this.#folderOf(log.header), 'session.v4.jsonl.zstd')
    mkdirSync(dirname(log.path), { recursive: true })
    writeFileSync(log.path, '.'.repeat(log.events.length))
    utimesSync(log.path, log.time / 1000, log.time / 1000)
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
  open(header = {}, log = buildSession({ at: Date.now(), cwd: this.cwd, version: 4, isSeeded: false, ...header })) {
    const session = { header: log.header, log, ...(this.snapshots && { snapshotEvents: () => [...log.events] }) }
    const append = (type, data) => {
      if (data.source?.kind === 'plugin') throw new Error('format 4 refuses `kind: "plugin"`')
      this.ctx.emit('session/event', session, log.at(Date.now()).add(type, data).events.at(-1))
    }
    const agent = { session }
    this.live.set(log.id, session)
    this.ctx.emit('session/created', session)
    const call = async (work) => work({ agent, signal: new AbortController().signal })

    return {
      id: log.id,
      short: log.short,
      log,
      append,
      /** One turn. With `fails`, it ends after the hook and before the model. */
      prompt: async (text, { answer = 'Done.', fails, signal = new AbortController().signal, decide } = {}) => {
        const turn = log.events.filter(({ type }) => type === 'turn/start').length + 1
        const messages = [
          { id: crypto.randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } },
        ]
        append('turn/start', { turn })
        const next = async () => decide ?? { kind: 'enter', messages, newerField: true }
        const decision = await this.ctx.waterfall('agent/pre-step', { agent, messages, turn, step: 1, signal }, next)
        if (!fails && !decide) {
          for (const message of decision.messages) append('user/message', message)
          append('assistant/message', { message: { content: [{ type: 'text', text: answer }] } })
        }
        append('turn/end', { turn, reason: { kind: fails ? 'error' : 'completed' } })
        const ours = decision.messages?.filter(({ source }) => source.kind !== 'user') ?? []
        return { decision, ours, pointer: ours[0]?.content[0].text }
      },
      command: (line) => {
        const [, name, rawInput] = /^\/(\S+)(.*)$/s.exec(line)
        return call((invocation) => this.commands.get(name).handler({ ...invocation, rawInput }))
      },
      tool: (name, args) => call((invocation) => this.tools.get(name).execute(args, invocation)),
    }
  }

  async close() {
    await this.fiber?.dispose()
    rmSync(this.folder, { recursive: true, force: true })
  }
}
