/** Indexes logs that the index is behind on: newest first, and a large one a stretch at a time. */
import { dirname } from 'node:path'
import type { Catalogue } from '../catalogue/catalogue.ts'
import type { Log } from '../catalogue/log-source.ts'
import { withoutPrivatePast } from '../catalogue/privacy.ts'
import { MIB } from '../files/read.ts'
import { readStretch } from '../logs/read.ts'
import type { Progress } from '../search/recall.ts'
import { isIndexedAt, saveJson, saveSession } from '../store/sessions.ts'
import { digestOf } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import { emptyTranscript, type Transcript } from '../work/transcript.ts'
import { Batch } from './batch.ts'
import { loadCheckpoint, storableCheckpoint } from './checkpoints.ts'
import type { Bodies, ResumePoint } from './documents.ts'
import { putSession, resumePointOf } from './sessions.ts'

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

interface Stretch {
  transcript: Transcript
  /** Where to go on, unless the log is read to its end. */
  offset?: number | undefined
  resume?: Bodies<ResumePoint> | undefined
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
    if (log.file && catalogue.store.read((sql) => isIndexedAt(sql, dirname(dirname(log.file!.path)), id, revision)))
      return 'done'

    let stretch: Stretch | undefined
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

  async #read(log: Log): Promise<Stretch | undefined> {
    const { id, file } = log
    const { readThroughHost, stretchBytes = STRETCH_BYTES } = this.#options
    const unserved = await this.#catalogue.headerIfUnserved(log)
    if (unserved) return { transcript: emptyTranscript(unserved) }
    if (!file?.known) {
      const transcript = await readThroughHost!(id)
      return transcript && { transcript: withoutPrivatePast(transcript) }
    }
    const checkpoint = file.size > stretchBytes ? await loadCheckpoint(this.#catalogue.store, id, file) : undefined
    const stretch = await readStretch(file.path, id, stretchBytes, checkpoint)
    if (withoutPrivatePast(stretch.transcript) === stretch.transcript) return { ...stretch, resume: checkpoint?.resume }
    // A checkpoint would hold what is left out.
    return { transcript: withoutPrivatePast((await readStretch(file.path, id, Infinity)).transcript) }
  }

  async #store(log: Log, { transcript, offset, resume }: Stretch, batch: Batch): Promise<LogOutcome> {
    const catalogue = this.#catalogue
    const digest = digestOf(transcript)
    const record = await catalogue.recordOf({ header: transcript.header, digest }, log)
    if (!record || !digest) {
      if (record) await batch.add((sql) => saveSession(sql, record))
      return 'done'
    }
    const from = resume ?? resumePointOf(catalogue.store, transcript)
    const next = await putSession(batch, { record, digest, transcript, log }, from, offset === undefined)
    if (offset === undefined) return 'done'
    const checkpoint = storableCheckpoint(log.file!.path, { transcript, offset, resume: next }, digest)
    await batch.add((sql) => saveJson(sql, 'checkpoints', log.id, checkpoint))
    return 'more'
  }
}
