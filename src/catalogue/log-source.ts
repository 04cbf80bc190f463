/** What the catalogue needs to know about logs, whichever version of DSH wrote them. */
import type { Header, Transcript } from '../work/transcript.ts'

/** Some file systems round a modification time down by this much. */
export const MTIME_GRAIN_MS = 2000

export interface Log {
  id: string
  /** This value changes whenever the log does. It is null if DSH cannot tell us, and then the log must be read. */
  revision: string | null
  /** No event in the log is later than this time. If DSH keeps no log files, only `createdAt` is set. */
  modifiedAt?: number
  createdAt?: number | undefined
  /** `known` is false for a newer log format, which only DSH itself can read. */
  file?: { path: string; size: number; known: boolean }
}

/** DSH keeps one log directory for each path by which a workspace was opened. Two similar paths can share one. */
export interface LogDirectories {
  directoryOf(cwd: string): string
  list(signal?: AbortSignal): Promise<string[]>
  /** If the answer is `stale`, it may lack new logs and still list deleted ones. */
  logsIn(directory: string, signal?: AbortSignal): Promise<{ logs: Log[]; stale: boolean }>
  /** Reads a few headers to learn which workspaces the directory's logs belong to. */
  cwdsIn(directory: string): Promise<string[]>
  /** The folder in which the session's log is or will be. This method exists only if DSH keeps log files. */
  folderOf?(header: Header): string
  withSubagentEdits?(transcript: Transcript, maxBytes: number): Promise<Transcript>
  /** Undefined if DSH has stored nothing of the session. */
  logOf(header: Header): Log | undefined
  /** Undefined if the header cannot be read without reading the whole log. */
  headerOf(log: Log): Promise<Header | undefined>
}

/** How much of a large log to read. `ends` reads only its start and its end, which are enough for a pointer. */
export type ReadExtent = 'whole' | 'ends'

export interface LogSource {
  directories(): LogDirectories
  /** The sessions that are open in this process and have events that we have not stored yet. */
  unsaved(): Header[]
  /** True if the session is in the middle of a turn in this process. */
  isInTurn(id: string): boolean
  /** False if only a running DSH can read the log, and we are not inside one. */
  canRead(log: Log): boolean
  /** The only way to get a listed session's transcript. Returns undefined if the session no longer exists. */
  read(log: Log, extent: ReadExtent): Promise<Transcript | undefined>
}
