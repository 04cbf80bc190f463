/** Updates all that a search will look at: the sessions and the notes of the workspaces in its scope. */
import type { Catalogue } from '../catalogue/catalogue.ts'
import { discoverWorkspaces } from '../catalogue/discovery.ts'
import type { Progress, RefreshRequest } from '../search/recall.ts'
import type { Workspace } from '../store/rows.ts'
import type { HistoryIndexer, OnProgress } from './history-indexer.ts'
import type { NoteIndexer } from './notes.ts'

/** Another workspace found complete is not looked at again for this long. The asker's own always is. */
const COMPLETE_FOR_MS = 30_000

export class Refresher {
  readonly #catalogue: Catalogue
  readonly #notes: NoteIndexer
  readonly #catchUp: HistoryIndexer['catchUp']
  readonly #completeAt = new Map<string, number>()

  constructor(catalogue: Catalogue, notes: NoteIndexer, catchUp: HistoryIndexer['catchUp']) {
    this.#catalogue = catalogue
    this.#notes = notes
    this.#catchUp = catchUp
  }

  /** It runs to its end, whether or not the search waits for that. */
  async refresh({ here, also, scope, skipped, clock }: RefreshRequest, onProgress: OnProgress): Promise<Progress> {
    await this.#catalogue.workspaces.forgetExcluded()
    await discoverWorkspaces(this.#catalogue)
    const now = performance.now()
    const isDue = ({ cwd, real }: Workspace): boolean =>
      real === here.real || now > (this.#completeAt.get(cwd) ?? -Infinity) + COMPLETE_FOR_MS
    const workspaces = (await this.#catalogue.workspaces.inScope(here, scope)).filter(isDue)
    if (!workspaces.some(({ cwd }) => cwd === also.cwd)) workspaces.push(also)
    const notes = async (): Promise<void> => {
      for (const workspace of workspaces) await this.#notes.sync(workspace, clock)
    }
    const [progress] = await Promise.all([this.#catchUp(workspaces, skipped, onProgress), notes()])
    if (progress.missing + progress.unreadable === 0) for (const { cwd } of workspaces) this.#completeAt.set(cwd, now)
    return progress
  }
}
