/** Builds the pointer's lines about the journal. Entries are quoted, because they may come from anyone's commit. */
import type { PointerText } from '../messages/pointer.ts'
import type { JournalFacts } from '../notes/journal/facts.ts'
import { bytes, clipWords } from '../text/budget.ts'
import { publishableLine } from '../work/publishable.ts'

const DECISIONS_BYTES = 300
const DECISION_BYTES = 200

/** Quotes the newest decisions that still apply, and counts the rest. If `quotes` is false, it only counts them. */
export function journalLines(journal: JournalFacts | undefined, words: PointerText, quotes: boolean): string {
  const { decisions = [], delegations = 0, partial = false } = journal ?? {}
  const count = (n: number): string => `${n}${partial ? '+' : ''}`
  const lines: string[] = []
  for (const decision of quotes ? decisions : []) {
    const line = `> ${clipWords(publishableLine(decision), DECISION_BYTES)}`
    if (bytes([...lines, line].join('\n')) > DECISIONS_BYTES) break
    lines.push(line)
  }
  const more = decisions.length - lines.length
  const counts = [
    more > 0 || (partial && decisions.length > 0) ? words.decisions(count(more), lines.length > 0) : '',
    delegations > 0 ? words.delegations(count(delegations)) : '',
  ].filter(Boolean)
  return [
    ...(lines.length > 0 ? [words.standing, ...lines] : []),
    ...(counts.length > 0 ? [words.journal(counts)] : []),
  ].join('\n')
}
