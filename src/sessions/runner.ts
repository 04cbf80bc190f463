/** A `Runner` does the slow tasks: reading logs and updating the index. The command line does them with no worker. */
import { readAndAdmit } from '../catalogue/admit.ts'
import type { Catalogue } from '../catalogue/catalogue.ts'
import type { Log } from '../catalogue/log-source.ts'
import type { Settings } from '../config.ts'
import type { Progress } from '../indexing/backfill.ts'
import { LARGE_BATCH_BYTES } from '../indexing/batch.ts'
import { HistoryIndexer, type OnProgress, type RefreshRequest } from '../indexing/history-indexer.ts'
import type { SessionRecord } from '../store/sessions.ts'

/** How much of the history a search could see. */
export interface Coverage extends Progress {
  /** True if the search stopped waiting for the index. The missing sessions may not even have been counted yet. */
  unfinished: boolean
}

export interface Runner {
  /** Reads as much of a log as a pointer needs. Undefined if the session is hidden. */
  readRecord(log: Log): Promise<SessionRecord | undefined>
  /** Updates the index for a search. */
  refresh(request: RefreshRequest, signal: AbortSignal | undefined): Promise<Coverage>
  /** Erases all hidden text from the store. Returns whether it is gone. */
  erase(): Promise<boolean>
}

export const directRunner = (catalogue: Catalogue, settings: Settings, onProgress: OnProgress): Runner => ({
  readRecord: async (log) => (await readAndAdmit(catalogue, log, 'ends'))?.record,
  async refresh(request) {
    const left = await new HistoryIndexer(catalogue, LARGE_BATCH_BYTES).refresh(request, settings, onProgress)
    return { ...left, unfinished: false }
  },
  erase: () => catalogue.tidy('wholly'),
})
