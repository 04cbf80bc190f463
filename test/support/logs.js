// Sessions made by hand, as events and as log files. The shapes are those of DSH 0.1.0-rc.8 unless `version` is 4.
import { createHash } from 'node:crypto'
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { constants, zstdCompressSync } from 'node:zlib'

export const HOUR = 3_600_000
export const DAY = 24 * HOUR
const APPROVED = 'Plan approved — plan mode exited; carry out the plan starting with your next step.'
const blocks = (text) => [{ type: 'text', text }]

class Session {
  events = []
  #turn = 0
  #step = 0

  constructor({ at = Date.now() - HOUR, id = `session-${crypto.randomUUID()}`, ...header }) {
    this.header = { version: 0, id, createdAt: at, delegationDepth: 0, ...header }
    this.id = id
    this.short = id.replace('session-', '').slice(0, 8)
    this.time = at
  }

  at(time) {
    this.time = time
    return this
  }

  add(type, data, more = {}) {
    this.events.push({ type, seq: this.events.length, time: this.time, data, ...more })
    return this
  }

  #surface(type, data) {
    return this.add(type, data, { surfaceOp: 'append' })
  }

  get #position() {
    return { turn: this.#turn, step: this.#step }
  }

  #assistant(content) {
    const source = { kind: 'model', provider: 'deepseek-official', model: 'deepseek-v4-flash' }
    const message = { id: crypto.randomUUID(), role: 'assistant', content, source }
    const stream = this.header.version >= 4 && { stream: [] }
    return this.#surface('assistant/message', { ...this.#position, message, ...stream })
  }

  message(text, source) {
    return this.#surface('user/message', { id: crypto.randomUUID(), role: 'user', content: blocks(text), source })
  }

  user(text, source = { kind: 'user' }) {
    this.#step = 1
    return this.add('turn/start', { turn: ++this.#turn }).add('step/start', this.#position).message(text, source)
  }

  tool(
    name,
    args,
    { output = name === 'exit_plan_mode' ? APPROVED : 'ok', meta, isError = false, error, say, reasoning } = {},
  ) {
    const [callId, json] = [`call_${this.events.length}`, JSON.stringify(args)]
    const result = { type: 'tool-result', toolCallId: callId, content: blocks(output), isError }
    const body =
      this.header.version >= 4
        ? { role: 'tool', toolCallId: callId, content: result.content, isError }
        : { role: 'user', content: [result] }
    const message = { id: crypto.randomUUID(), ...body, source: { kind: 'tool', callId } }
    this.#assistant([
      ...(reasoning ? [{ type: 'reasoning', text: reasoning }] : []),
      ...(say ? blocks(say) : []),
      { type: 'tool-call', id: callId, name, arguments: json },
    ])
    this.add('tool/call', { ...this.#position, callId, name, arguments: json })
    this.#surface('tool/result', { ...this.#position, message, ...(error && { error }), ...(meta && { meta }) }).add(
      'step/end',
      this.#position,
    )
    this.#step++
    return this.add('step/start', this.#position)
  }

  answer(text, reasoning) {
    return this.#assistant([...(reasoning ? [{ type: 'reasoning', text: reasoning }] : []), ...blocks(text)]).end()
  }

  end(reason = { kind: 'completed' }) {
    return this.add('step/end', this.#position).add('turn/end', { turn: this.#turn, reason })
  }

  exchange(prompt, answer = 'Done.') {
    return this.user(prompt).answer(answer)
  }

  title(title) {
    return this.add('session/title', { title, messageSeqs: [], source: { kind: 'user' } })
  }

  summary(text) {
    return this.add('compaction/summary', { summary: blocks(text) })
  }

  todos(...todos) {
    return this.add('todo/write', { todos: todos.map(([content, status]) => ({ content, status })) })
  }
}

export const session = (options = {}) => new Session(options)

const escape = (text) =>
  text.replace(/[^\w.-]/g, (char) => `~${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`)

export const logFolder = (root, { cwd, id }) =>
  join(root, `--${escape(cwd.replace(/[/\\:]+/g, '-')).replace(/^-+/, '') || 'root'}--`, escape(id))

const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('')

/** As DSH's frames are: with a checksum, no stated size and a window of 2 MiB, which all bear on the cost of decoding. */
export function frame(records) {
  const params = { [constants.ZSTD_c_checksumFlag]: 1, [constants.ZSTD_c_contentSizeFlag]: 0 }
  return zstdCompressSync(lines(records), { params }).fill(0x58, 5, 6)
}

/** Writes the log, modified at the time of its last event, and returns its path. */
export function writeLog(root, { header, events, time }, { compressed = true, perFrame = Infinity } = {}) {
  const name = `session${header.version ? `.v${header.version}` : ''}.jsonl${compressed ? '.zstd' : ''}`
  const path = join(logFolder(root, header), name)
  const batches = [[{ type: 'session', ...header }]]
  for (let at = 0; at < events.length; at += perFrame) batches.push(events.slice(at, at + perFrame))
  mkdirSync(logFolder(root, header), { recursive: true })
  writeFileSync(path, compressed ? Buffer.concat(batches.map(frame)) : lines(batches.flat()))
  utimesSync(path, time / 1000, time / 1000)
  return path
}

let noises = 0

/** Text that does not compress, to make a log large. */
export const noise = (size) => createHash('shake256', { outputLength: size }).update(`${noises++}`).digest('base64')

/** Adds `turns` exchanges, each with a tool result that takes `bytesEach` of compressed log. */
export function padded(built, turns, bytesEach) {
  for (let turn = 0; turn < turns; turn++)
    built
      .at(built.time + 1000)
      .user(`Request ${turn}`)
      .tool('read', {}, { output: noise(bytesEach) })
      .answer(`Answer ${turn}`)
  return built
}
