/** Connects one runtime to DSH's events, and takes it all down again. */
import type { Settings } from '../config.ts'
import { atMost } from '../waiting.ts'
import { registerCommands } from './commands.ts'
import type { Dsh, Session, SessionEvent } from './dsh.ts'
import { preStep } from './first-step.ts'
import { Idle } from './idle.ts'
import { Recorder } from './recorder.ts'
import { registerRpc } from './rpc.ts'
import { createRuntime } from './runtime.ts'
import { registerTools } from './tools.ts'

/** The longest that DSH's exit, or a reload, waits for our last writes. */
const LAST_WRITES_MS = 250

export function start(dsh: Dsh, settings: Settings): void {
  const lifetime = new AbortController()
  const runtime = createRuntime(dsh, settings, lifetime.signal)
  const { faults, live, choices, dictation, history, places, store } = runtime
  const recorder = new Recorder(runtime)
  const idle = new Idle(runtime)

  dsh.effect(() => async () => {
    lifetime.abort()
    idle.pause()
    const upkeep = atMost(LAST_WRITES_MS, undefined, () => Promise.all([dictation.finished(), history.tidied()]))
    await Promise.allSettled([recorder.stop(LAST_WRITES_MS), upkeep])
    store.db.close()
  })

  function observe(session: Session, event: SessionEvent): void {
    live.observe(session, event)
    dictation.observe(session, event)
    if (event.type === 'user/message') choices.spend(session.header.id, event.data)
    if (event.type === 'turn/start') idle.pause()
    if (event.type === 'turn/end') idle.wake()
    // Headless DSH has no idle time in which to finish this, but it does wait for the model.
    if (event.type === 'step/start') history.tidy(async () => lifetime.signal.aborted || store.erase())
    if (!live.isInTurn(session)) recorder.schedule()
  }

  dsh.on('agent/pre-step', (step, next) => preStep(runtime, step, next))
  dsh.on('session/event', (session, event) => {
    if (event?.type !== 'assistant/chunk') void faults.guard('session event', () => observe(session, event))
  })
  dsh.on('session/created', (session) => {
    void faults.guard('session event', () => {
      // Merely opening a session appends to its log, so its stamp must be recorded again.
      live.touch(session)
      recorder.schedule()
      idle.expect(session)
    })
  })
  dsh.on('session/disposed', (session) => {
    void faults.guard('session event', () => {
      live.close(session)
      recorder.schedule()
    })
  })

  const loaded = faults.guard('loading plugins', () => dsh.get('loader')?.await?.())
  registerTools(dsh, runtime)
  registerCommands(dsh, runtime, loaded)
  registerRpc(dsh, runtime)
  if (settings.exclude.length > 0) history.tidy(() => places.purge())
  void loaded.then(() => idle.wake())
}
