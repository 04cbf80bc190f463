/** Updates all that a search will look at: the sessions and the notes of the workspaces in its scope. */
import type { Catalogue } from '../catalogue/catalogue.ts'
import { discoverWorkspaces } from '../catalogue/discovery.ts'
import type { Progress, RefreshRequest } from '../search/recall.ts'
import { continueErasing } from '../store/erasing.ts'
import type { HistoryIndexer, OnProgress } from './history-indexer.ts'
import type { NoteIndexer } from './notes.ts'

export class Refresher {
  readonly #catalogue: Catalogue
  readonly #notes: NoteIndexer
  readonly #catchUp: HistoryIndexer['catchUp']

  constructor(catalogue: Catalogue, notes: NoteIndexer, catchUp: HistoryIndexer['catchUp']) {
    this.#catalogue = catalogue
    this.#notes = notes
    this.#catchUp = catchUp
  }

  /** It runs to its end, whether or not the search waits for that. */
  async refresh({ here, also, scope, skipped, clock }: RefreshRequest, onProgress: OnProgress): Promise<Progress> {
    await discoverWorkspaces(this.#catalogue)
    const workspaces = await this.#catalogue.workspaces.inScope(here, scope)
    if (!workspaces.some(({ cwd }) => cwd === also.cwd)) workspaces.push(also)
    const notes = async (): Promise<void> => {
      for (const workspace of workspaces) await this.#notes.sync(workspace, clock)
    }
    const [progress] = await Promise.all([this.#catchUp(workspaces, skipped, onProgress), notes()])
    await continueErasing(this.#catalogue.store)
    return progress
  }
}
