/** Keeps the index true to a workspace's own files: handoffs, stashes and the journal. */
import { createHash } from 'node:crypto'
import type { Settings } from '../config.ts'
import type { Faults } from '../faults.ts'
import { Finder } from '../files/find.ts'
import { MIB, readStart, revisionOf } from '../files/read.ts'
import { dateHandoff } from '../notes/handoff/find.ts'
import { describe, otherValues, show, type Stream, STREAMS, timeOf } from '../notes/journal/entries.ts'
import { StreamReader } from '../notes/journal/read.ts'
import { states } from '../notes/journal/standing.ts'
import { listStashes, refOf } from '../notes/stash/files.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import type { Kind } from '../protocol.ts'
import { publishable } from '../sessions/publishable.ts'
import type { IndexedDocument, Workspace } from '../store/rows.ts'
import type { Store } from '../store/store.ts'
import { clip } from '../text/budget.ts'
import { decode } from '../text/decode.ts'
import { splitFrontMatter } from '../text/front-matter.ts'
import { oneLine } from '../text/quote.ts'
import type { Clock } from '../text/time.ts'
import { putDocument } from './documents.ts'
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
      const dated = await dateHandoff(file, clock, [])
      const text = dated && (await bodyOf(file.real, file.stats.size))
      return dated && { title: /^#+ +(.+)/m.exec(text!)?.[1] ?? file.path, time: dated.time, text: text! }
    },
  }))
}

async function stashes(root: string, clock: Clock): Promise<Note[]> {
  return (await listStashes(root, clock.zone)).stashes.map((stash) => ({
    id: `stash:${refOf(stash)}`,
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

export class Notes {
  readonly #store: Store
  readonly #settings: Settings
  readonly #faults: Faults
  /** By kind and workspace: the journal files as last indexed, and how many documents they made. */
  readonly #journals = new Map<string, string>()

  constructor(store: Store, settings: Settings, faults: Faults) {
    this.#store = store
    this.#settings = settings
    this.#faults = faults
  }

  async sync(workspace: Workspace, clock: Clock, signal: AbortSignal): Promise<void> {
    const jobs: Record<string, () => Promise<unknown>> = {
      'handoff files': async () =>
        this.#put(workspace, 'handoff', await handoffs(workspace.cwd, this.#settings, clock), signal),
      stashes: async () => this.#put(workspace, 'stash', await stashes(workspace.cwd, clock), signal),
      decisions: () => this.#journal(workspace, 'decision', ['decisions'], signal),
      journal: () =>
        this.#journal(
          workspace,
          'journal',
          STREAMS.filter((stream) => stream !== 'decisions'),
          signal,
        ),
    }
    for (const [subject, job] of Object.entries(jobs)) {
      await job().catch((error: unknown) => {
        signal.throwIfAborted()
        this.#faults.note(subject, error)
      })
    }
  }

  async #journal(workspace: Workspace, kind: Kind, streams: Stream[], signal: AbortSignal): Promise<void> {
    const readers = await Promise.all(streams.map((stream) => StreamReader.open(workspace.cwd, stream)))
    const count = 'SELECT count(*) n FROM documents WHERE cwd = ? AND kind = ?'
    const state = (): string =>
      JSON.stringify([
        readers.map(({ files }) => files.map(({ stats }) => revisionOf(stats))),
        this.#store.db.read((sql) => sql.get(count, workspace.cwd, kind)),
      ])
    if (this.#journals.get(kind + workspace.cwd) === state()) return
    if (await this.#put(workspace, kind, await entries(readers), signal))
      this.#journals.set(kind + workspace.cwd, state())
  }

  /** Makes `notes` the workspace's only documents of their kind. Returns whether all of them were stored. */
  async #put(workspace: Workspace, kind: Kind, notes: readonly Note[], signal: AbortSignal): Promise<boolean> {
    const store = this.#store
    const text = 'SELECT key, id, revision FROM documents WHERE cwd = ? AND kind = ?'
    const rows =
      store.db.read((sql) => sql.all<{ key: number; id: string; revision: string }>(text, workspace.cwd, kind)) ?? []
    const wanted = new Map(notes.toReversed().map((note) => [note.id, note]))
    const gone = rows.filter(({ id }) => !wanted.has(id))
    for (const { key } of gone) await store.dropDocuments('key', key)
    // Journal entries are never deleted; they only grow too old for the index.
    if (gone.length > 0 && (kind === 'stash' || kind === 'handoff')) await store.startErasing()

    const revisions = new Map(rows.map(({ id, revision }) => [id, revision]))
    for (const { id, revision, load } of [...wanted.values()].reverse()) {
      if (revisions.get(id) === revision) continue
      const { text = '', time = 0, supersededBy = null, ...loaded } = (await load()) ?? { title: '' }
      const title = clip(oneLine(publishable(loaded.title, MAX_MESSAGE_CHARS)), TITLE_BYTES)
      const document: IndexedDocument = { id, kind, title, time, path: null, revision, supersededBy }
      const labels = kind === 'stash' || kind === 'handoff' ? [{ at: time, role: 'title' as const, text: title }] : []
      if (
        !(await putDocument(store, workspace, document, { labels, body: [{ at: time, role: 'text', text }] }, signal))
      )
        return false
    }
    return true
  }
}
