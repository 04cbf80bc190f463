/** Builds the plugin's parts, connects them to DSH, and stops them when the plugin is unloaded. */
import type { Settings } from '../config.ts'
import { Faults } from '../faults.ts'
import type { Phrase } from '../messages/phrase.ts'
import { withTimeoutOrUndefined } from '../platform/deadlines.ts'
import { Sessions } from '../sessions/sessions.ts'
import { AgentNotes } from './chat-state/agent-notes.ts'
import { Choices } from './chat-state/choices.ts'
import { Replies } from './chat-state/replies.ts'
import { Reports } from './chat-state/reports.ts'
import { languageFor } from './chats.ts'
import type { Dsh } from './dsh.ts'
import { preStep } from './first-step.ts'
import { HostLogs } from './host-logs.ts'
import type { Runtime } from './runtime.ts'
import { tidySoon } from './pointers.ts'
import { print } from './print.ts'
import { performer } from './rpc-calls.ts'
import { registerRpc } from './rpc.ts'
import { watchSessions } from './session-events.ts'
import { othersLoaded, registerCommands } from './slash/register.ts'
import { runCommand } from './slash/run.ts'
import { registerTools } from './tools.ts'
import { Upkeep } from './upkeep.ts'

/** The longest that DSH's exit, or a reload, waits for our last writes. */
const LAST_WRITES_MS = 250

export function start(dsh: Dsh, settings: Settings, mistakes: () => Phrase[], profile: string): void {
  const disposal = new AbortController()
  const lifetime = disposal.signal
  const faults = new Faults((line) => settings.debug && print(line))
  const logs = new HostLogs(dsh, faults, lifetime)
  const sessions = Sessions.open(logs, faults, {
    settings,
    exclude: settings.exclude,
    profile,
    host: {
      openSessions: logs.openSessions,
      lifetime,
      loaded: othersLoaded(dsh, faults),
      logRoot: () => logs.files()?.root,
      flush: (session) => dsh.get('sessions')?.flush?.(session),
    },
  })
  const { workspaces } = sessions
  const [upkeep, choices, agentNotes] = [new Upkeep(faults), new Choices(sessions), new AgentNotes()]
  const runtime: Runtime = {
    dsh,
    settings,
    profile,
    lifetime,
    faults,
    logs,
    sessions,
    upkeep,
    choices,
    agentNotes,
    replies: new Replies(sessions, choices),
    reports: new Reports(sessions, upkeep),
    browsers: new WeakMap(),
    turnSignals: new WeakMap(),
    tools: new Set(),
    warnings: () => (workspaces.exclude.doubt ? [workspaces.exclude.doubt] : mistakes()),
  }
  dsh.effect(() => async () => {
    disposal.abort()
    const writes = [sessions.live!.stop(), agentNotes.stop(), choices.written(), upkeep.finish()]
    await withTimeoutOrUndefined(LAST_WRITES_MS, undefined, () => Promise.allSettled(writes))
    sessions.close()
  })

  registerTools(runtime)
  dsh.on('agent/pre-step', (step, next) => preStep(runtime, step, next))
  watchSessions(runtime)
  const commandNames = registerCommands(dsh, {
    faults,
    lifetime,
    language: languageFor(runtime, undefined),
    handle: (name, invocation) => runCommand(runtime, name, invocation),
  })
  registerRpc(dsh, faults, commandNames, performer(runtime))
  tidySoon(runtime)
}
