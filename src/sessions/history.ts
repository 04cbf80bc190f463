/** A listing of the sessions in some workspaces. A log is read only when a caller needs its contents. */
import { type Catalogue, type CatalogueEntry, isCurrent, type Scan } from '../catalogue/catalogue.ts'
import { MTIME_GRAIN_MS } from '../catalogue/log-source.ts'
import type { Scope } from '../config.ts'
import { closedAt } from '../files/closed-marks.ts'
import { isSmall } from '../logs/read.ts'
import type { Workspace, Write } from '../store/rows.ts'
import { idWithShortId, isDone, storedWrites } from '../store/sessions.ts'
import { MINUTE } from '../text/time.ts'
import { type Work, workOf } from '../work/account.ts'
import { chainOf, readChainOf } from '../work/chain.ts'
import { type Digest, REPEATED_RUNS } from '../work/digest.ts'
import { idsNamedBy, shortId } from '../work/ids.ts'
import { isSideQuestion } from '../work/side-questions.ts'
import type { Asker, Optional } from './asker.ts'
import type { Digests } from './digests.ts'

/** A prompt whose time is further in the future than this was written with a wrong clock. */
const CLOCK_SKEW_MS = 5 * MINUTE
/** If DSH gives no modification times, any log could be the latest. We then read this many likely ones first. */
const UNDATED_READS = 4

const MAX_FOUND_BY_ID = 10
/** To learn who wrote a file, we read at most this many logs that are not in the store yet. */
const MAX_WRITERS_READ = 20

export interface Lookup {
  catalogue: Catalogue
  digests: Digests
  asker: Asker
}

interface Candidate {
  entry: CatalogueEntry
  /** The time of the session's last prompt. Until the log is read, this is only an upper bound for that time. */
  activity: number
  createdAt: number
}

/** Latest first. A fork with no new prompt has the same time as its parent, and then the older parent comes first. */
const byActivity = (a: Candidate, b: Candidate): number => b.activity - a.activity || a.createdAt - b.createdAt

function unreadAmong(entries: readonly CatalogueEntry[]): Candidate[] {
  const lastKnown = ({ row, log }: CatalogueEntry): number => row?.promptAt ?? log.createdAt ?? 0
  const undated = entries.filter(({ log }) => log.modifiedAt === undefined).sort((a, b) => lastKnown(b) - lastKnown(a))
  const likeliest = undated.slice(0, UNDATED_READS)
  const boundOf = (entry: CatalogueEntry): number =>
    entry.log.modifiedAt ?? (likeliest.includes(entry) ? Number.MAX_VALUE : lastKnown(entry))
  return entries
    .flatMap((entry) => (isCurrent(entry) ? [] : { entry, activity: boundOf(entry), createdAt: 0 }))
    .sort(byActivity)
}

export class History {
  readonly workspaces: readonly Workspace[]
  readonly cwds: readonly string[]
  /** Every session in `workspaces`, except the chat that is asking. Archived sessions are included. */
  readonly entries: readonly CatalogueEntry[]
  readonly hidden: Scan['hidden']
  readonly #lookup: Lookup
  /** The sessions whose stored digest is current, latest first. */
  readonly #known: Candidate[]
  /** The sessions whose log must be read, latest first. */
  readonly #unread: Candidate[]
  /** The digests that have been read. A `History` made by `narrowedTo` shares this map with the original. */
  readonly #digests: Map<CatalogueEntry, Digest | undefined>
  #byId: Map<string, CatalogueEntry> | undefined
  #everywhere: Promise<History> | undefined

  static async of(lookup: Lookup, scope: Scope): Promise<History> {
    const { catalogue, asker } = lookup
    const workspaces = await catalogue.workspaces.inScope(asker.here, scope)
    return new History(lookup, workspaces, await catalogue.scan(workspaces, asker.signal), new Map())
  }

  private constructor(
    lookup: Lookup,
    workspaces: readonly Workspace[],
    { entries, hidden }: Scan,
    digests: Map<CatalogueEntry, Digest | undefined>,
  ) {
    this.cwds = workspaces.map(({ cwd }) => cwd)
    const directories = new Set(this.cwds.map((cwd) => lookup.catalogue.source.directories().directoryOf(cwd)))
    const cwds = new Set<unknown>(this.cwds)
    this.#lookup = lookup
    this.#digests = digests
    this.workspaces = workspaces
    this.hidden = hidden.filter(({ directory }) => directories.has(directory))
    this.entries = entries.filter(
      ({ log, directory, row }) =>
        log.id !== lookup.asker.self && (row ? cwds.has(row.cwd) : directories.has(directory)),
    )
    this.#unread = unreadAmong(this.entries)
    this.#known = this.entries
      .filter((entry) => isCurrent(entry) && entry.row!.promptAt !== null)
      .map((entry) => this.#candidate(entry, { promptAt: entry.row!.promptAt!, createdAt: entry.row!.createdAt }))
      .sort(byActivity)
  }

  narrowedTo(workspaces: readonly Workspace[]): History {
    return new History(this.#lookup, workspaces, { entries: [...this.entries], hidden: this.hidden }, this.#digests)
  }

  /** The sessions of these folders. Lists the logs again only if this `History` does not include all of the folders. */
  async ofFolders(folders: readonly Workspace[]): Promise<History> {
    const { catalogue, asker } = this.#lookup
    const spellings = await Promise.all(folders.map((folder) => catalogue.workspaces.inScope(folder, 'workspace')))
    const workspaces = spellings.flat()
    return workspaces.every(({ cwd }) => this.cwds.includes(cwd))
      ? this.narrowedTo(workspaces)
      : new History(this.#lookup, workspaces, await catalogue.scan(workspaces, asker.signal), this.#digests)
  }

  /** True if no other session, even an archived one, was active after `work`'s last prompt. Ignores side questions. */
  async isLatest(work: Work): Promise<boolean> {
    const mayBeLater = ({ log }: CatalogueEntry): boolean =>
      log.id !== work.id && (log.modifiedAt ?? Infinity) > work.promptAt
    // The log of a hidden session is not read, so we must assume that any change to it was a new prompt.
    if (this.hidden.some(mayBeLater)) return false
    for await (const other of this.latestFirst(mayBeLater)) {
      if (other.activeAt <= work.promptAt) return true
      // A fork with the same prompt time has no prompt of its own, so it has done nothing.
      if (other.promptAt !== work.promptAt && !isSideQuestion(workOf([other]))) return false
    }
    return true
  }

  /** Reads and stores the first few logs that changed after `time`, so that `writesOf` includes their writes. */
  async readChangedSince(time: number, signal: AbortSignal): Promise<void> {
    const changed = this.#unread.filter(({ activity }) => activity >= time)
    for (const { entry } of changed.slice(-MAX_WRITERS_READ).reverse()) await this.digestOf(entry, signal)
  }

  /** Each stored session's last write of the file. The sessions may belong to any workspace. */
  writesOf(realPath: string): Write[] {
    return this.#lookup.catalogue.store.read((sql) => storedWrites(sql, realPath)) ?? []
  }

  /** True if this is the short id of a listed or hidden session, or of a stored session in any workspace. */
  knowsShortId(id: string): boolean {
    const isListed = [...this.entries, ...this.hidden].some(({ log }) => log.id.includes(id))
    return isListed || this.#lookup.catalogue.store.read((sql) => idWithShortId(sql, id)) !== undefined
  }

  /**
   * Yields the sessions that `wanted` accepts, ordered by their last prompt. No prompt is later than its log's
   * modification time, so most logs never have to be read.
   */
  async *latestFirst(
    wanted = ({ log }: CatalogueEntry) => this.offers(log.id),
    signal?: AbortSignal,
  ): AsyncGenerator<Digest> {
    const counts = ({ entry }: Candidate): boolean => wanted(entry)
    const [known, unread] = [this.#known.filter(counts), this.#unread.filter(counts)]
    for (;;) {
      while (unread[0] && unread[0].activity + MTIME_GRAIN_MS >= (known[0]?.activity ?? -Infinity)) {
        const { entry } = unread.shift()!
        const digest = await this.digestOf(entry, signal)
        if (digest) known.push(this.#candidate(entry, digest))
        known.sort(byActivity)
      }
      const next = known.shift()
      if (!next) return
      const digest = await this.digestOf(next.entry, signal)
      if (digest) yield digest
    }
  }

  /** Returns the latest sessions that are quick to read: stored, open in this process, small, or read already. */
  latestAtHand(count: number): CatalogueEntry[] {
    const isAtHand = (entry: CatalogueEntry): boolean =>
      isCurrent(entry) || entry.log.modifiedAt === Infinity || isSmall(entry.log) || this.#digests.has(entry)
    const entries = [...this.#known, ...this.#unread].sort(byActivity).map(({ entry }) => entry)
    return entries.filter(isAtHand).slice(0, count)
  }

  async digestOf(entry: CatalogueEntry, signal = this.#lookup.asker.signal): Promise<Digest | undefined> {
    if (!this.#digests.has(entry)) this.#digests.set(entry, await this.#lookup.digests.of(entry, signal))
    const digest = this.#digests.get(entry)
    // Different folders can share one log directory.
    const workspace = digest && (await this.#lookup.catalogue.workspaces.get(digest.cwd))
    return this.workspaces.some(({ real }) => real === workspace?.real) ? digest : undefined
  }

  /** Finds the sessions whose id starts with `typed`. If this listing has none, it looks in all known workspaces. */
  async find(typed: string, signal?: AbortSignal): Promise<Digest[]> {
    const near = await this.#findListed(typed, signal)
    if (near.length > 0) return near
    return (await (this.#everywhere ??= History.of(this.#lookup, 'global'))).#findListed(typed, signal)
  }

  async #findListed(typed: string, signal: AbortSignal | undefined): Promise<Digest[]> {
    const found: (Digest | undefined)[] = []
    for (const id of this.idsNamedBy(typed).slice(0, MAX_FOUND_BY_ID))
      found.push(await this.digestOf(this.withId(id)!, signal))
    return found.filter((digest) => digest !== undefined)
  }

  idsNamedBy(typed: string): string[] {
    return idsNamedBy(
      typed,
      this.entries.map(({ log }) => log.id),
    )
  }

  /** Builds the `Work` of the chain that ends with `latest`. With `optional`, it stops at a chat that is slow to read. */
  async workOf(latest: Digest, optional?: Optional): Promise<Work> {
    const chain = await readChainOf(latest, async (id) => {
      const reading = optional ? optional('earlier sessions', (until) => this.find(id, until)) : this.find(id)
      const [earlier, another] = (await reading) ?? []
      return another ? undefined : earlier
    })
    const isListed = (id: string): boolean => this.withId(id)?.row !== undefined
    const { store } = this.#lookup.catalogue
    return workOf(chain, { isDone: (query) => store.read((sql) => isDone(sql, query, isListed)) ?? false, closedAt })
  }

  /** Like `workOf`, but it follows the chain only through the sessions that have been read already. */
  workAtHand(latest: Digest): Work {
    const known = [...this.#digests.values()]
    return workOf(chainOf(latest, (id) => known.find((digest) => digest && shortId(digest.id) === id)))
  }

  withId(id: string): CatalogueEntry | undefined {
    return (this.#byId ??= new Map(this.entries.map((entry) => [entry.log.id, entry]))).get(id)
  }

  /** True if the session is listed here and not archived. An archived chat is never chosen, but can be in a chain. */
  readonly offers = (id: string): boolean => this.withId(id) !== undefined && !this.#lookup.asker.archived.has(id)

  /** True if the session is one run of a repeating task, such as a nightly report. */
  isRepeatingTask({ repeatKey }: Digest): boolean {
    const runs = repeatKey
      ? this.entries.filter((entry) => (this.#digests.get(entry) ?? entry.row)?.repeatKey === repeatKey)
      : []
    return runs.length >= REPEATED_RUNS
  }

  #candidate(entry: CatalogueEntry, { promptAt, createdAt }: Pick<Digest, 'promptAt' | 'createdAt'>): Candidate {
    return {
      entry,
      createdAt,
      activity: promptAt > this.#lookup.asker.clock.now + CLOCK_SKEW_MS ? -promptAt : promptAt,
    }
  }
}
