/**
 * Where the indexing of a large log has got to. A short headless run ends before such a log is read, so whichever
 * process comes next goes on from there. It holds only while the log is unchanged, and all its text is redacted.
 */
import type { Log } from '../catalogue/log-source.ts'
import type { LogPosition } from '../logs/read.ts'
import type { Extent } from '../store/rows.ts'
import { storedJson } from '../store/sessions.ts'
import type { Store } from '../store/store.ts'
import { essentialsOf } from '../work/essentials.ts'
import { publishable } from '../work/publishable.ts'
import type { Transcript } from '../work/transcript.ts'
import { MAX_MESSAGE_CHARS } from './parts.ts'

export interface Checkpoint extends LogPosition {
  revision: string | null
  extent: Extent
}

/** `title` is the digest's, which is known to hold no part of a secret. */
export function storable(transcript: Transcript, title: string): Transcript {
  const { openCalls, jobs, promptedGoal, modelsObjective } = transcript
  const redacted = JSON.stringify({ openCalls, jobs, promptedGoal, modelsObjective }, (_key, value: unknown) =>
    typeof value === 'string' ? publishable(value, MAX_MESSAGE_CHARS) : value,
  )
  return {
    ...transcript,
    ...(JSON.parse(redacted) as Partial<Transcript>),
    title: transcript.title && title,
    entries: essentialsOf(transcript.entries),
    pointer: undefined,
  }
}

export function loadCheckpoint(store: Store, { id, revision }: Log): Checkpoint | undefined {
  const stored = store.read((sql) => storedJson<Checkpoint>(sql, 'checkpoints', id))
  return stored?.revision === revision ? stored : undefined
}
