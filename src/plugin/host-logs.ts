/** This host's sessions: by their files where it has files, and through its services where it has none. */
import { Catalogue } from '../catalogue/catalogue.ts'
import type { Log, LogDirectories, LogSource } from '../catalogue/log-source.ts'
import type { Faults } from '../faults.ts'
import { recordLogRoot } from '../files/home.ts'
import { OpenSessions } from '../indexing/open-sessions.ts'
import { readRecord, recordOf } from '../indexing/pointer-reads.ts'
import type { WorkerClient } from '../indexing/worker-client.ts'
import { archivedOnDisk } from '../logs/archive.ts'
import { HostListing } from '../logs/host-listing.ts'
import { readThroughHost } from '../logs/host-reader.ts'
import type { LogServices } from '../logs/host-types.ts'
import { LogFiles } from '../logs/layout.ts'
import { readIfSmall } from '../logs/read.ts'
import type { SessionRecord } from '../store/sessions.ts'
import type { Header, Transcript } from '../work/transcript.ts'
import type { Dsh } from './dsh.ts'

export class HostLogs implements LogSource {
  readonly openSessions = new OpenSessions()
  readonly #dsh: Dsh
  readonly #faults: Faults
  readonly #lifetime: AbortSignal
  readonly #listing: HostListing
  readonly #services: LogServices = () => ({
    persistence: this.#dsh.get('sessionPersistence'),
    query: this.#dsh.get('sessionQuery'),
  })
  /** Kept until another store takes its place: at exit the service is gone before our last save. */
  #files: LogFiles | undefined

  constructor(dsh: Dsh, faults: Faults, lifetime: AbortSignal) {
    this.#dsh = dsh
    this.#faults = faults
    this.#lifetime = lifetime
    this.#listing = new HostListing(this.#services, faults)
    dsh.inject(['sessionPersistence'], (scope) => {
      this.#files = undefined
      const recording = recordLogRoot(this.files()?.root ?? null)
      scope.effect(() => () => recording)
    })
  }

  files(): LogFiles | undefined {
    const locate = (header: Header): unknown => this.#services().persistence?.locate?.(header)?.path
    return (this.#files ??= this.#tolerate('sessionPersistence.locate', () => LogFiles.locatedBy(locate)))
  }

  directories(): LogDirectories {
    return this.files() ?? this.#listing
  }

  unsaved(): Header[] {
    return this.openSessions.unsaved().map(({ header }) => header)
  }

  archived(): ReadonlySet<string> {
    const registered = (): Set<string> =>
      new Set(this.#dsh.get('workspaceRegistry')?.archivedSessionIds ?? archivedOnDisk())
    return this.#tolerate('workspaceRegistry', registered) ?? new Set(archivedOnDisk())
  }

  readThroughHost(id: string): Promise<Transcript | undefined> {
    return readThroughHost(this.#services, id, this.#lifetime)
  }

  /** From memory if the session is open here, else from its file, else through the host. */
  async record(catalogue: Catalogue, worker: WorkerClient, log: Log): Promise<SessionRecord | undefined> {
    const { id, file } = log
    const open = this.openSessions.unsavedWithId(id)
    if (open || !file?.known) {
      const transcript = open ? this.openSessions.transcript(open) : await this.readThroughHost(id)
      return transcript ? recordOf(catalogue, transcript, log) : void catalogue.noteDeleted(id)
    }
    const small = await readIfSmall(file.path, id)
    if (small) return recordOf(catalogue, small, log)
    const inWorker = await this.#faults.guard('worker', () =>
      worker.run({ name: 'record', root: this.files()!.root, log }),
    )
    this.#lifetime.throwIfAborted()
    // Without this, a worker that cannot run would make the session before pass for the latest.
    return inWorker ? inWorker.record : readRecord(catalogue, log)
  }

  #tolerate<T>(subject: string, get: () => T | undefined): T | undefined {
    try {
      return get()
    } catch (error) {
      return void this.#faults.note(subject, error)
    }
  }
}
