/** Turns the facts into the one message, within `maxBytes`. */
import type { Settings } from '../config.ts'
import { OPENER, WORDING, type Wording } from '../messages/pointer.ts'
import type { Handoff } from '../notes/handoff/find.ts'
import type { JournalCounts } from '../notes/journal/standing.ts'
import { quoteSummary, quoteTail } from '../sessions/excerpts.ts'
import { shortId } from '../sessions/ids.ts'
import type { Digest } from '../store/rows.ts'
import { bytes, clip, clipChars } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { oneLine } from '../text/quote.ts'
import { formatDay, formatTime } from '../text/time.ts'

const RELATED_BYTES = 160

export interface PointerFacts {
  digest: Digest
  /** The folder that the session worked in, if it is not this workspace. */
  elsewhere?: string | undefined
  handoff?: Handoff | undefined
  journal?: JournalCounts | undefined
  related?: { id: string; title: string; time: number } | undefined
  /** Whether the model has our recall tool. */
  hasTool: boolean
  language: Language
  zone?: string | undefined
}

export type Tier = 'handoff' | 'summary' | 'tail'

export interface Rendered {
  text: string
  tiers: Tier[]
}

/** What a draft may spend. */
interface Allowance {
  clauses: number
  summary: number
  tail: number
  title: number
}

function handoffSentence({ handoff, zone }: PointerFacts, words: Wording): string {
  if (!handoff) return ''
  const path = oneLine(handoff.path)
  const when = (handoff.dayOnly ? formatDay : formatTime)(handoff.time, zone)
  // A file's name is somebody's text too.
  return (handoff.stale ? words.staleHandoff : words.handoff)(/\s/.test(path) ? JSON.stringify(path) : path, when)
}

function journalClause({ journal }: PointerFacts, words: Wording): string {
  const count = (n: number): string => `${n}${journal?.partial ? '+' : ''}`
  const counts = [
    journal?.decisions ? words.decisions(count(journal.decisions)) : '',
    journal?.delegations ? words.delegations(count(journal.delegations)) : '',
  ].filter(Boolean)
  return counts.length > 0 ? words.journal(counts) : ''
}

function relatedClause({ related, zone }: PointerFacts, words: Wording, maxTitleChars: number): string {
  if (!related) return ''
  const line = (title: string): string =>
    words.related(words.title(title), formatDay(related.time, zone), shortId(related.id))
  return line(clip(clipChars(oneLine(related.title), maxTitleChars), RELATED_BYTES - bytes(line(''))))
}

function draft(facts: PointerFacts, { maxTitleChars }: Settings, allowance: Allowance): Rendered {
  const { digest, handoff, language } = facts
  const words = WORDING[language]
  const id = shortId(digest.id)
  const title = clip(clipChars(oneLine(digest.title), maxTitleChars), allowance.title)
  const head =
    OPENER[language] +
    words.session(words.title(title || words.untitled), formatTime(digest.promptAt, facts.zone), id) +
    (facts.elsewhere ? words.folder(JSON.stringify(oneLine(facts.elsewhere))) : '') +
    handoffSentence(facts, words)

  const needsMore = !handoff || handoff.stale
  const summary = needsMore ? quoteSummary(digest, words, allowance.summary) : ''
  const tail = needsMore && (!summary || digest.summary?.wentOn) ? quoteTail(digest, words, allowance.tail) : ''
  const clauses = [
    summary || tail ? (facts.hasTool ? words.byTool(id) : words.byMention) : '',
    journalClause(facts, words),
    relatedClause(facts, words, maxTitleChars),
  ].slice(0, allowance.clauses)

  const present: Record<Tier, unknown> = { handoff, summary, tail }
  return {
    text: [head, summary, tail, ...clauses].filter(Boolean).join('\n'),
    tiers: (Object.keys(present) as Tier[]).filter((tier) => present[tier]),
  }
}

/** Undefined if not even the bare pointer fits. */
export function render(facts: PointerFacts, settings: Settings): Rendered | undefined {
  const { summaryBytes, tailBytes, maxBytes } = settings
  const allowance: Allowance = { clauses: 3, summary: summaryBytes, tail: tailBytes, title: bytes(facts.digest.title) }
  let rendered = draft(facts, settings, allowance)
  const fits = (): boolean => bytes(rendered.text) <= maxBytes

  // Each part in turn yields as little as it must, which a binary search finds.
  for (const part of ['clauses', 'summary', 'tail', 'title'] as const) {
    if (fits()) break
    const fitsWith = (amount: number): boolean => {
      allowance[part] = amount
      rendered = draft(facts, settings, allowance)
      return fits()
    }
    let [low, high] = [0, allowance[part]]
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if (fitsWith(middle)) low = middle
      else high = middle
    }
    fitsWith(low)
  }
  return fits() ? rendered : undefined
}
