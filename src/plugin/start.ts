/** Builds the plugin's parts, connects them to DSH, and takes them down again. */
import { Catalogue } from '../catalogue/catalogue.ts'
import { DigestCache } from '../catalogue/digest-cache.ts'
import type { Settings } from '../config.ts'
import { Faults } from '../faults.ts'
import { LiveIndexer } from '../indexing/live-indexer.ts'
import { WorkerClient } from '../indexing/worker-client.ts'
import type { Phrase } from '../messages/phrase.ts'
import { atMost } from '../platform/deadlines.ts'
import { Recall } from '../search/recall.ts'
import { AgentNotes } from './chat-state/agent-notes.ts'
import { Choices } from './chat-state/choices.ts'
import { LoadedStashes } from './chat-state/loaded-stashes.ts'
import { Replies } from './chat-state/replies.ts'
import { Reports } from './chat-state/reports.ts'
import { Chats } from './chats.ts'
import type { Agent, Dsh } from './dsh.ts'
import { preStep } from './first-step.ts'
import { HostLogs } from './host-logs.ts'
import { IndexUpdates } from './index-updates.ts'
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
import { startSweeps } from './sweeps.ts'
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
  const archived = (): ReadonlySet<string> => logs.archived()
  const catalogue = Catalogue.open(logs, faults, { exclude: settings.exclude, profile })
  const { store, workspaces } = catalogue
  const warnings = (): Phrase[] => (workspaces.exclude.doubt ? [workspaces.exclude.doubt] : mistakes())
  const worker = new WorkerClient({ exclude: settings.exclude, profile }, faults, lifetime)
  const digests = new DigestCache(catalogue, (log) => logs.record(catalogue, worker, log))
  const liveIndexer = new LiveIndexer(catalogue, openSessions, (session) => dsh.get('sessions')?.flush?.(session))
  const sweepNeeds = { catalogue, logs, worker, lifetime }
  const updates = new IndexUpdates({ ...sweepNeeds, settings, liveIndexer })
  const recall = new Recall(catalogue, settings.scope, (request, signal) => updates.beforeSearch(request, signal))

  const choices = new Choices(catalogue)
  const agentNotes = new AgentNotes()
  const replies = new Replies(catalogue, choices)
  const stashes = new LoadedStashes(choices, replies, workspaces)
  const reports = new Reports(catalogue, upkeep)

  dsh.effect(() => async () => {
    disposal.abort()
    const writes = [liveIndexer.stop(), agentNotes.stop(), choices.written(), upkeep.finish()]
    await atMost(LAST_WRITES_MS, undefined, () => Promise.allSettled(writes))
    store.close()
  })

  const chainOf: Pointers['chainOf'] = (...asked) => pointers.chainOf(...asked)
  const chats = new Chats({ dsh, settings, catalogue, recall, logs, chainOf })
  const seesRecallTool = registerTools(dsh, settings.tools, chats, faults)
  const isInTurn = (id: string): boolean => openSessions.isInTurn(id)
  const pointers: Pointers = new Pointers({
    settings,
    catalogue,
    digests,
    choices,
    upkeep,
    archived,
    seesRecallTool,
    isInTurn,
    lifetime,
  })
  const turnSignals = new WeakMap<Agent, AbortSignal | undefined>()
  const reminders = new Reminders({ settings, chats, openSessions, reports, seesRecallTool })
  const hook = { settings, faults, pointers, openSessions, stashes, reminders, reports, turnSignals, debug }
  dsh.on('agent/pre-step', (step, next) => preStep(hook, step, next))
  watchSessions(dsh, { faults, openSessions, liveIndexer, choices, agentNotes, turnSignals })

  const pointer = new PointerCommands({ pointers, choices, reports, replies, faults, warnings })
  const subcommands = slashSubcommands(pointer, new NoteCommands({ chats, stashes, agentNotes, replies }), catalogue)
  const commandNames = registerCommands(dsh, {
    faults,
    lifetime,
    language: chats.languageFor(undefined),
    handle: (name, invocation) => runCommand({ chats, replies, subcommands }, name, invocation),
  })
  const methods = rpcMethods({ dsh, pointer, stashes, choices, replies, agentNotes, catalogue, warnings })
  registerRpc(dsh, faults, performer(dsh, chats, methods, commandNames))

  upkeep.later(() => Promise.all([catalogue.tidy(), choices.prune()]))
  void othersLoaded(dsh, faults).then(() => startSweeps(sweepNeeds))
}
