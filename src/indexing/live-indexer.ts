/** Stores and indexes an open session whenever it comes to rest, so that nobody has to read its log. */
import type { Catalogue } from '../catalogue/catalogue.ts'
import { isPrivate } from '../files/private-marks.ts'
import type { Session } from '../logs/host-types.ts'
import type { OpenSessions } from '../logs/open-sessions.ts'
import { atMost } from '../platform/deadlines.ts'
import { saveJson, saveSession } from '../store/sessions.ts'
import { emptyTranscript } from '../work/transcript.ts'
import { Batch, SMALL_BATCH_BYTES } from './batch.ts'
import { putSession } from './sessions.ts'

/** Events come in bursts: a command's two, or a turn's end and then its title. */
const SETTLE_MS = 30
const FLUSH_MS = 2000

export class LiveIndexer {
  readonly #catalogue: Catalogue
  readonly #openSessions: OpenSessions
  readonly #flush: (session: Session) => unknown
  #timer: NodeJS.Timeout | undefined
  #stopped = false
  #saving: Promise<unknown> = Promise.resolve()

  /** `flush` has the host write a session's log. */
  constructor(catalogue: Catalogue, openSessions: OpenSessions, flush: (session: Session) => unknown) {
    this.#catalogue = catalogue
    this.#openSessions = openSessions
    this.#flush = flush
  }

  schedule(): void {
    if (this.#stopped) return
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined
      void this.save((session) => !this.#openSessions.isInTurn(session.header.id))
    }, SETTLE_MS).unref()
  }

  /** Lets another process tell a turn that is running from one that died with its process. */
  async noteRunner({ header: { id, cwd, origin } }: Session): Promise<void> {
    const { store, workspaces } = this.#catalogue
    if (cwd && !origin && !isPrivate(id) && (await workspaces.get(cwd)))
      await store.write((sql) => saveJson(sql, 'runners', id, process.pid))
  }

  /** Saves what is unsaved, even in mid-turn. What an exit cuts short is read from the log next time. */
  stop(): Promise<unknown> {
    this.#stopped = true
    clearTimeout(this.#timer)
    return this.save(() => true)
  }

  /** Saves the unsaved sessions that `wanted` picks. Never rejects. */
  save(wanted: (session: Session) => boolean): Promise<unknown> {
    return (this.#saving = this.#saving.then(async () => {
      // Subagents first, so that their edits are in their logs when their chat is saved.
      const sessions = this.#openSessions.unsaved().sort((a, b) => Number(!a.header.origin) - Number(!b.header.origin))
      for (const session of sessions) {
        if (!wanted(session)) continue
        const saved = this.#openSessions.beginSave(session)
        await this.#catalogue.faults.guard('saving a session', () => this.#save(session))
        saved()
      }
    }))
  }

  async #save(session: Session): Promise<void> {
    const catalogue = this.#catalogue
    const { store, workspaces, source } = catalogue
    const { header } = session
    if (!header.cwd || !(await workspaces.get(header.cwd))) return
    // Flush, stat, and only then fold: the digest may be ahead of its revision, and never behind.
    await atMost(FLUSH_MS, undefined, () => this.#flush(session)).catch(() => 'it is closed already')
    const log = source.directories().logOf(header)
    if (!log) return
    const transcript = header.origin ? emptyTranscript(header) : this.#openSessions.transcript(session)
    // The live transcript grows while this waits.
    const admitted = await catalogue.admit({ ...transcript, entries: [...transcript.entries] }, log)
    if (!admitted) return void (await catalogue.tidy())
    const [gate, { record }] = [await catalogue.gate(), admitted]
    const needsIndexing = await store.write((sql) => gate.prepareWrite(sql, record) && !saveSession(sql, record))
    if (!needsIndexing) return

    const batch = new Batch(store, SMALL_BATCH_BYTES)
    await putSession(batch, gate, admitted, log)
    await batch.flush()
  }
}
