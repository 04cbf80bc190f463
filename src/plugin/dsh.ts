/**
 * DSH as this plugin meets it, in 0.1.0-rc.8 (run) and up to 0.2.3 (read). What not every version has is optional
 * here, and is looked for at each use.
 */
import { randomUUID } from 'node:crypto'
import type { Session, SessionEvent, SessionHeader } from '../logs/host-types.ts'
import { PLUGIN } from '../platform/name.ts'
import { clip } from '../text/budget.ts'

/** From this log format on, a plugin's messages carry its name in `kind`. */
const OWN_KIND_FORMAT = 4
const NOTICE_SUMMARY_BYTES = 120

export interface Message {
  id: string
  role: string
  content: unknown
  source?: Record<string, unknown>
}

export interface Agent {
  session: Session
  status?: string
  followup?(message: Message): void
}

export interface AgentStep {
  agent: Agent
  turn: number
  step: number
  signal?: AbortSignal
}

export interface Decision {
  kind: string
  messages?: Message[]
}

export interface Invocation {
  agent: Agent
  commandId?: string
  rawInput: string
  signal?: AbortSignal
}

export interface Tool {
  name: string
  description: string
  parameters: object
  output: { schema: object; render(args: unknown, value: string): object[] }
  execute(args: unknown, call: { agent?: Agent; signal?: AbortSignal }): Promise<string>
}

interface Services {
  agents: { get?(id: string): Agent | undefined; list?(): Agent[] }
  commands: {
    register(command: {
      name: string
      description: string
      input: { hint: string }
      handler(invocation: Invocation): Promise<{ kind: 'success' | 'error'; text: string }>
    }): unknown
  }
  connection: {
    fetch?: {
      register?(route: {
        path: string
        methods: string[]
        requestBody: string
        fetch(request: Request): Promise<Response>
      }): unknown
    }
    rpc: {
      handle(
        channel: string,
        handler: (endpoint: string, payload: unknown, signal?: AbortSignal) => Promise<unknown>,
        options: object,
      ): unknown
    }
  }
  loader: { await?(): Promise<unknown> }
  sandboxPolicy: { resolve(request: { session: Session }): { mode?: string } }
  sessionPersistence: {
    locate?(header: SessionHeader): { path?: unknown } | undefined
    readFrom?(id: string, seq: number, signal: AbortSignal): Promise<unknown>
    readPrefix?(path: string, id: string, signal: AbortSignal): Promise<unknown>
    readFirstZstdLine?(path: string, signal: AbortSignal): Promise<string | undefined>
    stat?(id: string, options: object): Promise<unknown>
    listSnapshots?(signal: AbortSignal): Promise<unknown>
    list?(): Promise<unknown>
  }
  sessionQuery: {
    observeSession?(id: string, options: object): Promise<Partial<Disposable>>
    readSession?(id: string): Promise<unknown>
    listSessions?(signal: AbortSignal): Promise<unknown>
  }
  sessions: { get?(id: string): Session | undefined; flush?(session: Session): Promise<unknown> }
  tools: { register(tool: Tool): unknown }
  workspaceRegistry: { archivedSessionIds?: Iterable<string> }
}

interface Events {
  'agent/pre-step'(step: AgentStep, next: () => Promise<Decision>): Promise<Decision>
  'session/created'(session: Session): void
  'session/disposed'(session: Session): void
  'session/event'(session: Session, event: SessionEvent): void
}

/** The Cordis context. */
export interface Dsh {
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  inject<Name extends keyof Services>(names: Name[], use: (dsh: Dsh & Pick<Services, Name>) => void): unknown
  on<Name extends keyof Events>(name: Name, listener: Events[Name]): unknown
  effect(start: () => () => unknown): unknown
}

/** Whether the session starts from nothing: not a fork, and not a subagent's. */
export const isOriginal = (header: SessionHeader): boolean =>
  !(header.origin || header.parentSession || header.isSeeded || header.seedLength || header.delegationDepth)

/** A message of ours. DSH's migrators refuse a whole session for any other `source` than these two. */
export function notice({ header }: Session, text: string, summary: string, id: string = randomUUID()): Message {
  const kind =
    (header.version ?? 0) >= OWN_KIND_FORMAT ? { kind: `plugin:${PLUGIN}` } : { kind: 'plugin', plugin: PLUGIN }
  const source = { ...kind, form: 'notice', summary: clip(summary, NOTICE_SUMMARY_BYTES) }
  return { id, role: 'user', content: [{ type: 'text', text }], source }
}

/** A session mention as DSH's composer writes it. */
export const mentionOf = (id: string, label: string): string =>
  `@[${label.replace(/[\\\]]/g, '\\$&')}](dsh-session:${Buffer.from(JSON.stringify(id)).toString('base64url')})`
