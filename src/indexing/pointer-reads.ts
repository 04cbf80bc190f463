/** Reads as much of a log as a pointer needs. */
import type { Catalogue } from '../catalogue/catalogue.ts'
import type { Log } from '../catalogue/log-source.ts'
import { MIB } from '../files/read.ts'
import { readEnds, readStretch } from '../logs/read.ts'
import type { SessionRecord } from '../store/sessions.ts'
import type { Transcript } from '../work/transcript.ts'

/** Of its subagents' logs. Indexing reads the rest. */
const SUBAGENT_BYTES = MIB

export const recordOf = async (catalogue: Catalogue, read: Transcript, log: Log): Promise<SessionRecord | undefined> =>
  (await catalogue.admit(read, log, { maxBytes: SUBAGENT_BYTES }))?.record

/** With `exclude` set it is read whole, since it may have moved into an excluded folder anywhere. */
export async function readRecord(catalogue: Catalogue, log: Log): Promise<SessionRecord | undefined> {
  const { path } = log.file!
  const isWhole = catalogue.workspaces.exclude.length > 0
  const read = isWhole ? (await readStretch(path, log.id, Infinity)).transcript : await readEnds(path, log.id)
  return recordOf(catalogue, read, log)
}
