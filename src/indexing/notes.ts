/** Keeps the index true to a workspace's own files: handoffs, stashes and the journal. */
import { createHash } from 'node:crypto'
import type { Settings } from '../config.ts'
import type { Faults } from '../faults.ts'
import { Finder } from '../files/find.ts'
import { MIB, readStart, revisionOf } from '../files/read.ts'
import { dateOf } from '../notes/handoff/dates.ts'
import { readHandoff } from '../notes/handoff/find.ts'
import { describe, otherValues, show, type Stream, timeOf } from '../notes/journal/entries.ts'
import { StreamReader } from '../notes/journal/read.ts'
import { states } from '../notes/journal/standing.ts'
import { listStashes, stashRef } from '../notes/stash/files.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import type { Kind } from '../protocol.ts'
import { publishable } from '../sessions/publishable.ts'
import { countDocuments, documentRevisions } from '../store/documents.ts'
import { dropDocuments, startErasing } from '../store/erasing.ts'
import type { IndexedDocument, Passage, Workspace } from '../store/rows.ts'
import type { Store } from '../store/store.ts'
import { clip } from '../text/budget.ts'
import { decode } from '../text/decode.ts'
import { splitFrontMatter } from '../text/front-matter.ts'
import { oneLine } from '../text/quote.ts'
import type { Clock } from '../text/time.ts'
import { Batch } from './batch.ts'
import { BEGINNING, putDocument } from './documents.ts'
import { MAX_MESSAGE_CHARS } from './parts.ts'

/** Of each journal stream, this many of the newest entries are indexed. `journal grep` reads them all. */
const MAX_ENTRIES = 2000
const MAX_FILE_BYTES = MIB
const TITLE_BYTES = 200

interface Note {
  id: string
  revision: string
  load(): Promise<(Pick<IndexedDocument, 'title' | 'time'> & Partial<IndexedDocument> & { text: string }) | undefined>
}

const bodyOf = async (path: string, size: number): Promise<string> =>
  splitFrontMatter(decode(await readStart(path, Math.min(size, MAX_FILE_BYTES)))).body

async function handoffs(root: string, { handoffPaths }: Settings, clock: Clock): Promise<Note[]> {
  const finder = new Finder(root)
  const files = await Promise.all(handoffPaths.map((pattern) => finder.find(pattern)))
  return files.flat().map((file) => ({
    id: file.path,
    revision: revisionOf(file.stats),
    async load() {
      const dated = await readHandoff(file, clock, [])
      const text = dated && (await bodyOf(file.real, file.stats.size))
      return dated && { title: /^#+ +(.+)/m.exec(text!)?.[1] ?? file.path, time: dateOf(dated).time, text: text! }
    },
  }))
}

async function stashes(root: string, clock: Clock): Promise<Note[]> {
  return (await listStashes(root, clock.zone)).stashes.map((stash) => ({
    id: `stash:${stashRef(stash)}`,
    revision: `${stash.name}:${revisionOf(stash.stats)}`,
    load: async () => ({ title: stash.name, time: stash.created, text: await bodyOf(stash.real, stash.stats.size) }),
  }))
}

async function entries(readers: readonly StreamReader[]): Promise<Note[]> {
  const notes = new Map<string, Note>()
  for (const reader of readers) {
    const { stream } = reader
    let count = 0
    for (const { entry, supersededBy = null } of states(reader)) {
      const hash = createHash('sha1').update(JSON.stringify(entry)).digest('hex').slice(0, 8)
      const title = show(entry.decision ?? entry.prompt ?? entry.content)
      // A merge of two branches can leave two entries with one id.
      const given = stream !== 'context' && typeof entry.id === 'string' ? oneLine(entry.id) : stream
      const id = given === stream || notes.has(given) ? `${given}:${hash}` : given
      const text = [describe(stream, entry), ...otherValues(stream, entry)].join(' ')
      notes.set(id, {
        id,
        revision: `${hash}:${supersededBy}`,
        load: async () => ({ title, time: timeOf(entry), supersededBy, text }),
      })
      if (++count === MAX_ENTRIES) break
      await yieldIfDue()
    }
  }
  return [...notes.values()]
}

export class NoteIndexer {
  readonly #store: Store
  readonly #settings: Settings
  readonly #faults: Faults
  readonly #batchBytes: number
  /** By kind and workspace: the journal files as last indexed, and how many documents they made. */
  readonly #journals = new Map<string, string>()

  constructor(store: Store, settings: Settings, faults: Faults, batchBytes: number) {
    this.#store = store
    this.#settings = settings
    this.#faults = faults
    this.#batchBytes = batchBytes
  }

  /** A kind of note that cannot be indexed is a fault, and no reason to leave out the others. */
  async sync(workspace: Workspace, clock: Clock): Promise<void> {
    const { cwd } = workspace
    const faults = this.#faults
    await faults.guard('handoff files', async () =>
      this.#put(workspace, 'handoff', await handoffs(cwd, this.#settings, clock)),
    )
    await faults.guard('stashes', async () => this.#put(workspace, 'stash', await stashes(cwd, clock)))
    await faults.guard('decisions', () => this.#syncJournal(workspace, 'decision', ['decisions']))
    await faults.guard('journal', () => this.#syncJournal(workspace, 'journal', ['context', 'handoffs']))
  }

  async #syncJournal(workspace: Workspace, kind: Kind, streams: Stream[]): Promise<void> {
    const { cwd } = workspace
    const readers = await Promise.all(streams.map((stream) => StreamReader.open(cwd, stream)))
    const revisions = readers.map(({ files }) => files.map(({ stats }) => revisionOf(stats)))
    const state = (): string => JSON.stringify([revisions, this.#store.read((sql) => countDocuments(sql, [cwd], kind))])
    if (this.#journals.get(kind + cwd) === state()) return
    await this.#put(workspace, kind, await entries(readers))
    this.#journals.set(kind + cwd, state())
  }

  /** Makes `notes` the workspace's only documents of their kind. Of two with one id, the first counts. */
  async #put(workspace: Workspace, kind: Kind, notes: readonly Note[]): Promise<void> {
    const store = this.#store
    const isFile = kind === 'stash' || kind === 'handoff'
    const rows = store.read((sql) => documentRevisions(sql, workspace.cwd, kind)) ?? []
    const wanted = new Map(notes.toReversed().map((note) => [note.id, note]))
    const gone = rows.filter(({ id }) => !wanted.has(id))
    for (const { key } of gone) await dropDocuments(store, 'key', key)
    // Journal entries are never deleted; they only grow too old for the index.
    if (gone.length > 0 && isFile) await startErasing(store)

    const indexed = new Map(rows.map(({ id, revision }) => [id, revision]))
    const batch = new Batch(store, this.#batchBytes)
    try {
      for (const { id, revision, load } of [...wanted.values()].reverse()) {
        if (indexed.get(id) === revision) continue
        const { text = '', time = 0, supersededBy = null, ...loaded } = (await load()) ?? { title: '' }
        const title = clip(oneLine(publishable(loaded.title, MAX_MESSAGE_CHARS)), TITLE_BYTES)
        const labels: Passage[] = isFile ? [{ at: time, role: 'title', text: title }] : []
        const body: Passage[] = [{ at: time, role: 'text', text }]
        const document = { id, kind, title, time, path: null, revision, supersededBy }
        await putDocument(batch, workspace, document, { labels, body, from: BEGINNING, complete: true })
      }
    } finally {
      await batch.flush()
    }
  }
}
