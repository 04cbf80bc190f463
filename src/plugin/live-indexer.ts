/** Stores and indexes a live session whenever it comes to rest, so that nobody has to read its log. */
import { putSession } from '../indexing/documents.ts'
import { transcriptOf } from '../logs/fold.ts'
import type { Session } from '../logs/host-types.ts'
import { atMost } from '../platform/deadlines.ts'
import type { Runtime } from './runtime.ts'

/** Events come in bursts: a command's two, or a turn's end and then its title. */
const SETTLE_MS = 30
const FLUSH_MS = 2000

export class LiveIndexer {
  readonly #runtime: Runtime
  /** Outlasts the plugin's lifetime by the moment that the last save takes. */
  readonly #stopped = new AbortController()
  #timer: NodeJS.Timeout | undefined
  #saving: Promise<unknown> = Promise.resolve()

  constructor(runtime: Runtime) {
    this.#runtime = runtime
  }

  schedule(): void {
    if (!this.#runtime.lifetime.aborted) this.#timer ??= setTimeout(() => void this.#saveAll(false), SETTLE_MS).unref()
  }

  /** Saves what is unsaved, for at most `ms`. What is cut short is read from the log next time. */
  async stop(ms: number): Promise<void> {
    await atMost(ms, undefined, () => this.#saveAll(true))
    this.#stopped.abort()
  }

  #saveAll(evenInTurn: boolean): Promise<unknown> {
    const { openSessions, faults } = this.#runtime
    clearTimeout(this.#timer)
    this.#timer = undefined
    return (this.#saving = this.#saving.then(async () => {
      for (const session of openSessions.unsaved()) {
        if (evenInTurn || !openSessions.isInTurn(session))
          await faults.guard('saving a session', () => this.#save(session))
      }
    }))
  }

  async #save(session: Session): Promise<void> {
    const { dsh, openSessions, catalogue, workspaces, store } = this.#runtime
    const { header } = session
    const { signal } = this.#stopped
    const saved = openSessions.beginSave(session)
    try {
      if (!header.cwd || !(await workspaces.get(header.cwd))) return
      // Flush, stat, and only then fold: the digest may be ahead of its revision, and never behind.
      await atMost(FLUSH_MS, signal, () => dsh.get('sessions')?.flush?.(session)).catch(() => 'it is closed already')
      const log = catalogue.source.directories().logOf(header)
      const transcript =
        log && (header.origin ? transcriptOf(header, []) : await this.#runtime.transcript(session, signal))
      const recorded = transcript && (await catalogue.record(transcript, log))
      if (recorded) await putSession(store, recorded, signal)
    } finally {
      saved()
    }
  }
}
