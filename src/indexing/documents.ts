/** Puts a document into the search index. A part that is there already, unchanged, is left alone. */
import { yieldIfDue } from '../platform/event-loop.ts'
import { finishDocument, type PartRow, saveParts, storedParts } from '../store/documents.ts'
import { noteErasure } from '../store/erasing.ts'
import type { Extent, IndexedDocument, Passage, Workspace } from '../store/rows.ts'
import { packed, type Sql, unpacked } from '../store/sql.ts'
import type { Batch } from './batch.ts'
import { type Indexable, partsOf, SEQ_OF, termLinesOf } from './parts.ts'

/** A document's text, its commands, and its labels. The labels are its title, its files and its todos. */
export type DocumentContent = Record<keyof typeof SEQ_OF, readonly Indexable[]>

interface DocumentTarget {
  workspace: Workspace
  document: IndexedDocument
  /** This is called in each transaction. If it returns false, nothing is written. */
  mayWrite(sql: Sql): boolean
  /** Runs in the last transaction. `isWhole` is false if parts were lost meanwhile, as when the store is rebuilt. */
  finish?(sql: Sql, isWhole: boolean): void
}

export async function putDocument(
  batch: Batch,
  { workspace, document, mayWrite, finish }: DocumentTarget,
  content: DocumentContent,
): Promise<void> {
  const replaced =
    batch.store.read((sql) => storedParts(sql, document.id, workspace.cwd)) ?? new Map<number, Uint8Array>()
  const extent: Extent = { labels: 0, text: 0, commands: 0, bytes: 0 }
  const texts = new Set<string>()
  let [rows, size]: [PartRow[], number] = [[], 0]

  for (const name of ['text', 'commands', 'labels'] as const) {
    for (const part of partsOf(content[name])) {
      const [seq, passages] = [SEQ_OF[name](extent[name]++), packed(part.passages)]
      extent.bytes += passages.length
      for (const { text } of part.passages) texts.add(text)
      await yieldIfDue()
      if (replaced.has(seq) && passages.equals(replaced.get(seq)!) && replaced.delete(seq)) continue
      if (size + part.size > batch.capacity) {
        const full = rows
        await batch.add((sql, added) => mayWrite(sql) && saveParts(sql, workspace, document, full, added), size)
        ;[rows, size] = [[], 0]
      }
      const times = part.passages.map(({ at }) => at)
      rows.push({
        seq,
        since: Math.min(...times),
        until: Math.max(...times),
        terms: termLinesOf(part).join('\n'),
        passages,
      })
      size += part.size
    }
  }

  // If text was removed from the log, its bytes must be erased from the store too. Added text needs no erasing.
  const losesText = replaced
    .entries()
    .some(([seq, old]) => seq >= 0 && unpacked<Passage[]>(old).some(({ text }) => !texts.has(text)))
  await batch.add((sql, added) => {
    if (!mayWrite(sql)) return
    const key = saveParts(sql, workspace, document, rows, added)
    const isWhole = finishDocument(sql, key, document.revision, extent)
    if (losesText) noteErasure(sql)
    finish?.(sql, isWhole)
  }, size)
}
