/** Indexes a workspace's own files: its handoffs, its stashes and its journal. */
import { hash } from 'node:crypto'
import { stat } from 'node:fs/promises'
import type { Catalogue } from '../catalogue/catalogue.ts'
import { type HandoffGate, handoffGateOf } from '../catalogue/handoff-gate.ts'
import type { Settings } from '../config.ts'
import { exists, type FoundFile, MIB, readTextStart, revisionOf } from '../files/read.ts'
import { findHandoffs } from '../notes/handoff/find.ts'
import { withoutMarkers } from '../notes/handoff/write.ts'
import { describe, show, type Stream, timeOf, undescribedValues } from '../notes/journal/entries.ts'
import { StreamReader } from '../notes/journal/read.ts'
import { searchableEntries } from '../notes/journal/searchable.ts'
import { listStashes, stashRef } from '../notes/stash/files.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import type { Kind } from '../protocol.ts'
import { documentRevisions, fileDocuments } from '../store/documents.ts'
import { forgetDocuments } from '../store/erasing.ts'
import type { IndexedDocument, Passage, Workspace } from '../store/rows.ts'
import type { Store } from '../store/store.ts'
import { clip } from '../text/budget.ts'
import { splitFrontMatter } from '../text/front-matter.ts'
import { oneLine } from '../text/quote.ts'
import type { Clock } from '../text/time.ts'
import { publishable } from '../work/publishable.ts'
import type { Batch } from './batch.ts'
import { putDocument } from './documents.ts'
import { MAX_MESSAGE_CHARS } from './parts.ts'

const MAX_FILE_BYTES = MIB
const TITLE_BYTES = 200

interface Note {
  id: string
  path?: string
  revision: string
  load(): Pick<IndexedDocument, 'title' | 'time'> & Partial<IndexedDocument> & { text: string }
}

function bodyOf(file: FoundFile): string {
  try {
    return splitFrontMatter(readTextStart(file, MAX_FILE_BYTES)).body
  } catch {
    // One unreadable file must not keep the others out of the index. The user sees the error when they open it.
    return ''
  }
}

async function handoffs(root: string, { handoffPaths }: Settings, gate: HandoffGate): Promise<Note[]> {
  const { byEntry } = await findHandoffs(root, handoffPaths, gate)
  return byEntry.flat().map((file) => ({
    id: file.path,
    path: file.real,
    revision: revisionOf(file.stats),
    load() {
      const text = withoutMarkers(bodyOf(file))
      return { title: /^#+ +(.+)/m.exec(text)?.[1] ?? file.path, time: file.stats.mtimeMs, text }
    },
  }))
}

async function stashes(root: string, clock: Clock): Promise<Note[]> {
  return (await listStashes(root, clock.zone)).stashes.map((stash) => ({
    id: `stash:${stashRef(stash)}`,
    path: stash.real,
    revision: revisionOf(stash.stats),
    load: () => ({ title: stash.name, time: stash.created, text: bodyOf(stash) }),
  }))
}

/** Erases the text of files that have changed or gone. A search indexes them again. */
export async function forgetChangedFiles(store: Store): Promise<void> {
  for (const { key, path, revision } of store.read(fileDocuments) ?? []) {
    if (revision !== (await stat(path).then(revisionOf, () => undefined))) await forgetDocuments(store, [key])
  }
}

async function entries(root: string, streams: readonly Stream[]): Promise<Note[]> {
  const notes = new Map<string, Note>()
  for (const stream of streams) {
    const states = await searchableEntries(await StreamReader.open(root, stream))
    const byId = Map.groupBy(states, ({ entry }) => entry.id)
    for (const { entry, supersededBy = null, ref } of states) {
      const tag = hash('sha1', JSON.stringify(entry)).slice(0, 8)
      const title = show(entry.decision ?? entry.prompt ?? entry.content)
      // A merge of two branches can leave two entries with one id.
      const given = stream !== 'context' && typeof entry.id === 'string' ? oneLine(entry.id) : stream
      const id = given === stream ? `${given}:${tag}` : byId.get(entry.id)!.length > 1 ? ref() : given
      const text = [describe(stream, entry), ...undescribedValues(stream, entry)].join(' ')
      notes.set(id, {
        id,
        revision: `${tag}:${supersededBy}`,
        load: () => ({ title, time: timeOf(entry), supersededBy, text }),
      })
      await yieldIfDue()
    }
  }
  return [...notes.values()]
}

/** Replaces the workspace's documents of one kind with `notes`. If two notes have the same id, the first is used. */
async function putNotes(
  { store, workspaces }: Catalogue,
  batch: Batch,
  workspace: Workspace,
  kind: Kind,
  notes: readonly Note[],
): Promise<void> {
  const isFile = kind === 'stash' || kind === 'handoff'
  const rows = store.read((sql) => documentRevisions(sql, workspace.cwd, kind)) ?? []
  const wanted = new Map(notes.toReversed().map((note) => [note.id, note]))
  const isGone = ({ id, revision, path }: (typeof rows)[number]): boolean =>
    !wanted.has(id) || (isFile && (wanted.get(id)!.revision !== revision || wanted.get(id)!.path !== path))
  for (const { key } of rows.filter(isGone)) await forgetDocuments(store, [key])

  const indexed = new Map(rows.filter((row) => !isGone(row)).map(({ id, revision }) => [id, revision]))
  const excluded = await workspaces.excluder()
  const mayWrite = (): boolean => !excluded(workspace)
  try {
    for (const { id, path = null, revision, load } of [...wanted.values()].reverse()) {
      if (indexed.get(id) === revision) continue
      const { text, time, supersededBy = null, ...loaded } = load()
      const title = clip(oneLine(publishable(loaded.title, MAX_MESSAGE_CHARS)), TITLE_BYTES)
      const labels: Passage[] = isFile ? [{ at: time, role: 'title', text: title }] : []
      const body: Passage[] = [{ at: time, role: 'text', text }]
      const document = { id, kind, title, time, path, revision, supersededBy }
      await putDocument(batch, { workspace, document, mayWrite }, { labels, text: body, commands: [] })
    }
  } finally {
    await batch.flush()
  }
}

/** If one kind of note cannot be indexed, that is noted as a fault, and the other kinds are still indexed. */
export async function indexNotes(
  catalogue: Catalogue,
  batch: Batch,
  workspace: Workspace,
  settings: Settings,
  clock: Clock,
): Promise<void> {
  const { cwd } = workspace
  // A workspace that was renamed or deleted still has its sessions, but no files.
  const hasFolder = await exists(cwd)
  const sync = (kind: Kind, subject: string, list: () => Promise<Note[]>): Promise<unknown> =>
    catalogue.faults.guard(subject, async () =>
      putNotes(catalogue, batch, workspace, kind, hasFolder ? await list() : []),
    )
  await sync('handoff', 'handoff files', () => handoffs(cwd, settings, handoffGateOf(catalogue)))
  await sync('stash', 'stashes', () => stashes(cwd, clock))
  await sync('decision', 'decisions', () => entries(cwd, ['decisions']))
  await sync('journal', 'journal', () => entries(cwd, ['context', 'handoffs']))
}
