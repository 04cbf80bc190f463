/** What the catalogue needs to know of logs, free of any DSH version. */
import type { Header, Transcript } from '../work/transcript.ts'

/** Some file systems round a modification time down by this much. */
export const MTIME_GRAIN_MS = 2000

export interface Log {
  id: string
  /** Changes whenever the log does. Null if there is no telling, so that the log must be read. */
  revision: string | null
  /** Nothing in the log is later than this. A host that keeps no files tells only when the log was made. */
  modifiedAt?: number
  createdAt?: number | undefined
  /** A format that only the host can read is not `known`. */
  file?: { path: string; size: number; known: boolean }
}

/** A log directory holds every log of one spelling of a workspace's path, and may hold others' too. */
export interface LogDirectories {
  directoryOf(cwd: string): string
  list(signal?: AbortSignal): Promise<string[]>
  /** A `stale` answer may lack new logs and hold deleted ones. */
  logsIn(directory: string, signal?: AbortSignal): Promise<{ logs: Log[]; stale: boolean }>
  /** The workspaces whose logs a directory holds, going by headers alone. */
  cwdsIn(directory: string): Promise<string[]>
  /** Where its log is or will be, if logs are files. */
  folderOf?(header: Header): string
  withSubagentEdits?(transcript: Transcript, maxBytes: number): Promise<Transcript>
  /** Undefined if the host has stored nothing of the session. */
  logOf(header: Header): Log | undefined
  /** Undefined if it cannot be had without reading the whole log. */
  headerOf(log: Log): Promise<Header | undefined>
}

/** How much of a large log to read. Its two ends are enough for a pointer. */
export type ReadExtent = 'whole' | 'ends'

export interface LogSource {
  directories(): LogDirectories
  /** The sessions of this process that have more than we have stored. */
  unsaved(): Header[]
  /** True if the session is in the middle of a turn in this process. */
  isInTurn(id: string): boolean
  /** False for a log that only a running host can read, if there is no host. */
  canRead(log: Log): boolean
  /** Every transcript of a listed session comes from here. Undefined if the session no longer exists. */
  read(log: Log, extent: ReadExtent): Promise<Transcript | undefined>
}
