/** Updates the index, and then searches or reads it. */
import { quotable } from '../catalogue/admit.ts'
import type { Catalogue } from '../catalogue/catalogue.ts'
import type { Scope } from '../config.ts'
import { compactedParts } from '../indexing/compacted.ts'
import { Refusal } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import type { Kind } from '../protocol.ts'
import type { Compacted } from '../search/by-words.ts'
import type { OpenIn } from '../search/by-work.ts'
import { StoredChains } from '../search/chains.ts'
import type { Hit } from '../search/hits.ts'
import { readPage } from '../search/pages.ts'
import type { Query } from '../search/query.ts'
import { weigh } from '../search/score.ts'
import { documentsNamed, literalIfFound, type Results, search } from '../search/search.ts'
import type { IndexReader } from '../store/index-reader.ts'
import type { StoredDocument } from '../store/rows.ts'
import { clip } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { oneLine } from '../text/quote.ts'
import { formatTime } from '../text/time.ts'
import { withoutForkParents, type Work, workOf } from '../work/account.ts'
import { MAX_CHAIN } from '../work/chain.ts'
import type { Digest } from '../work/digest.ts'
import { isWholeIdOf, shortId } from '../work/ids.ts'
import type { Asker } from './asker.ts'
import type { Coverage, Runner } from './runner.ts'
import { runningOf } from './running.ts'

const TITLE_BYTES = 150
const MAX_CANDIDATES = 8

/** Who is asking, and the language in which to answer. */
export type Reader = Asker & { language: Language }

export interface SearchRequest {
  query: Query
  limit: number
  page?: number
  /** If set, only documents of this kind are found. */
  only?: Kind
  /** The ids of sessions to leave out. */
  omitted?: Iterable<string>
  openIn: OpenIn
  /** If true, the search also fills in `SearchOutcome.works`. */
  withWorks?: boolean
}

export interface SearchOutcome extends Results, Coverage {
  /** There was nothing to search. */
  empty: boolean
  /** Nothing matches here, but something does in another folder of the repository. */
  elsewhere?: boolean
  /** True if nothing matched and the journal was too long to index in full. Its older entries may be missing. */
  hasLongJournal?: boolean | undefined
  /**
   * One item for each hit: the `Work` (the chain of chats) that ends with that session, or undefined if the hit is not
   * a session. `isLatest` is true if no later chat continued the chain.
   */
  works?: ((Work & { isLatest: boolean }) | undefined)[] | undefined
}

interface ReadRequest {
  id: string
  query: Query | undefined
  /** The number of one turn in the outline. */
  turn?: number | undefined
  page: number
  pageBytes: number
  /** Describes what has changed in the repository since a session. */
  changesSince(digest: Digest): Promise<string>
}

/** What compaction has removed from the asking chat, as a document that a search can find. */
async function compactedOf(
  catalogue: Catalogue,
  { transcript, here, language }: Reader,
): Promise<Compacted | undefined> {
  if (transcript?.compactedUpTo === undefined) return undefined
  const parts = await compactedParts((await quotable(catalogue, transcript, 0)).entries, transcript.compactedUpTo)
  const time = parts.at(-1)?.passages().at(-1)!.at
  if (time === undefined) return undefined
  const [id, title] = [transcript.header.id, SEARCH.compacted[language]]
  const unstored = { key: 0, path: null, revision: null, supersededBy: null }
  return { document: { ...unstored, id, cwd: here.cwd, kind: 'session', title, time }, parts }
}

function documentWithId(index: IndexReader, id: string, { here, self, clock }: Asker, missing: number): StoredDocument {
  const documents = id ? documentsNamed(index, id, here.cwd).filter((document) => document.id !== self) : []
  if (documents.length === 1) return documents[0]!
  if (documents.length === 0) throw new Refusal(SEARCH.unknownId(id, missing))
  const list = documents
    .slice(0, MAX_CANDIDATES)
    .map((each) => `\n> ${oneLine(each.id)} · ${clip(each.title, TITLE_BYTES)} · ${formatTime(each.time, clock.zone)}`)
  throw new Refusal(SEARCH.ambiguousId(id, documents.length, list.join('')))
}

function worksOf(index: IndexReader, { hits }: Results): SearchOutcome['works'] {
  const chains = new StoredChains(index)
  return hits.map(({ id }) => {
    const work = chains.workOf(index.session(id))
    return work && { ...work, isLatest: !chains.lastSuccessor(work.sessions[0]!, () => true) }
  })
}

export class Recall {
  readonly #catalogue: Catalogue
  readonly #scope: Scope
  readonly #runner: Runner

  constructor(catalogue: Catalogue, scope: Scope, runner: Runner) {
    this.#catalogue = catalogue
    this.#scope = scope
    this.#runner = runner
  }

  async search(reader: Reader, request: SearchRequest): Promise<SearchOutcome> {
    const { query, limit, page = 1, only, omitted = [], openIn, withWorks } = request
    const { self, clock, here, archived } = reader
    const own = only ? undefined : await compactedOf(this.#catalogue, reader)
    return this.#withIndex(reader, only, async (read, coverage) =>
      read((index) => {
        // A list of unfinished work, or of a period's chats, includes the asking chat. The list for a period leaves
        // that chat out if it is only a side question, such as "what did I do today?".
        const listsPeriod = query.terms.length === 0 && !index.hasMark(self ?? '', 'isSideQuestion')
        const skipped = new Set([
          ...omitted,
          ...(self && (only || !(query.list === 'open' || listsPeriod)) ? [self] : []),
        ])
        const results = search(index, query, {
          limit,
          page,
          now: clock.now,
          cwd: here.cwd,
          skipped,
          own,
          archived,
          openIn,
        })
        const works = withWorks ? worksOf(index, results) : undefined
        const hits = results.hits.map((hit) => ({ ...hit, running: this.#running(index, hit.id, reader) }))
        return { ...results, ...coverage, hits, empty: index.partCount === 0, works }
      }),
    )
  }

  /** One page of the session or note with that id. */
  async read(
    reader: Reader,
    { id, query, changesSince, ...paging }: ReadRequest,
  ): Promise<{ text: string; more: boolean }> {
    const { clock, language, self, transcript } = reader
    const own = self !== undefined && isWholeIdOf(self, id) ? await compactedOf(this.#catalogue, reader) : undefined
    return this.#withIndex(reader, undefined, async (read, { missing }) => {
      const documentIn = (index: IndexReader): StoredDocument => documentWithId(index, id, reader, missing)
      // A read of the index must be synchronous, so we run git between two reads. We do so for every page, because the
      // length of the text about git's changes decides where the later pages start.
      const digest = !own && !query && !paging.turn ? read((index) => index.digest(documentIn(index))) : undefined
      const changes = digest && (await changesSince(digest))
      return read((index) => {
        const weighed = query && weigh(index, literalIfFound(index, query))
        const reading = { ...paging, query: weighed, changes, language, zone: clock.zone }
        if (own) return readPage({ ...reading, documents: [own] })
        const document = documentIn(index)
        const chains = new StoredChains(index)
        const work = chains.workOf(document)
        const successor = digest && chains.lastSuccessor(digest, (later) => later !== self)
        const chain = work
          ? withoutForkParents(work.sessions)
              .map(({ id: each }) => index.session(each)!)
              .reverse()
          : [document]
        const documents = chain.map((each) => ({ document: each, parts: index.partsOf(each.key) }))
        // After a compaction, the model may no longer see its pointer.
        const hasPointer =
          transcript?.pointedTo?.shortId === shortId(document.id) && transcript.compactedUpTo === undefined
        const pointer = hasPointer ? transcript.pointer : undefined
        const running = this.#running(index, document.id, reader)
        const { text, more } = readPage({ ...reading, documents, work, successor, pointer, running })
        const isUnfinished = document.kind === 'session' && !index.hasMark(document.id, 'indexed')
        const notes = [
          query?.cut,
          isUnfinished && SEARCH.partlyIndexed,
          work?.sessions.length === MAX_CHAIN && SEARCH.cutToLatestChats(MAX_CHAIN),
        ]
        return { text: [text, ...notes.flatMap((note) => (note ? note[language] : []))].join('\n'), more }
      })
    })
  }

  /**
   * Returns the chats that `chat` continues (`earlier`) and the chats that continue it (`later`). Both lists include
   * `chat`. `earlier` stops before any chat that a different chain also continues.
   */
  async chatsAround(asker: Asker, chat: Digest): Promise<{ earlier: Digest[]; later: Digest[] }> {
    const here = (await this.#catalogue.workspaces.get(chat.cwd)) ?? asker.here
    return this.#withIndex({ ...asker, here }, 'session', async (read) =>
      read((index) => {
        const chains = new StoredChains(index)
        return { earlier: chains.withOwnPredecessors(chat), later: chains.withLaterChats(chat) }
      }),
    )
  }

  #running(index: IndexReader, id: string, { self, clock }: Asker): Hit['running'] {
    const document = id === self ? undefined : index.session(id)
    const digest = document && index.digest(document)
    const running = digest && runningOf(this.#catalogue, workOf([digest]), clock.now)
    return running === 'yes' || running === 'waiting' ? running : undefined
  }

  /** Updates the index, and then lets `use` read it. Each call of `read` sees one state of the index. */
  async #withIndex<Result>(
    { here, also = here, pointedCwds = [], self, scope = this.#scope, clock, signal }: Asker,
    only: Kind | undefined,
    use: (read: <T>(look: (index: IndexReader) => T) => T, coverage: Coverage) => Promise<Result>,
  ): Promise<Result> {
    const { store, workspaces } = this.#catalogue
    return store.repeatIfReplaced(async () => {
      const coverage = await this.#runner.refresh({ here, also, scope, skipped: self ? [self] : [], clock }, signal)
      const cwds = [...(await workspaces.inScope(here, scope)), also].map(({ cwd }) => cwd)
      const readIndex = await this.#catalogue.indexReader([...cwds, ...pointedCwds], only)
      return use((look) => {
        const outcome = readIndex((index) => ({ value: look(index) }))
        if (!outcome) throw new Refusal(SEARCH.locked)
        return outcome.value
      }, coverage)
    })
  }
}
