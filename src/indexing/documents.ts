/** Puts a document into the search index. */
import { finishDocument, type PartRow, saveParts } from '../store/documents.ts'
import { FIRST_COMMAND_SEQ, type IndexedDocument, type Passage, type Workspace } from '../store/rows.ts'
import { packed } from '../store/sql.ts'
import type { Batch } from './batch.ts'
import { type Message, type Part, partsOf, termLinesOf } from './parts.ts'

/** A part of a document's body that starts with a message. Indexing can start again there. */
export interface ResumePoint {
  seq: number
  message: number
}

/** A document has two bodies, which only grow: its text, and the commands that were run. */
export type Bodies<T> = [text: T, commands: T]

export const BEGINNING: Bodies<ResumePoint> = [
  { seq: 0, message: 0 },
  { seq: FIRST_COMMAND_SEQ, message: 0 },
]

export interface DocumentContent {
  /** The title, files and todos. They change in place. */
  labels: readonly Passage[]
  /** The messages from `from` on. */
  bodies: Bodies<readonly Message[]>
  from: Bodies<ResumePoint>
  /** False if more of the bodies is still to be read. */
  complete: boolean
}

function partRow(seq: number, message: number | null, part: Part): PartRow {
  const times = part.passages.map(({ at }) => at)
  const [terms, passages] = [termLinesOf(part).join('\n'), packed(part.passages)]
  return { seq, message, since: Math.min(...times), until: Math.max(...times), terms, passages }
}

/** Returns where to start again when the bodies have grown. */
export async function putDocument(
  batch: Batch,
  workspace: Workspace,
  document: IndexedDocument,
  { labels, bodies, from, complete }: DocumentContent,
): Promise<Bodies<ResumePoint>> {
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

  const addBody = async (body: readonly Message[], start: ResumePoint): Promise<[ResumePoint, lastSeq: number]> => {
    let [resume, seq] = [start, start.seq - 1]
    for (const part of partsOf(body)) {
      const message = part.message === null ? null : start.message + part.message
      await add(partRow(++seq, message, part), part.size)
      if (message !== null) resume = { seq, message }
    }
    return [resume, seq]
  }

  const [text, lastText] = await addBody(bodies[0], from[0])
  const [commands, lastCommand] = await addBody(bodies[1], from[1])
  let firstLabel = 0
  for (const part of partsOf(labels)) await add(partRow(--firstLabel, null, part), part.size)

  await batch.add((sql, added) => {
    const key = saveParts(sql, workspace, document, rows, added)
    if (complete) finishDocument(sql, key, document.revision, [firstLabel, lastText, lastCommand])
  }, size)
  return [text, commands]
}
