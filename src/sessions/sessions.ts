/**
 * The pointer, the commands and the command line use this object to list, find, read, search and hide sessions. They
 * cannot reach the store or the privacy gate directly.
 */
import { existsSync } from 'node:fs'
import { quotable, readAndAdmit } from '../catalogue/admit.ts'
import { Catalogue, type CatalogueOptions } from '../catalogue/catalogue.ts'
import { discoverWorkspaces } from '../catalogue/discovery.ts'
import { type HandoffGate, handoffGateOf } from '../catalogue/handoff-gate.ts'
import type { LogSource } from '../catalogue/log-source.ts'
import type { Workspaces } from '../catalogue/workspaces.ts'
import type { Scope, Settings } from '../config.ts'
import type { Faults } from '../faults.ts'
import { storePath } from '../files/home.ts'
import { markPrivate, marksChangedAt, privateIds, unmarkPrivate } from '../files/private-marks.ts'
import type { Progress } from '../indexing/backfill.ts'
import { LARGE_BATCH_BYTES } from '../indexing/batch.ts'
import { HistoryIndexer, type OnProgress } from '../indexing/history-indexer.ts'
import type { LiveIndexer } from '../indexing/live-indexer.ts'
import { countDocuments, fileDocuments } from '../store/documents.ts'
import { forgetDocuments } from '../store/erasing.ts'
import { isSound } from '../store/schema.ts'
import { saveJson, storedJson, storedLineage } from '../store/sessions.ts'
import type { Work } from '../work/account.ts'
import type { Digest } from '../work/digest.ts'
import type { Focus } from '../work/quotation.ts'
import type { Header, Transcript } from '../work/transcript.ts'
import type { Asker, Optional } from './asker.ts'
import { Background, type RunningHost } from './background.ts'
import { Digests } from './digests.ts'
import { focusOf } from './focus.ts'
import { findHideable, type Hideable, hideableOf } from './hiding.ts'
import { History } from './history.ts'
import { findByPrompt, type PromptFindings } from './named-by-prompt.ts'
import { Recall } from './recall.ts'
import { directRunner, type Runner } from './runner.ts'
import { type Running, runningOf } from './running.ts'
import { type Histories, historiesOf } from './scopes.ts'

interface SessionsOptions extends CatalogueOptions {
  settings: Settings
  /** Set when we run inside DSH. Otherwise slow steps run at once on this thread, and report to `onProgress`. */
  host?: RunningHost
  onProgress?: OnProgress
}

/** `reports` say why a chat got its pointer. `outcomes` say how each `--write` (the agent writes a note) ended. */
type ChatRecordKind = 'reports' | 'outcomes'

export class Sessions {
  readonly workspaces: Workspaces
  readonly faults: Faults
  /** Saves the sessions that are open in this DSH. Undefined outside DSH. */
  readonly live: LiveIndexer | undefined
  readonly search: Recall['search']
  readonly readPage: Recall['read']
  readonly chatsAround: Recall['chatsAround']
  readonly #catalogue: Catalogue
  readonly #runner: Runner
  readonly #digests: Digests
  readonly #onProgress: OnProgress

  static open(source: LogSource, faults: Faults, options: SessionsOptions): Sessions {
    return new Sessions(Catalogue.open(source, faults, options), options)
  }

  constructor(catalogue: Catalogue, { settings, profile, host, onProgress = () => {} }: SessionsOptions) {
    this.#catalogue = catalogue
    const background = host && new Background(catalogue, settings, profile, host)
    this.#runner = background ?? directRunner(catalogue, settings, onProgress)
    this.#digests = new Digests(catalogue, this.#runner)
    this.#onProgress = onProgress
    this.workspaces = catalogue.workspaces
    this.faults = catalogue.faults
    this.live = background?.live
    const recall = new Recall(catalogue, settings.scope, this.#runner)
    this.search = recall.search.bind(recall)
    this.readPage = recall.read.bind(recall)
    this.chatsAround = recall.chatsAround.bind(recall)
  }

  /** The sessions of the asker's workspace. If it has none, those of the nearest workspaces that `scope` allows. */
  list(asker: Asker, scope: Scope, optional: Optional): Promise<Histories> {
    return historiesOf({ catalogue: this.#catalogue, digests: this.#digests, asker }, scope, optional)
  }

  #history(asker: Asker): Promise<History> {
    return History.of({ catalogue: this.#catalogue, digests: this.#digests, asker }, 'workspace')
  }

  /** The sessions whose id starts with `typed`, in any workspace that is not excluded. */
  async find(asker: Asker, typed: string): Promise<Digest[]> {
    const known = await (await this.#history(asker)).find(typed)
    if (known.length > 0) return known
    // Just after installing, most workspaces are not known yet.
    await discoverWorkspaces(this.#catalogue, asker.signal)
    return (await this.#history(asker)).find(typed)
  }

  /** The sessions in `history` that a first prompt names, or may be about. */
  findByPrompt(history: History, prompt: string, optional: Optional): Promise<PromptFindings> {
    return findByPrompt(this.#catalogue, history, prompt, optional)
  }

  /** The turns of `work`, and of the other sessions in `history`, that match a first prompt. */
  focusOf(history: History, work: Work, prompt: string, signal: AbortSignal): Promise<Focus | undefined> {
    return focusOf(this.#catalogue, history, work, prompt, signal)
  }

  /** Builds the `Work` of `latest` and the earlier chats that it continues. */
  async workOf(asker: Asker, latest: Digest): Promise<Work> {
    return (await this.#history(asker)).workOf(latest)
  }

  /** The `Work` that a chat's pointer named. Undefined if the chat got no pointer, or that session is gone or hidden. */
  async workPointedTo(asker: Asker, { pointedTo }: Transcript): Promise<Work | undefined> {
    const history = pointedTo && (await this.#history(asker))
    const [named, another] = (await history?.find(pointedTo!.shortId)) ?? []
    return named && !another ? history!.workOf(named) : undefined
  }

  /** The whole transcript of a stored session. Undefined if this process cannot read it, or if it is hidden. */
  async transcriptOf(header: Header): Promise<Transcript | undefined> {
    const { source } = this.#catalogue
    const log = source.directories().logOf(header)
    return log && source.canRead(log) ? (await readAndAdmit(this.#catalogue, log, 'whole'))?.transcript : undefined
  }

  /** Prepares an open chat's transcript for a stash or a handoff. Adds its subagents' edits, and removes hidden text. */
  quotable(transcript: Transcript, subagentBytes?: number): Promise<Transcript> {
    return quotable(this.#catalogue, transcript, subagentBytes)
  }

  runningOf(work: Work, now: number): Running {
    return runningOf(this.#catalogue, work, now)
  }

  /** Where the session's log is or will be. Undefined if this host keeps no log files. */
  logFolderOf(header: Header): string | undefined {
    return this.#catalogue.source.directories().folderOf?.(header)
  }

  handoffGate(): HandoffGate {
    return handoffGateOf(this.#catalogue)
  }

  hideableOf(transcript: Transcript): Promise<Hideable> {
    return hideableOf(this.#catalogue, transcript)
  }

  /** Finds a session to hide by the start of its id. */
  findHideable(typed: string): Promise<Hideable[]> {
    return findHideable(this.#catalogue, typed)
  }

  /** Hides a session at once, and then erases its text from the store. Returns true if all of the text is gone. */
  async hide({ id, mark }: Hideable): Promise<boolean> {
    const { store } = this.#catalogue
    await markPrivate(id, mark)
    // Any handoff may quote the hidden session, so we remove all handoffs from the index until the next search.
    const handoffs = store.read(fileDocuments)?.filter(({ kind }) => kind === 'handoff') ?? []
    await forgetDocuments(
      store,
      handoffs.map(({ key }) => key),
    )
    return (await this.#runner.erase()) && (store.onDisk || !existsSync(storePath()))
  }

  async unhide(id: string): Promise<void> {
    await unmarkPrivate(id)
    await this.tidy()
  }

  /** A value that changes whenever the set of hidden sessions may have changed, even if it has changed back since. */
  hiddenKey(): string {
    return [marksChangedAt(), ...privateIds().sort(), ...this.workspaces.exclude].join('\n')
  }

  /** True if we may show an old text again that quotes the sessions in `ids`. `ids` is undefined if they are unknown. */
  async mayRepeat(ids: readonly string[] | undefined): Promise<boolean> {
    const gate = await this.#catalogue.gate()
    const hidesNothing = privateIds().length === 0 && !gate.hasExclude
    return hidesNothing || this.#catalogue.store.snapshot((sql) => gate.mayRepeat(sql, ids)) === true
  }

  chatRecord<T>(kind: ChatRecordKind, id: string): T | undefined {
    return this.#catalogue.store.read((sql) => storedJson<T>(sql, kind, id))
  }

  /** Stores nothing for a chat that is hidden. */
  async updateChatRecord<T>(kind: ChatRecordKind, { id, cwd }: Header, change: (stored?: T) => T): Promise<void> {
    if (!cwd || !(await this.workspaces.get(cwd))) return
    const gate = await this.#catalogue.gate()
    await this.#catalogue.store.write((sql) => {
      if (gate.mayServe({ id, lineage: storedLineage(sql, id) }))
        saveJson(sql, kind, id, change(storedJson(sql, kind, id)))
    })
  }

  /** Deletes the stored text of sessions that are deleted or hidden. With `wholly`, it returns whether every byte is gone. */
  tidy(how?: 'wholly'): Promise<boolean> {
    return how ? this.#runner.erase() : this.#catalogue.tidy()
  }

  /** Indexes every workspace on this thread. */
  indexEverything(): Promise<Progress> {
    return this.repeatIfStoreReplaced(() =>
      new HistoryIndexer(this.#catalogue, LARGE_BATCH_BYTES).sweep(this.#onProgress),
    )
  }

  repeatIfStoreReplaced<T>(work: () => Promise<T>): Promise<T> {
    return this.#catalogue.store.repeatIfReplaced(work)
  }

  isStoreDamaged(): boolean {
    return this.#catalogue.store.read(isSound) === false
  }

  countIndexed(cwds: readonly string[]): number {
    return this.#catalogue.store.read((sql) => countDocuments(sql, cwds, 'session')) ?? 0
  }

  close(): void {
    this.#catalogue.store.close()
  }
}
