/** What compaction has taken from an open chat, cut up for search. It stays in memory, as the chat may be private or in mid-turn. */
import { yieldIfDue } from '../platform/event-loop.ts'
import { FIRST_COMMAND_SEQ, type IndexedPart } from '../store/rows.ts'
import type { Transcript } from '../work/transcript.ts'
import { partsOf, termLinesOf } from './parts.ts'
import { contentOf } from './sessions.ts'

const made = new WeakMap<Transcript, { upTo: number; parts: Promise<IndexedPart[]> }>()

async function partsUpTo(transcript: Transcript, upTo: number): Promise<IndexedPart[]> {
  const { entries, header, movedTo } = transcript
  const taken = entries.filter(({ seq = Infinity }) => seq <= upTo)
  const content = contentOf(taken, movedTo ?? header.cwd ?? '')
  const labels = [...partsOf(content.labels)]
  const parts: IndexedPart[] = []
  for (const [firstSeq, some] of [
    [-labels.length, labels],
    [0, partsOf(content.text)],
    [FIRST_COMMAND_SEQ, partsOf(content.commands)],
  ] as const) {
    for (const part of some) {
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
