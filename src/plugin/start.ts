/** Connects one runtime to DSH's events, and takes it all down again. */
import type { Settings } from '../config.ts'
import type { Session, SessionEvent } from '../logs/host-types.ts'
import { atMost } from '../platform/deadlines.ts'
import { Background } from './background.ts'
import type { Dsh } from './dsh.ts'
import { preStep } from './first-step.ts'
import { LiveIndexer } from './live-indexer.ts'
import { registerRpc } from './rpc.ts'
import { createRuntime } from './runtime.ts'
import { registerCommands } from './slash/register.ts'
import { registerTools } from './tools.ts'

/** The longest that DSH's exit, or a reload, waits for our last writes. */
const LAST_WRITES_MS = 250

export function start(dsh: Dsh, settings: Settings): void {
  const lifetime = new AbortController()
  const runtime = createRuntime(dsh, settings, lifetime.signal)
  const { faults, openSessions, choices, agentNotes, catalogue, workspaces, store } = runtime
  const liveIndexer = new LiveIndexer(runtime)
  const idle = new Background(runtime)

  dsh.effect(() => async () => {
    lifetime.abort()
    idle.pause()
    const upkeep = atMost(LAST_WRITES_MS, undefined, () =>
      Promise.all([agentNotes.finished(), choices.written(), catalogue.tidied()]),
    )
    await Promise.allSettled([liveIndexer.stop(LAST_WRITES_MS), upkeep])
    store.db.close()
  })

  function observe(session: Session, event: SessionEvent): void {
    openSessions.observe(session, event)
    agentNotes.observe(session, event)
    if (event.type === 'user/message') void choices.spend(session.header.id, event.data)
    if (event.type === 'turn/start') idle.pause()
    if (event.type === 'turn/end') idle.wake()
    // Headless DSH has no idle time in which to finish this, but it does wait for the model.
    if (event.type === 'step/start') catalogue.tidy(async () => lifetime.signal.aborted || store.erase())
    if (!openSessions.isInTurn(session)) liveIndexer.schedule()
  }

  dsh.on('agent/pre-step', (step, next) => preStep(runtime, step, next))
  dsh.on('session/event', (session, event) => {
    if (event?.type !== 'assistant/chunk') void faults.guard('session event', () => observe(session, event))
  })
  dsh.on('session/created', (session) => {
    void faults.guard('session event', () => {
      // Merely opening a session appends to its log, so its revision must be recorded again.
      openSessions.touch(session)
      liveIndexer.schedule()
      idle.expect(session)
    })
  })
  dsh.on('session/disposed', (session) => {
    void faults.guard('session event', () => {
      openSessions.close(session)
      liveIndexer.schedule()
    })
  })

  const loaded = faults.guard('loading plugins', () => dsh.get('loader')?.await?.())
  registerTools(dsh, runtime)
  registerCommands(dsh, runtime, loaded)
  registerRpc(dsh, runtime)
  if (settings.exclude.length > 0) catalogue.tidy(() => workspaces.purge())
  void loaded.then(() => idle.wake())
}
