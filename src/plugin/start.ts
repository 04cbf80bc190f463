/** Builds the plugin's parts, connects them to DSH, and takes them down again. */
import { Sessions } from '../sessions/sessions.ts'
import type { Settings } from '../config.ts'
import { Faults } from '../faults.ts'
import { patchPath } from '../files/profiles.ts'
import type { Phrase } from '../messages/phrase.ts'
import { withTimeoutOrUndefined } from '../platform/deadlines.ts'
import { AgentNotes } from './chat-state/agent-notes.ts'
import { Choices } from './chat-state/choices.ts'
import { LoadedStashes } from './chat-state/loaded-stashes.ts'
import { Replies } from './chat-state/replies.ts'
import { Reports } from './chat-state/reports.ts'
import { Chats } from './chats.ts'
import type { Agent, Dsh } from './dsh.ts'
import { preStep } from './first-step.ts'
import { HostLogs } from './host-logs.ts'
import { Pointers } from './pointers.ts'
import { print } from './print.ts'
import { Reminders } from './reminders.ts'
import { performer } from './rpc-calls.ts'
import { rpcMethods } from './rpc-methods.ts'
import { registerRpc } from './rpc.ts'
import { watchSessions } from './session-events.ts'
import { NoteCommands } from './slash/notes.ts'
import { PointerCommands } from './slash/pointer.ts'
import { othersLoaded, registerCommands } from './slash/register.ts'
import { runCommand } from './slash/run.ts'
import { slashSubcommands } from './slash/table.ts'
import { registerTools } from './tools.ts'
import { Upkeep } from './upkeep.ts'

/** The longest that DSH's exit, or a reload, waits for our last writes. */
const LAST_WRITES_MS = 250

export function start(dsh: Dsh, settings: Settings, mistakes: () => Phrase[], profile: string): void {
  const disposal = new AbortController()
  const lifetime = disposal.signal
  const debug = (line: string): void => void (settings.debug && print(line))
  const faults = new Faults(debug)
  const upkeep = new Upkeep(faults)

  const logs = new HostLogs(dsh, faults, lifetime)
  const { openSessions } = logs
  const sessions = Sessions.open(logs, faults, {
    settings,
    exclude: settings.exclude,
    profile,
    host: {
      openSessions,
      lifetime,
      loaded: othersLoaded(dsh, faults),
      logRoot: () => logs.files()?.root,
      flush: (session) => dsh.get('sessions')?.flush?.(session),
    },
  })
  const { workspaces } = sessions
  const liveIndexer = sessions.live!
  const warnings = (): Phrase[] => (workspaces.exclude.doubt ? [workspaces.exclude.doubt] : mistakes())

  const choices = new Choices(sessions)
  const agentNotes = new AgentNotes()
  const replies = new Replies(sessions, choices)
  const stashes = new LoadedStashes(choices, replies, workspaces)
  const reports = new Reports(sessions, upkeep)

  dsh.effect(() => async () => {
    disposal.abort()
    const writes = [liveIndexer.stop(), agentNotes.stop(), choices.written(), upkeep.finish()]
    await withTimeoutOrUndefined(LAST_WRITES_MS, undefined, () => Promise.allSettled(writes))
    sessions.close()
  })

  const chats = new Chats({ dsh, settings, sessions, logs })
  const seesRecallTool = registerTools(dsh, settings.tools, chats, faults)
  const tidySoon = (): unknown =>
    lifetime.aborted || upkeep.later(() => Promise.all([sessions.tidy(), choices.prune()]))
  const pointers = new Pointers({
    settings,
    sessions,
    choices,
    archived: () => logs.archived(),
    seesRecallTool,
    tidySoon,
  })
  const turnSignals = new WeakMap<Agent, AbortSignal | undefined>()
  const reminders = new Reminders({ settings, chats, openSessions, seesRecallTool })
  const hook = {
    settings,
    faults,
    pointers,
    openSessions,
    stashes,
    reminders,
    replies,
    reports,
    chats,
    turnSignals,
    debug,
  }
  dsh.on('agent/pre-step', (step, next) => preStep(hook, step, next))
  watchSessions(dsh, { faults, openSessions, liveIndexer, choices, agentNotes, turnSignals })

  const pointer = new PointerCommands({ pointers, choices, reports, replies, faults, warnings })
  const subcommands = slashSubcommands(
    pointer,
    new NoteCommands({ chats, stashes, agentNotes, replies }),
    patchPath(profile),
  )
  const commandNames = registerCommands(dsh, {
    faults,
    lifetime,
    language: chats.languageFor(undefined),
    handle: (name, invocation) => runCommand({ sessions, chats, replies, subcommands }, name, invocation),
  })
  const methods = rpcMethods({ dsh, pointer, stashes, choices, replies, agentNotes, warnings })
  registerRpc(dsh, faults, commandNames, performer(dsh, chats, methods))

  tidySoon()
}
