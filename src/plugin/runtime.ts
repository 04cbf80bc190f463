/** Everything that one loaded instance of the plugin holds. Making it opens nothing. */
import type { Settings, ToolName } from '../config.ts'
import { Faults } from '../faults.ts'
import { storePath } from '../files/home.ts'
import { OpenSessions } from '../indexing/open-sessions.ts'
import { Recall } from '../indexing/recall.ts'
import { transcriptOf } from '../logs/fold.ts'
import type { Session } from '../logs/host-types.ts'
import { abortable } from '../platform/deadlines.ts'
import { PLUGIN } from '../platform/name.ts'
import { Catalogue } from '../sessions/catalogue.ts'
import type { Transcript } from '../sessions/transcript.ts'
import { Workspaces } from '../sessions/workspaces.ts'
import { Database } from '../store/database.ts'
import { Store } from '../store/store.ts'
import type { Language } from '../text/language.ts'
import { AgentNotes } from './chat-state/agent-notes.ts'
import { Choices } from './chat-state/choices.ts'
import { Replies } from './chat-state/replies.ts'
import { Reports } from './chat-state/reports.ts'
import type { Dsh } from './dsh.ts'
import { logSourceOf } from './log-source.ts'

export const print = (line: string): void => console.error(`${PLUGIN}: ${line}`)

export interface Runtime {
  dsh: Dsh
  settings: Settings
  /** Aborted when the plugin is disposed. */
  lifetime: AbortSignal
  debug(line: string): void
  faults: Faults
  openSessions: OpenSessions
  store: Store
  workspaces: Workspaces
  catalogue: Catalogue
  recall: Recall
  choices: Choices
  agentNotes: AgentNotes
  replies: Replies
  reports: Reports
  /** The tools and commands that the host accepted. */
  tools: Set<ToolName>
  commands: Set<string>
  /** What the browser last said of its user. */
  browser: { language?: Language; zone?: string }
  /** A session's transcript on any host. */
  transcript(session: Session, signal: AbortSignal): Promise<Transcript>
}

export function createRuntime(dsh: Dsh, settings: Settings, lifetime: AbortSignal): Runtime {
  const debug = (line: string): void => void (settings.debug && print(line))
  const faults = new Faults(debug)
  const openSessions = new OpenSessions()
  const store = new Store(new Database(storePath(), faults))
  const workspaces = new Workspaces(store, settings.exclude)
  const catalogue = new Catalogue(store, workspaces, logSourceOf(dsh, openSessions, faults, lifetime), faults)
  const shared = { settings, faults, store, workspaces, catalogue }
  return {
    ...shared,
    dsh,
    lifetime,
    debug,
    openSessions,
    recall: new Recall(shared),
    choices: new Choices(faults),
    agentNotes: new AgentNotes(),
    replies: new Replies(),
    reports: new Reports(catalogue),
    tools: new Set(),
    commands: new Set(),
    browser: {},
    transcript: async (session, signal) =>
      openSessions.transcript(session) ??
      (await abortable(catalogue.source.read(session.header, signal), signal)) ??
      transcriptOf(session.header, []),
  }
}
