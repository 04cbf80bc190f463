/**
 * The types of the parts of DSH that we use. They were tested on 0.1.0-rc.8 and 0.2.1, and compared with the source up
 * to 0.2.3. A member that some version lacks is optional, and we check for it at each use.
 */
import type { Session, SessionEvent, SessionHeader, SessionPersistence, SessionQuery } from '../logs/host-types.ts'

export interface Message {
  id: string
  role: string
  content: unknown
  source?: Record<string, unknown>
}

export interface Agent {
  session: Session
  ctx: unknown
  followup(message: Message): void
  /** Queued messages. Those in `nextTurn` wait for a new turn, and those in `nextStep` for this turn's next step. */
  inbox?: { nextTurn?: readonly Message[]; nextStep?: readonly Message[]; remove?(id: string): unknown }
}

export interface AgentStep {
  agent: Agent
  turn: number
  step: number
  signal?: AbortSignal
}

export interface StepDecision {
  kind: string
  messages?: Message[]
}

export interface Invocation {
  agent: Agent
  commandId: string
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
  agentPresets: { composedPreset(agentContext: unknown): string | undefined }
  agents: { get?(id: string): Agent | undefined }
  commands: {
    /** A command with no `input` takes no argument. */
    find(agent: Agent, name: string): { input?: object } | undefined
    register(command: {
      name: string
      description: string
      input: { hint: string }
      recordInput: boolean
      handler(invocation: Invocation): Promise<{ kind: 'success' | 'error'; text: string }>
    }): unknown
  }
  /** Only in DSH 0.2. `edit` rewrites a plugin's `config` in the profile's YAML file, and reloads the plugin. */
  configEditor: { edit(entry: unknown, change: (config: Record<string, unknown>) => object): Promise<void> }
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
  permissionPresets: { current(sessionOrEvents: unknown): string; set(session: Session, name: string): void }
  sandboxPolicy: { resolve(request: { session: Session }): { mode?: string; workspaceRoot?: unknown } }
  sessionPersistence: SessionPersistence
  sessionQuery: SessionQuery
  sessions: { get?(id: string): Session | undefined; flush?(session: Session): Promise<unknown> }
  tools: { register(tool: Tool): unknown; get?(name: string, agent?: Agent): unknown }
  workspaceRegistry: { archivedSessionIds?: Iterable<string> }
}

interface Events {
  'agent/pre-step'(step: AgentStep, next: () => Promise<StepDecision>): Promise<StepDecision>
  'agent/status'(change: { agent: Agent; status: string }): void
  'session/created'(session: Session): void
  'session/disposed'(session: Session): void
  'session/event'(session: Session, event: SessionEvent): void
}

/** DSH's plugin framework, Cordis, passes this object to the plugin. */
export interface Dsh {
  baseUrl?: unknown
  fiber?: {
    entry?: {
      /** This plugin's entry in the profile's YAML settings, with the user's changes applied. */
      options?: unknown
      /** The running plugin. On DSH rc.8, `dsh.fiber` is another object, which keeps the config from DSH's start. */
      fiber?: { config?: unknown; restart(): Promise<unknown> }
    }
  }
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  inject<Name extends keyof Services>(names: Name[], use: (dsh: Dsh & Pick<Services, Name>) => void): unknown
  on<Name extends keyof Events>(name: Name, listener: Events[Name]): unknown
  effect(start: () => () => unknown): unknown
}

/** True if the session starts empty, so it is neither a fork nor a subagent. */
export const isOriginal = (header: SessionHeader): boolean =>
  !(header.origin || header.parentSession || header.isSeeded || header.seedLength || header.delegationDepth)
