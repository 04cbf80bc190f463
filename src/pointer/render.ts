/** Turns the facts into the pointer's text, within `maxBytes`. */
import { maxBytesOf, type Settings } from '../config.ts'
import { OPENER, POINTER_TEXT, type PointerText } from '../messages/pointer.ts'
import type { JournalFacts } from '../notes/journal/facts.ts'
import { bytes, clipChars, clipWords, divideBudget } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { oneLine, quoteName } from '../text/quote.ts'
import { DAY, formatTime } from '../text/time.ts'
import type { Work } from '../work/account.ts'
import { shortId } from '../work/ids.ts'
import { type Quotation, quoteWork } from '../work/quotation.ts'
import { changesText, commitsLine, type GitChanges } from './changes.ts'
import type { Handoff } from './handoff.ts'
import { journalLines } from './journal-lines.ts'
import type { Others } from './others.ts'
import type { Running } from '../sessions/running.ts'

const OTHERS_BYTES = 160
/**
 * With a fresh handoff, we cut the title so that the first line fits in `HANDOFF_LINE_BYTES`. The title may always use
 * at least `MIN_TITLE_BYTES`.
 */
const [HANDOFF_LINE_BYTES, MIN_TITLE_BYTES] = [180, 20]
/** `summaryBytes` and `tailBytes` are multiplied by this for a session that the user asked for. */
const ASKED_FACTOR = 3

export interface PointerFacts {
  work: Work
  /** How the user asked for this chat: by picking it, or by typing its id. Undefined if they did not ask. */
  asked?: 'picked' | 'id' | undefined
  /** True if the new prompt is about a different subject than the chosen chat. */
  isOtherSubject?: boolean
  running: Running
  /** The folder that the session worked in, if it is not this workspace. */
  elsewhere?: string | undefined
  git?: GitChanges | undefined
  handoff?: Handoff | undefined
  journal?: JournalFacts | undefined
  others?: Others | undefined
  /** Whether the model has our recall tool. */
  hasTool: boolean
  language: Language
  now: number
  zone?: string | undefined
}

interface Rendered {
  text: string
  /** The title as it appears in the text. */
  title: string
  /** What the pointer uses to describe the chat. `foreign` means nothing, because the new prompt is on another subject. */
  tier: 'handoff' | 'summary' | 'tail' | 'foreign' | 'none'
}

function firstLine(facts: PointerFacts, words: PointerText, title: string): string {
  const { work, asked, running, elsewhere, git, handoff, language, now, zone } = facts
  const days = Math.floor((now - work.activeAt) / DAY)
  const when = [formatTime(work.promptAt, zone), ...(days > 0 ? [words.daysAgo(days)] : [])]
  return [
    OPENER[language],
    words.session(words.title(title || words.untitled), when, shortId(work.id)),
    asked === 'picked' && words.picked,
    running === 'yes' && words.stillRunning,
    running === 'waiting' && words.waiting,
    elsewhere && words.folder(JSON.stringify(oneLine(elsewhere))),
    changesText(git, language),
    handoff && words.handoff[handoff.standing](quoteName(handoff.path), formatTime(handoff.time, zone)),
  ]
    .filter(Boolean)
    .join('')
}

function othersClause({ works }: Others, words: PointerText, maxTitleChars: number): string {
  const line = (titles: readonly string[]): string =>
    words.others(works.map(({ id }, index) => words.other(words.title(titles[index] ?? ''), shortId(id))))
  const titles = works.map(({ title }) => clipChars(oneLine(title) || words.untitled, maxTitleChars))
  const shares = divideBudget(
    titles.map((title) => ({ need: bytes(title), weight: 1 })),
    OTHERS_BYTES - bytes(line([])),
  )
  return works.length > 0 ? line(titles.map((title, index) => clipWords(title, shares[index]!))) : ''
}

const joined = (...lines: string[]): string => lines.filter(Boolean).join('\n')

/** Returns undefined if even the first line does not fit. */
export function render(facts: PointerFacts, settings: Settings): Rendered | undefined {
  const { work, asked, isOtherSubject, running, git, handoff, journal, others, hasTool, language } = facts
  const words = POINTER_TEXT[language]
  const factor = asked ? ASKED_FACTOR : 1
  const quotesAny = settings.summaryBytes + settings.tailBytes > 0
  const isCovered = handoff?.standing === 'fresh' && running !== 'yes'
  const isQuoted = quotesAny && !isCovered && !isOtherSubject
  const [summaryBytes, tailBytes] = isQuoted ? [factor * settings.summaryBytes, factor * settings.tailBytes] : [0, 0]
  const decisions = journalLines(journal, words, quotesAny)
  const maxBytes = settings.maxBytes ?? maxBytesOf(settings, factor) + bytes(`\n${decisions}`) - Number(!decisions)

  const titleRoom = Math.max(MIN_TITLE_BYTES, HANDOFF_LINE_BYTES - bytes(firstLine(facts, words, '.')) + 1)
  const wanted = clipWords(clipChars(oneLine(work.title), settings.maxTitleChars), isCovered ? titleRoom : Infinity)
  const over = bytes(firstLine(facts, words, wanted)) - maxBytes
  const title = over > 0 ? clipWords(wanted, bytes(wanted) - over) : wanted
  const head = firstLine(facts, words, title)
  if (bytes(head) > maxBytes) return undefined

  // If space is short, the quotation first loses up to half of `summaryBytes`. Then we drop these lines, last first.
  const clauses = [
    decisions,
    isQuoted ? (hasTool ? words.byTool(shortId(work.id)) : words.byMention) : '',
    others && (others.passedOver || !isCovered || isOtherSubject)
      ? othersClause(others, words, settings.maxTitleChars)
      : '',
    isQuoted ? commitsLine(git, language) : '',
  ]
  const state = running === 'no' ? words.endings[work.ending] : words.running[running]
  const whole = quoteWork(work, words, { summaryBytes, tailBytes }, state)
  const shortened = (room: number): Quotation => {
    const tail = Math.max(0, Math.min(tailBytes, bytes(whole.tail), room))
    return quoteWork(
      work,
      words,
      { summaryBytes: Math.max(0, Math.min(summaryBytes, room - tail)), tailBytes: tail },
      state,
    )
  }
  const textOf = ({ earlier, summary, tail }: Quotation): string => joined(earlier, summary, tail)
  // Three bytes are reserved for the line breaks before the quotation's three blocks.
  const room = (): number => maxBytes - bytes(joined(head, ...clauses)) - (isQuoted ? 3 : 0)
  const least = Math.min(bytes(textOf(whole)), tailBytes + summaryBytes / 2)
  while (clauses.length > 0 && room() < least) clauses.pop()
  const quotation = bytes(textOf(whole)) <= room() ? whole : shortened(room())

  const [rules = '', history = '', otherWork = '', commits = ''] = clauses
  const quoted = textOf(quotation)
  const tier = isCovered
    ? 'handoff'
    : isOtherSubject
      ? 'foreign'
      : quotation.summary
        ? 'summary'
        : quoted
          ? 'tail'
          : 'none'
  return { text: joined(head, commits, quoted, rules, quoted && history, otherWork), title, tier }
}
