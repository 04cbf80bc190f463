/** DSH's types for sessions. A member that some version of DSH lacks is optional, and we check for it at each use. */
import type { Header } from '../work/transcript.ts'

export interface SessionHeader extends Header {
  version?: number
  isSeeded?: boolean
  seedLength?: number
  delegationDepth?: number
}

export interface Session {
  header: SessionHeader
  events?: readonly unknown[]
  snapshotEvents?(): readonly unknown[]
}

export interface SessionEvent {
  type: string
  seq?: number
  data?: unknown
}

export interface SessionPersistence {
  locate?(header: SessionHeader): { path?: unknown } | undefined
  readFrom?(id: string, seq: number, signal: AbortSignal): Promise<unknown>
  list?(): Promise<unknown>
}

export interface SessionQuery {
  observeSession?(id: string, options: object): Promise<Partial<Disposable>>
}

/** Gives the host's current services for logs. They can be replaced while DSH runs. */
export type LogServices = () => { persistence: SessionPersistence | undefined; query: SessionQuery | undefined }
