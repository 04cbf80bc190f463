/** Puts a document into the search index. */
import { termsOf } from '../text/terms.ts'
import { finishDocument, type PartRow, saveParts } from '../store/documents.ts'
import type { IndexedDocument, Passage, Workspace } from '../store/rows.ts'
import type { Batch } from './batch.ts'
import { partsOf } from './parts.ts'

/** A part of a document's body that starts with a message. Indexing can start again there. */
export interface ResumePoint {
  seq: number
  message: number
}

export const BEGINNING: ResumePoint = { seq: 0, message: 0 }

export interface DocumentContent {
  /** The title, files and todos. They change in place. */
  labels: readonly Passage[]
  /** The messages from `from` on. */
  body: readonly Passage[]
  from: ResumePoint
  /** False if more of the body is still to be read. */
  complete: boolean
}

function partRow(seq: number, message: number | null, passages: readonly Passage[]): PartRow {
  const times = passages.map(({ at }) => at)
  // One line for each passage, with a space on both sides of each term, so that ranking can count by `indexOf`.
  const terms = passages.map(({ text }) => ` ${termsOf(text).join(' ')} `).join('\n')
  return {
    seq,
    message,
    since: Math.min(...times),
    until: Math.max(...times),
    terms,
    passages: JSON.stringify(passages),
  }
}

/** Returns where to start again when the body has grown. */
export async function putDocument(
  batch: Batch,
  workspace: Workspace,
  document: IndexedDocument,
  { labels, body, from, complete }: DocumentContent,
): Promise<ResumePoint> {
  let rows: PartRow[] = []
  let size = 0
  const add = async (row: PartRow, bytes: number): Promise<void> => {
    if (size + bytes > batch.capacity) {
      const full = rows
      await batch.add((sql, added) => saveParts(sql, workspace, document, full, added), size)
      rows = []
      size = 0
    }
    rows.push(row)
    size += bytes
  }

  let resume = from
  let lastSeq = from.seq - 1
  for (const part of partsOf(body)) {
    const message = part.message === null ? null : from.message + part.message
    await add(partRow(++lastSeq, message, part.passages), part.size)
    if (message !== null) resume = { seq: lastSeq, message }
  }
  let firstSeq = 0
  for (const part of partsOf(labels)) await add(partRow(--firstSeq, null, part.passages), part.size)

  await batch.add((sql, added) => {
    const key = saveParts(sql, workspace, document, rows, added)
    if (complete) finishDocument(sql, key, document.revision, firstSeq, lastSeq)
  }, size)
  return resume
}
