/** Gives access to the running DSH's session logs. It reads the log files if there are any, or else asks DSH. */
import type { Log, LogDirectories, LogSource, ReadExtent } from '../catalogue/log-source.ts'
import type { Faults } from '../faults.ts'
import { recordLogRoot } from '../files/home.ts'
import { archivedOnDisk } from '../logs/archive.ts'
import { HostListing } from '../logs/host-listing.ts'
import { readThroughHost } from '../logs/host-reader.ts'
import type { LogServices } from '../logs/host-types.ts'
import { LogFiles } from '../logs/layout.ts'
import { OpenSessions } from '../logs/open-sessions.ts'
import { readFile } from '../logs/read.ts'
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
  /** Cached, since at exit DSH removes `sessionPersistence` before our last save. Reset when that service restarts. */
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

  isInTurn(id: string): boolean {
    return this.openSessions.isInTurn(id)
  }

  canRead(): boolean {
    return true
  }

  /** Reads a session from memory if this process has it open. Otherwise it reads the log file, or else asks DSH. */
  async read(log: Log, extent: ReadExtent): Promise<Transcript | undefined> {
    const open = this.openSessions.unsavedWithId(log.id)
    if (open) return this.openSessions.transcript(open)
    return log.file?.known ? readFile(log, extent) : this.readThroughHost(log.id)
  }

  #tolerate<T>(subject: string, get: () => T | undefined): T | undefined {
    try {
      return get()
    } catch (error) {
      return void this.#faults.note(subject, error)
    }
  }
}
