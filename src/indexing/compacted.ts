/** What compaction has taken from an open chat, cut up for search. It stays in memory, as the chat may be private or in mid-turn. */
import { yieldIfDue } from '../platform/event-loop.ts'
import type { Transcript } from '../sessions/transcript.ts'
import { FIRST_COMMAND_SEQ, type IndexedPart } from '../store/rows.ts'
import { partsOf, termLinesOf } from './parts.ts'

const made = new WeakMap<Transcript, { upTo: number; parts: Promise<IndexedPart[]> }>()

async function partsUpTo({ said, commands = [] }: Transcript, upTo: number): Promise<IndexedPart[]> {
  const parts: IndexedPart[] = []
  for (const [firstSeq, messages] of [[0, said] as const, [FIRST_COMMAND_SEQ, commands] as const]) {
    for (const part of partsOf(messages.filter(({ seq = Infinity }) => seq <= upTo))) {
      const lines = termLinesOf(part)
      parts.push({ seq: firstSeq + parts.length, lines: () => lines, passages: () => part.passages })
      await yieldIfDue()
    }
  }
  return parts
}

export async function compactedParts(transcript: Transcript): Promise<IndexedPart[]> {
  const upTo = transcript.compactedUpTo
  if (upTo === undefined) return []
  if (made.get(transcript)?.upTo !== upTo) made.set(transcript, { upTo, parts: partsUpTo(transcript, upTo) })
  return made.get(transcript)!.parts
}
