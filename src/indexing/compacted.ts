/**
 * Makes search parts from the messages that DSH's compaction has removed from an open chat. The parts are not stored,
 * because the chat may be private or in the middle of a turn.
 */
import { yieldIfDue } from '../platform/event-loop.ts'
import type { IndexedPart } from '../store/rows.ts'
import type { Entry } from '../work/transcript.ts'
import { partsOf, SEQ_OF, termLinesOf } from './parts.ts'
import { contentOf } from './sessions.ts'

export async function compactedParts(entries: readonly Entry[], compactedUpTo: number): Promise<IndexedPart[]> {
  const taken = entries.filter(({ seq = Infinity }) => seq <= compactedUpTo)
  const content = contentOf(taken)
  const parts: IndexedPart[] = []
  for (const name of ['labels', 'text', 'commands'] as const) {
    for (const part of partsOf(content[name])) {
      const lines = termLinesOf(part)
      parts.push({ seq: SEQ_OF[name](parts.length), lines: () => lines, passages: () => part.passages })
      await yieldIfDue()
    }
  }
  return parts
}
