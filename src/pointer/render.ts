/** Turns the facts into the one message, within `maxBytes`. */
import type { Settings } from '../config.ts'
import { OPENER, WORDING, type Wording } from '../messages/pointer.ts'
import type { JournalCounts } from '../notes/journal/standing.ts'
import { bytes, clipChars, clipWords, share } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { oneLine, quoteName } from '../text/quote.ts'
import { DAY, formatDay, formatTime } from '../text/time.ts'
import type { Work } from '../work/chain.ts'
import { quoteSummary, quoteTail, type Running } from '../work/excerpts.ts'
import { shortId } from '../work/ids.ts'
import { changesText, type GitChanges } from './changes.ts'
import type { Handoff } from './handoff.ts'
import type { Others } from './others.ts'

const OTHERS_BYTES = 160

export interface PointerFacts {
  work: Work
  picked: boolean
  running: Running
  /** The folder that the session worked in, if it is not this workspace. */
  elsewhere?: string | undefined
  git?: GitChanges | undefined
  handoff?: Handoff | undefined
  journal?: JournalCounts | undefined
  others?: Others | undefined
  /** Whether the model has our recall tool. */
  hasTool: boolean
  language: Language
  now: number
  zone?: string | undefined
}

export interface Rendered {
  text: string
  quoted: ('summary' | 'tail')[]
}

/** What a draft may spend. */
interface Allowance {
  clauses: number
  summary: number
  tail: number
  title: number
}

function firstLine(facts: PointerFacts, words: Wording, title: string): string {
  const { work, picked, running, elsewhere, git, handoff, language, now, zone } = facts
  const days = Math.floor((now - work.activeAt) / DAY)
  const when = [formatTime(work.promptAt, zone), ...(days > 0 ? [words.daysAgo(days)] : [])]
  return [
    OPENER[language],
    words.session(words.title(title || words.untitled), when, shortId(work.id)),
    picked && words.picked,
    running === 'yes' && words.stillRunning,
    elsewhere && words.folder(JSON.stringify(oneLine(elsewhere))),
    changesText(git, language),
    handoff &&
      words.handoff[handoff.standing](
        quoteName(handoff.path),
        (handoff.dayOnly ? formatDay : formatTime)(handoff.time, zone),
      ),
  ]
    .filter(Boolean)
    .join('')
}

function journalClause({ journal }: PointerFacts, words: Wording): string {
  const count = (n: number): string => `${n}${journal?.partial ? '+' : ''}`
  const counts = [
    journal?.decisions ? words.decisions(count(journal.decisions)) : '',
    journal?.delegations ? words.delegations(count(journal.delegations)) : '',
  ].filter(Boolean)
  return counts.length > 0 ? words.journal(counts) : ''
}

function othersClause({ works }: Others, words: Wording, maxTitleChars: number): string {
  const line = (titles: readonly string[]): string =>
    words.others(works.map(({ id }, index) => words.other(words.title(titles[index] ?? ''), shortId(id))))
  const titles = works.map(({ title }) => clipChars(oneLine(title) || words.untitled, maxTitleChars))
  const shares = share(
    titles.map((title) => ({ need: bytes(title), weight: 1 })),
    OTHERS_BYTES - bytes(line([])),
  )
  return works.length > 0 ? line(titles.map((title, index) => clipWords(title, shares[index]!))) : ''
}

function draft(facts: PointerFacts, { maxTitleChars }: Settings, allowance: Allowance): Rendered {
  const { work, running, handoff, others, hasTool, language } = facts
  const words = WORDING[language]
  const title = clipWords(clipChars(oneLine(work.title), maxTitleChars), allowance.title)

  const isCovered = handoff?.standing === 'fresh' && running !== 'yes'
  const summary = isCovered ? '' : quoteSummary(work, words, allowance.summary)
  const afterSummary = summary !== '' && work.summary?.age === 'current'
  const tail = isCovered ? '' : quoteTail(work, words, allowance.tail, { running, afterSummary })
  const clauses = [
    summary || tail ? (hasTool ? words.byTool(shortId(work.id)) : words.byMention) : '',
    journalClause(facts, words),
    others && (others.passedOver || !isCovered) ? othersClause(others, words, maxTitleChars) : '',
  ].slice(0, allowance.clauses)

  return {
    text: [firstLine(facts, words, title), summary, tail, ...clauses].filter(Boolean).join('\n'),
    quoted: [...(summary ? ['summary' as const] : []), ...(tail ? ['tail' as const] : [])],
  }
}

/** Undefined if not even the bare pointer fits. */
export function render(facts: PointerFacts, settings: Settings): Rendered | undefined {
  const { summaryBytes, tailBytes, maxBytes } = settings
  const allowance: Allowance = { clauses: 3, summary: summaryBytes, tail: tailBytes, title: bytes(facts.work.title) }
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
