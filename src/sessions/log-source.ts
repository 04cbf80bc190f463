/** What history needs from the host, free of any DSH version. */
import type { Header, Transcript } from './transcript.ts'

export interface Log {
  id: string
  /** Changes whenever the log does. Null if there is no telling, so that the log must be read. */
  revision: string | null
  /** Nothing in the log is later than this. */
  modifiedAt: number
  /** On a host that keeps files: where it lies, and its size. */
  file?: string
  size?: number
}

export type LogRef = Pick<Log, 'id' | 'file' | 'size'>

/** A log under this size is read in a few milliseconds. */
export const SMALL_LOG_BYTES = 32 * 1024

/** A directory holds every log of one spelling of a folder, and may hold others' too. */
export interface LogDirectories {
  directoryOf(cwd: string): string
  directories(signal: AbortSignal): Promise<string[]>
  /** A `stale` answer may lack new logs and hold deleted ones. */
  logsOn(directory: string, signal: AbortSignal): Promise<{ logs: Log[]; stale: boolean }>
  /** The folders whose logs a directory holds, going by headers alone. */
  cwdsOn(directory: string, signal: AbortSignal): Promise<string[]>
  /** Undefined if the host has stored nothing of the session. */
  logOf(header: Header): Log | undefined
}

export interface LogSource {
  directories(): LogDirectories
  /** Undefined if the host has no such session. `inBulk` says that many reads follow. */
  read(log: LogRef, signal: AbortSignal, inBulk?: boolean): Promise<Transcript | undefined>
  /** Only the header. Undefined if the host cannot give that cheaply. */
  peek(log: LogRef, signal: AbortSignal): Promise<Header | undefined>
  /** Sessions of this process that are ahead of what we have stored. */
  unsaved(): Header[]
  archived(): ReadonlySet<string>
}
