/** Sessions as the host shows them. What not every DSH version has is optional, and is looked for at each use. */
import type { Header } from '../sessions/transcript.ts'

export interface SessionHeader extends Header {
  version?: number
  parentSession?: string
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
  data?: unknown
}
