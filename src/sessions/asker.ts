import type { Scope } from '../config.ts'
import type { Workspace } from '../store/rows.ts'
import type { Clock } from '../text/time.ts'
import type { Transcript } from '../work/transcript.ts'

/** Who is asking about sessions: a chat, or a run of the command line. */
export interface Asker {
  here: Workspace
  /** The folder that the chat has moved to, if any. The chat's notes are now saved there. */
  also?: Workspace
  /** Extra workspaces whose sessions may be read, because the asking chat's pointer describes a chat there. */
  pointedCwds?: string[] | undefined
  /** The asking chat's id. That chat is never listed. A search finds only the text that compaction removed from it. */
  self?: string
  /** The transcript of the asking chat. */
  transcript?: Transcript
  /** The ids of the archived sessions. */
  archived: ReadonlySet<string>
  /** Replaces the `scope` setting in a search. Only a person may ask for that, never the model. */
  scope?: Scope | undefined
  clock: Clock
  signal?: AbortSignal | undefined
}

/** Runs a step that is not essential. It gives undefined if the step fails or takes too long. */
export type Optional = <T>(subject: string, work: (signal: AbortSignal) => Promise<T>) => Promise<T | undefined>
