/** The parts of the running plugin. `start.ts` builds them once, and every hook, command and tool shares them. */
import type { Settings, ToolName } from '../config.ts'
import type { Faults } from '../faults.ts'
import type { Session } from '../logs/host-types.ts'
import type { Phrase } from '../messages/phrase.ts'
import type { Sessions } from '../sessions/sessions.ts'
import type { Language } from '../text/language.ts'
import type { AgentNotes } from './chat-state/agent-notes.ts'
import type { Choices } from './chat-state/choices.ts'
import type { Replies } from './chat-state/replies.ts'
import type { Reports } from './chat-state/reports.ts'
import type { Agent, Dsh } from './dsh.ts'
import type { HostLogs } from './host-logs.ts'
import type { Upkeep } from './upkeep.ts'

export interface Runtime {
  dsh: Dsh
  settings: Settings
  /** The name of the DSH profile that runs the plugin. */
  profile: string
  /** Aborts when the plugin is unloaded. */
  lifetime: AbortSignal
  faults: Faults
  logs: HostLogs
  sessions: Sessions
  upkeep: Upkeep
  choices: Choices
  replies: Replies
  reports: Reports
  agentNotes: AgentNotes
  /** The language and time zone of the browser that last used each chat. DSH passes neither to a slash command. */
  browsers: WeakMap<Session, { language: Language; zone: string }>
  /** The abort signal of each agent's latest turn. */
  turnSignals: WeakMap<Agent, AbortSignal | undefined>
  /** Our tools that DSH has accepted. */
  tools: Set<ToolName>
  /** What is wrong with the settings. */
  warnings(): Phrase[]
}
