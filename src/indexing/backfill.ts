/** Indexes logs that the index is behind on: newest first, and a large one a stretch at a time. */
import { dirname } from 'node:path'
import type { Catalogue } from '../catalogue/catalogue.ts'
import type { Log } from '../catalogue/log-source.ts'
import { hiddenSince, readMarks } from '../catalogue/privacy.ts'
import { MIB } from '../files/read.ts'
import { readStretch } from '../logs/read.ts'
import type { Progress } from '../search/recall.ts'
import type { Extent } from '../store/rows.ts'
import { isIndexedAt, saveJson } from '../store/sessions.ts'
import type { Sql } from '../store/sql.ts'
import { shortId } from '../work/ids.ts'
import { emptyTranscript, type Entry, type Transcript } from '../work/transcript.ts'
import { Batch } from './batch.ts'
import { type Checkpoint, loadCheckpoint, storable } from './checkpoints.ts'
import { putSession } from './sessions.ts'

/** Of compressed log. About a third of a second's work, which is the most that an exit can lose. */
const STRETCH_BYTES = 2 * MIB
/** Callers take turns of this length, so that a search is never stuck behind another's backlog. */
const TURN_MS = 100
/** How long an unreadable log that has not changed is left alone. */
const RETRY_MS = 300_000

/** Undefined if the host has no such session. */
export type HostReader = (id: string) => Promise<Transcript | undefined>

export interface BackfillOptions {
  batchBytes: number
  /** Without it, logs that are not files of a known format stay missing. */
  readThroughHost?: HostReader | undefined
  stretchBytes?: number
}

interface Read {
  transcript: Transcript
  /** Where to go on, unless the log is read to its end. */
  offset?: number | undefined
  /** Where it began, unless that was the log's start. */
  checkpoint?: Checkpoint | undefined
  indexed?: ReadonlySet<Entry>
}

type LogOutcome = 'done' | 'more' | 'unreadable'

export class Backfill {
  readonly #catalogue: Catalogue
  readonly #options: BackfillOptions
  readonly #unreadable = new Map<string, { revision: string | null; retryAt: number }>()
  #turns: Promise<unknown> = Promise.resolve()

  constructor(catalogue: Catalogue, options: BackfillOptions) {
    this.#catalogue = catalogue
    this.#options = options
  }

  /** Yields what is left: at once, and then after each turn's work is stored. */
  async *index(logs: readonly Log[]): AsyncGenerator<Progress> {
    const dateOf = ({ modifiedAt, createdAt }: Log): number => modifiedAt ?? createdAt ?? 0
    const queue = logs
      .filter((log) => log.file?.known || this.#options.readThroughHost)
      .sort((a, b) => dateOf(a) - dateOf(b))
    const progress = { missing: logs.length, unreadable: 0 }
    yield { ...progress }
    while (queue.length > 0) {
      const turn = this.#turns.then(() => this.#takeTurn(queue))
      this.#turns = turn.catch(() => 'its caller hears of it')
      for (const outcome of await turn) {
        if (outcome !== 'more') progress.missing--
        if (outcome === 'unreadable') progress.unreadable++
      }
      yield { ...progress }
    }
  }

  async #takeTurn(queue: Log[]): Promise<LogOutcome[]> {
    const batch = new Batch(this.#catalogue.store, this.#options.batchBytes)
    const outcomes: LogOutcome[] = []
    const deadline = performance.now() + TURN_MS
    while (queue.length > 0 && performance.now() < deadline) {
      const log = queue.pop()!
      const outcome = await this.#indexLog(log, batch)
      outcomes.push(outcome)
      if (outcome !== 'more') continue
      // Its next stretch needs this one's checkpoint stored, and smaller logs need not wait for it.
      queue.unshift(log)
      break
    }
    await batch.flush()
    return outcomes
  }

  async #indexLog(log: Log, batch: Batch): Promise<LogOutcome> {
    const catalogue = this.#catalogue
    const { id, revision } = log
    const failure = this.#unreadable.get(id)
    if (failure?.revision === revision && performance.now() < failure.retryAt) return 'unreadable'
    // Another caller, or another process, may have done it since the scan.
    const isIndexed =
      log.file && catalogue.store.read((sql) => isIndexedAt(sql, dirname(dirname(log.file!.path)), id, revision))
    if (isIndexed && (await catalogue.storedDigest(id))) return 'done'

    let stretch: Read | undefined
    try {
      stretch = await this.#read(log)
    } catch (error) {
      catalogue.faults.note(`session ${shortId(id)}`, error)
      this.#unreadable.set(id, { revision, retryAt: performance.now() + RETRY_MS })
      return 'unreadable'
    }
    if (stretch) return this.#store(log, stretch, batch)
    catalogue.noteDeleted(id)
    return 'done'
  }

  async #read(log: Log): Promise<Read | undefined> {
    const { id, file } = log
    const { store, workspaces } = this.#catalogue
    const { readThroughHost, stretchBytes = STRETCH_BYTES } = this.#options
    const unserved = await this.#catalogue.headerIfUnserved(log)
    if (unserved) return { transcript: emptyTranscript(unserved) }
    if (!file?.known) return readThroughHost!(id).then((transcript) => transcript && { transcript })

    const whole = (): Promise<Read> => readStretch(file.path, id, Infinity)
    // None of it may be stored until it is known not to move into an excluded folder.
    if (file.size <= stretchBytes || workspaces.exclude.length > 0) return whole()
    const checkpoint = loadCheckpoint(store, log)
    const indexed = new Set(checkpoint?.transcript.entries)
    const stretch = await readStretch(file.path, id, stretchBytes, checkpoint)
    const { rewound, header, rootAt } = stretch.transcript
    // Either takes away what an earlier stretch holds.
    if (rewound || hiddenSince({ ...header, rootAt }, readMarks()) !== null) return whole()
    return { ...stretch, checkpoint, indexed }
  }

  async #store(
    log: Log,
    { transcript, offset, checkpoint, indexed = new Set() }: Read,
    batch: Batch,
  ): Promise<LogOutcome> {
    const catalogue = this.#catalogue
    const isUnfinished = offset !== undefined && transcript.outsiders !== 'started'
    const admitted = await catalogue.admit(transcript, log, { isUnfinished, maxBytes: isUnfinished ? 0 : Infinity })
    if (!admitted) return 'done'
    const { id, revision } = log
    const kept = isUnfinished && storable(transcript, admitted.record.digest?.title ?? '')
    const saveCheckpoint = (sql: Sql, extent: Extent): void => {
      sql.run('UPDATE sessions SET indexed = 0 WHERE id = ?', id)
      saveJson(sql, 'checkpoints', id, { transcript: kept, offset, revision, extent })
    }
    const stretch = { from: checkpoint?.extent, indexed, saveCheckpoint: kept ? saveCheckpoint : undefined }
    await putSession(batch, await catalogue.gate(), admitted, log, stretch)
    return kept && admitted.record.digest ? 'more' : 'done'
  }
}
