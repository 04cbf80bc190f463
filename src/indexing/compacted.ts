/** What compaction has taken from an open chat, cut up for search. It stays in memory, as the chat may be private or in mid-turn. */
import { yieldIfDue } from '../platform/event-loop.ts'
import { FIRST_COMMAND_SEQ, type IndexedPart } from '../store/rows.ts'
import type { Transcript } from '../work/transcript.ts'
import { partsOf, termLinesOf } from './parts.ts'
import { listedIn } from './sessions.ts'

const made = new WeakMap<Transcript, { upTo: number; parts: Promise<IndexedPart[]> }>()

async function partsUpTo(transcript: Transcript, upTo: number): Promise<IndexedPart[]> {
  const { said, commands = [], header, movedTo } = transcript
  const isTaken = ({ seq = Infinity }: { seq?: number | undefined }): boolean => seq <= upTo
  // Files and todos have only a time.
  const keptSince = said.find((message) => !isTaken(message))?.at ?? Infinity
  const labels = [...partsOf(listedIn(transcript, movedTo ?? header.cwd ?? '').filter(({ at }) => at < keptSince))]
  const parts: IndexedPart[] = []
  for (const [firstSeq, some] of [
    [-labels.length, labels],
    [0, partsOf(said.filter(isTaken))],
    [FIRST_COMMAND_SEQ, partsOf(commands.filter(isTaken))],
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
