/** Work for when no agent is running: the host's log reader blocks for up to half a second at a time. */
import type { Session } from '../logs/host-types.ts'
import { within } from '../platform/deadlines.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import { choosePrevious } from '../pointer/choose.ts'
import { termsOf } from '../search/terms.ts'
import { clipChars } from '../text/budget.ts'
import { formatTime, MINUTE } from '../text/time.ts'
import { isOriginal } from './dsh.ts'
import type { Runtime } from './runtime.ts'

/** A headless run has begun its turn by then, and a person has not finished typing. */
const PREPARE_AFTER_MS = 150
const SWEEP_AFTER_MS = 1500
/** A finished sweep is repeated this often, for what other processes did meanwhile. */
const SWEEP_EVERY_MS = 5 * MINUTE
const PREPARE_LIMIT_MS = 30_000

export class Background {
  readonly #runtime: Runtime
  #timer: NodeJS.Timeout | undefined
  #job: AbortController | undefined
  #newChat: Session | undefined
  #sweepDue = 0

  constructor(runtime: Runtime) {
    this.#runtime = runtime
  }

  /** Gets a new chat's pointer ready while its first prompt is being typed. */
  expect(session: Session): void {
    if (!isOriginal(session.header)) return
    this.#newChat = session
    this.#wakeIn(PREPARE_AFTER_MS)
  }

  wake(): void {
    this.#wakeIn(Math.max(SWEEP_AFTER_MS, this.#sweepDue - performance.now()))
  }

  pause(): void {
    clearTimeout(this.#timer)
    this.#job?.abort()
  }

  #wakeIn(ms: number): void {
    this.pause()
    if (!this.#runtime.lifetime.aborted) this.#timer = setTimeout(() => void this.#run(), ms).unref()
  }

  async #run(): Promise<void> {
    const { signal } = (this.#job = new AbortController())
    const session = this.#newChat
    this.#newChat = undefined
    try {
      const { dsh, openSessions } = this.#runtime
      // The end of a turn wakes us again.
      if (!openSessions.idle) return
      const busy = dsh
        .get('agents')
        ?.list?.()
        .some(({ status }) => status === 'running')
      if (!busy)
        await (session
          ? within(PREPARE_LIMIT_MS, signal, (limit) => this.#prepare(session, limit))
          : this.#sweep(signal))
    } catch (error) {
      if (!signal.aborted) this.#runtime.faults.note('background work', error)
    }
    if (!signal.aborted) this.wake()
  }

  async #prepare(session: Session, signal: AbortSignal): Promise<void> {
    const { catalogue, workspaces, settings, openSessions } = this.#runtime
    const here = session.header.cwd && (await workspaces.add(session.header.cwd))
    if (!here || openSessions.transcript(session)?.started) return
    await choosePrevious({ catalogue, here, self: session.header.id, now: Date.now(), signal }, settings)
    // Each of these loads something on first use.
    for (const warm of [() => formatTime(0, 'UTC'), () => clipChars('éé', 1), () => termsOf('warm')]) {
      await yieldIfDue(signal)
      warm()
    }
  }

  async #sweep(signal: AbortSignal): Promise<void> {
    const { catalogue, workspaces, recall, store } = this.#runtime
    this.#sweepDue = performance.now() + SWEEP_EVERY_MS
    try {
      for (const { cwd } of await workspaces.all()) await workspaces.add(cwd)
      // An index in memory would hold every session's text there.
      if (store.db.onDisk) await recall.sweep(signal)
      await catalogue.tidied()
      await store.erase(signal)
    } finally {
      if (signal.aborted) this.#sweepDue = 0
    }
  }
}
