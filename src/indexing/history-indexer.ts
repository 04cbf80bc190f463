/** Keeps the index the same as the logs and notes. It adds what is new or changed, and removes what was deleted. */
import { readAndAdmit } from '../catalogue/admit.ts'
import { type Catalogue, isIndexed } from '../catalogue/catalogue.ts'
import { discoverWorkspaces } from '../catalogue/discovery.ts'
import type { Log } from '../catalogue/log-source.ts'
import type { Scope, Settings } from '../config.ts'
import { markOf, privateIds } from '../files/private-marks.ts'
import type { Workspace } from '../store/rows.ts'
import type { Clock } from '../text/time.ts'
import { Backfill, NOTHING_LEFT, type Progress } from './backfill.ts'
import { Batch, NotStored } from './batch.ts'
import { forgetChangedFiles, indexNotes } from './notes.ts'

export type OnProgress = (progress: Progress) => unknown

/** Describes a search that is about to run, so that the index can be updated for it. */
export interface RefreshRequest {
  here: Workspace
  /** The folder that the searching chat has moved to. */
  also: Workspace
  scope: Scope
  /** The ids of sessions whose logs need not be read. */
  skipped: string[]
  clock: Clock
}

export class HistoryIndexer {
  readonly #catalogue: Catalogue
  readonly #backfill: Backfill
  readonly #batchBytes: number
  readonly #catchUps = new Set<Promise<unknown>>()

  constructor(catalogue: Catalogue, batchBytes: number) {
    this.#catalogue = catalogue
    this.#backfill = new Backfill(catalogue, batchBytes)
    this.#batchBytes = batchBytes
  }

  /** Updates everything that a search will look at. The caller can pass a `catchUp` that uses another thread. */
  async refresh(
    { here, also, scope, skipped, clock }: RefreshRequest,
    settings: Settings,
    onProgress: OnProgress,
    catchUp = this.catchUp.bind(this),
  ): Promise<Progress> {
    const catalogue = this.#catalogue
    await discoverWorkspaces(catalogue)
    const workspaces = await catalogue.workspaces.inScope(here, scope)
    if (!workspaces.some(({ cwd }) => cwd === also.cwd)) workspaces.push(also)
    const notes = async (): Promise<void> => {
      const batch = new Batch(catalogue.store, this.#batchBytes)
      for (const workspace of workspaces) await indexNotes(catalogue, batch, workspace, settings, clock)
    }
    const [progress] = await Promise.all([catchUp(workspaces, skipped, onProgress), notes()])
    await catalogue.tidy()
    return progress
  }

  /** Indexes the workspaces for a search that is waiting. A running `sweep` pauses until this has finished. */
  catchUp(workspaces: readonly Workspace[], skipped: readonly string[], onProgress: OnProgress): Promise<Progress> {
    const work = this.behind(workspaces, skipped)
      .then((logs) => this.index(logs, onProgress))
      .finally(() => this.#catchUps.delete(work))
    this.#catchUps.add(work)
    return work
  }

  /** A sweep indexes every workspace, and finishes any erasing. It pauses whenever a search needs the indexer. */
  async sweep(onProgress?: OnProgress): Promise<Progress> {
    const { workspaces, store } = this.#catalogue
    // A workspace's path may be a link, which may lead to another folder by now.
    for (const { cwd } of await workspaces.all()) await workspaces.add(cwd)
    await forgetChangedFiles(store)
    await discoverWorkspaces(this.#catalogue)
    await this.#updateOldMarks()
    const progress = await this.index(await this.behind(await workspaces.all(), []), (left) => {
      onProgress?.(left)
      return Promise.allSettled(this.#catchUps)
    })
    await this.#catalogue.tidy('wholly')
    return progress
  }

  /** A private mark from before version 0.5.1 does not list the session's writes. Reading its log once adds them. */
  async #updateOldMarks(): Promise<void> {
    const catalogue = this.#catalogue
    const ids = privateIds().filter((id) => !markOf(id).writes)
    const { hidden = [] } = ids.length > 0 ? await catalogue.scan(await catalogue.workspaces.all()) : {}
    for (const { log } of hidden.filter((entry) => ids.includes(entry.log.id) && entry.log.file?.known))
      await readAndAdmit(catalogue, log, 'whole').catch(() => 'the session stays hidden all the same')
  }

  /** Gives the logs that have changed since they were indexed. It also erases deleted and hidden sessions. */
  async behind(workspaces: readonly Workspace[], skipped: readonly string[]): Promise<Log[]> {
    const { entries } = await this.#catalogue.scan(workspaces)
    await this.#catalogue.tidy()
    return entries.flatMap((entry) => (isIndexed(entry) || skipped.includes(entry.log.id) ? [] : entry.log))
  }

  /** Indexes the logs, and returns how many are still not indexed, as happens if the store cannot be written. */
  async index(logs: readonly Log[], afterTurn: OnProgress): Promise<Progress> {
    let progress = NOTHING_LEFT
    try {
      for await (progress of this.#backfill.index(logs)) await afterTurn(progress)
    } catch (error) {
      if (!(error instanceof NotStored)) throw error
    }
    await this.#catalogue.tidy()
    return progress
  }
}
