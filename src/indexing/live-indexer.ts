/** Stores and indexes an open session after each of its turns, so that nobody has to read its log later. */
import { admit } from '../catalogue/admit.ts'
import type { Catalogue } from '../catalogue/catalogue.ts'
import { isPrivate } from '../files/private-marks.ts'
import type { Session } from '../logs/host-types.ts'
import type { OpenSessions } from '../logs/open-sessions.ts'
import { withTimeoutOrUndefined } from '../platform/deadlines.ts'
import { saveJson, saveSession } from '../store/sessions.ts'
import { emptyTranscript } from '../work/transcript.ts'
import { Batch, SMALL_BATCH_BYTES } from './batch.ts'
import { putSession } from './sessions.ts'

/** Events come in bursts, such as the end of a turn and then its title. We wait this long, so that we save only once. */
const SETTLE_MS = 30
const FLUSH_MS = 2000

export class LiveIndexer {
  readonly #catalogue: Catalogue
  readonly #openSessions: OpenSessions
  readonly #flush: (session: Session) => unknown
  #timer: NodeJS.Timeout | undefined
  #stopped = false
  #saving: Promise<unknown> = Promise.resolve()

  /** `flush` makes the host write a session's log to disk. */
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

  /** Records which process runs the turn, so that other processes can check whether the turn is still running. */
  async noteRunner({ header: { id, cwd, origin } }: Session): Promise<void> {
    const { store, workspaces } = this.#catalogue
    if (cwd && !origin && !isPrivate(id) && (await workspaces.get(cwd)))
      await store.write((sql) => saveJson(sql, 'runners', id, process.pid))
  }

  /** Saves every unsaved session, even in the middle of a turn. If DSH exits first, the log is read next time. */
  stop(): Promise<unknown> {
    this.#stopped = true
    clearTimeout(this.#timer)
    return this.save(() => true)
  }

  /** Saves the unsaved sessions that `wanted` picks. Never rejects. */
  save(wanted: (session: Session) => boolean): Promise<unknown> {
    return (this.#saving = this.#saving.then(async () => {
      // Subagents are saved first, so that their edits are on disk when their parent chat is saved.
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
    // The order matters: flush the log, note its revision, and then take the transcript. The stored digest may then be
    // newer than its revision, but never older.
    await withTimeoutOrUndefined(FLUSH_MS, undefined, () => this.#flush(session)).catch(() => 'it is closed already')
    const log = source.directories().logOf(header)
    if (!log) return
    const transcript = header.origin ? emptyTranscript(header) : this.#openSessions.transcript(session)
    // The entries are copied, because the live transcript keeps growing while this waits.
    const admitted = await admit(catalogue, { ...transcript, entries: [...transcript.entries] }, log)
    if (!admitted) return void (await catalogue.tidy())
    const [gate, { record }] = [await catalogue.gate(), admitted]
    const needsIndexing = await store.write((sql) => gate.prepareWrite(sql, record) && !saveSession(sql, record))
    if (!needsIndexing) return

    const batch = new Batch(store, SMALL_BATCH_BYTES)
    await putSession(batch, gate, admitted, log)
    await batch.flush()
  }
}
