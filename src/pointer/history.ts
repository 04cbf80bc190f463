/** The sessions that a pointer can be made from. A log is read only when a question needs it. */
import { type Catalogue, type CatalogueEntry, isCurrent } from '../catalogue/catalogue.ts'
import type { DigestCache } from '../catalogue/digest-cache.ts'
import { inScope } from '../catalogue/same-workspace.ts'
import type { Scope } from '../config.ts'
import type { Workspace } from '../store/rows.ts'
import { MINUTE } from '../text/time.ts'
import type { Digest } from '../work/digest-type.ts'
import { shortId } from '../work/ids.ts'

/** A prompt dated further ahead than this was written by a wrong clock. */
const CLOCK_SKEW_MS = 5 * MINUTE
/** Some file systems round a modification time down by this much. */
const MTIME_GRAIN_MS = 2000
/** With no modification times, any log could be the latest. Only this many, the likeliest, are read through the host. */
const UNDATED_READS = 4

export interface SessionLookup {
  catalogue: Catalogue
  digests: DigestCache
  here: Workspace
  /** The chat that is asking. */
  self: string
  archived: ReadonlySet<string>
  /** The short id of the session whose `/continuity handoff` stands. It counts though archived or slight. */
  handoffWriter?: string | undefined
  now: number
  signal: AbortSignal
}

interface Candidate {
  entry: CatalogueEntry
  /** The time of its last prompt. Until its log is read, the latest that this can be. */
  activity: number
  createdAt: number
  digest?: Digest
}

/** A fork with no prompt of its own ties with its parent, and the parent, being older, wins. */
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
  /** How far from this workspace it reaches. */
  readonly scope: Scope
  readonly cwds: ReadonlySet<string>
  /** Every session in scope but the asker, the archived too. */
  readonly entries: readonly CatalogueEntry[]
  readonly #lookup: SessionLookup
  /** Each is sorted latest first. */
  readonly #known: Candidate[]
  readonly #unread: Candidate[]
  readonly #digests = new Map<CatalogueEntry, Digest | undefined>()
  #byShortId: Map<string, CatalogueEntry[]> | undefined

  static async of(lookup: SessionLookup, scope: Scope): Promise<History> {
    const { catalogue, here, self, signal } = lookup
    const workspaces = await catalogue.workspaces.inScope(here, scope)
    const cwds = new Set(workspaces.map(({ cwd }) => cwd))
    const entries = await catalogue.scan(workspaces, { signal, quick: 'hurried' })
    const mayServe = ({ log, row }: CatalogueEntry): boolean => log.id !== self && (!row || cwds.has(row.cwd!))
    return new History(lookup, scope, cwds, entries.filter(mayServe))
  }

  private constructor(lookup: SessionLookup, scope: Scope, cwds: Set<string>, entries: CatalogueEntry[]) {
    this.#lookup = lookup
    this.scope = scope
    this.cwds = cwds
    this.entries = entries
    this.#unread = unreadAmong(entries)
    this.#known = entries
      .filter((entry) => isCurrent(entry) && entry.row!.promptAt !== null)
      .map((entry) => ({ entry, activity: this.#activityAt(entry.row!.promptAt!), createdAt: entry.row!.createdAt }))
      .sort(byActivity)
  }

  /** An archived session is never chosen or listed, though a chain can lead back through it. */
  isPassedOver(id: string): boolean {
    const { archived, handoffWriter } = this.#lookup
    return archived.has(id) && shortId(id) !== handoffWriter
  }

  /** The sessions that `wanted` accepts, by their last prompt. A log's mtime bounds that, so most are never read. */
  async *latestFirst(wanted?: (entry: CatalogueEntry) => boolean, signal?: AbortSignal): AsyncGenerator<Digest> {
    const counts = ({ entry }: Candidate): boolean => !this.isPassedOver(entry.log.id) && (!wanted || wanted(entry))
    const [known, unread] = [this.#known.filter(counts), this.#unread.filter(counts)]
    for (;;) {
      while (unread[0] && unread[0].activity + MTIME_GRAIN_MS >= (known[0]?.activity ?? -Infinity)) {
        const { entry } = unread.shift()!
        const digest = await this.digestOf(entry, signal)
        if (!digest) continue
        known.push({ entry, digest, activity: this.#activityAt(digest.promptAt), createdAt: digest.createdAt })
        known.sort(byActivity)
      }
      const next = known.shift()
      if (!next) return
      const digest = next.digest ?? (await this.digestOf(next.entry, signal))
      if (digest) yield digest
    }
  }

  /** Roughly latest first, with no log read: one that has to be stands where its mtime puts it. */
  likelyLatest(): CatalogueEntry[] {
    return [...this.#known, ...this.#unread].sort(byActivity).map(({ entry }) => entry)
  }

  async digestOf(entry: CatalogueEntry, signal = this.#lookup.signal): Promise<Digest | undefined> {
    if (!this.#digests.has(entry))
      this.#digests.set(entry, await this.#ifInScope(await this.#lookup.digests.of(entry, signal)))
    return this.#digests.get(entry)
  }

  /** What can be known of a session in a few milliseconds. It may be out of date, or of its start only. */
  async glanceAt(entry: CatalogueEntry): Promise<Digest | undefined> {
    const { digests, signal } = this.#lookup
    return this.#digests.has(entry) ? this.#digests.get(entry) : this.#ifInScope(await digests.glance(entry, signal))
  }

  withId(id: string): CatalogueEntry | undefined {
    return this.entries.find(({ log }) => log.id === id)
  }

  /** Undefined unless just one session has it. */
  withShortId(id: string): CatalogueEntry | undefined {
    const found = (this.#byShortId ??= Map.groupBy(this.entries, ({ log }) => shortId(log.id))).get(id)
    return found?.length === 1 ? found[0] : undefined
  }

  #activityAt(promptAt: number): number {
    return promptAt > this.#lookup.now + CLOCK_SKEW_MS ? -promptAt : promptAt
  }

  /** Different folders can share one log directory. */
  async #ifInScope(digest: Digest | undefined): Promise<Digest | undefined> {
    const { catalogue, here } = this.#lookup
    if (!digest || this.cwds.has(digest.cwd)) return digest
    const workspace = await catalogue.workspaces.get(digest.cwd)
    return workspace && inScope(this.scope, here, workspace) ? digest : undefined
  }
}
