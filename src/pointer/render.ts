/** Turns the facts into the pointer's text, within `maxBytes`. */
import { maxBytesOf, type Settings } from '../config.ts'
import { OPENER, POINTER_TEXT, type PointerText } from '../messages/pointer.ts'
import { bytes, clipChars, clipWords, divideBudget } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { oneLine, quoteName } from '../text/quote.ts'
import { DAY, formatTime } from '../text/time.ts'
import type { Work } from '../work/account.ts'
import type { Digest } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import { type Focus, type MatchedTurn, quoteWork } from '../work/quotation.ts'
import { changesText, commitsLine, type GitChanges } from './changes.ts'
import type { Handoff } from './handoff.ts'
import type { JournalLines } from './journal-lines.ts'
import type { Others } from './others.ts'
import type { Running } from '../sessions/running.ts'

const [MAX_OTHERS, OTHERS_BYTES] = [2, 160]
const RELATED_TITLE_BYTES = 60
/**
 * With a fresh handoff, we cut the title so that the first line fits in `HANDOFF_LINE_BYTES`. The title may always use
 * at least `MIN_TITLE_BYTES`.
 */
const [HANDOFF_LINE_BYTES, MIN_TITLE_BYTES] = [180, 20]
/** `summaryBytes` and `tailBytes` are multiplied by this for a session that the user asked for. */
const ASKED_FACTOR = 3

export interface PointerFacts {
  work: Work
  prompt: string
  focus?: Focus | undefined
  /** How the user asked for this chat: by picking it, or by typing its id. Undefined if they did not ask. */
  asked?: 'picked' | 'id' | undefined
  /** True if the new prompt is about a different subject than the chosen chat. */
  isOtherSubject?: boolean
  running: Running
  /** The folder that the session worked in, if it is not this workspace. */
  elsewhere?: string | undefined
  /** The other workspaces in which a related chat may have run. */
  otherFolders?: string[]
  git?: GitChanges | undefined
  handoff?: Handoff | undefined
  journal?: JournalLines | undefined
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
  /**
   * What the pointer uses to describe the chat. `tail` quotes its messages, with no summary. `short` is a brief
   * quotation of the chat's last messages, used when the new prompt is about another subject.
   */
  tier: 'handoff' | 'summary' | 'tail' | 'short' | 'none'
  /** The other chats that are quoted, and those that are only listed. */
  related: Digest[]
  others: Work[]
}

function whenOf(time: number, { now, zone }: PointerFacts, words: PointerText, lastActive = time): string[] {
  const days = Math.floor((now - lastActive) / DAY)
  return [formatTime(time, zone), ...(days > 0 ? [words.daysAgo(days)] : [])]
}

function firstLine(facts: PointerFacts, words: PointerText, title: string): string {
  const { work, asked, running, elsewhere, git, handoff, language, zone } = facts
  const when = whenOf(work.promptAt, facts, words, work.activeAt)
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

function relatedHeading({ chat, turn, successor }: MatchedTurn, title: string, facts: PointerFacts): string {
  const words = POINTER_TEXT[facts.language]
  const { at } = turn.prompt
  // Later turns may have changed what we quote. So the heading says if this chat, or a later one, continued.
  const later = successor ? words.wentOnIn(shortId(successor.id)) : chat.promptAt > at ? words.wentOn : ''
  const folder = facts.otherFolders?.includes(chat.cwd) ? words.folder(JSON.stringify(oneLine(chat.cwd))) : ''
  return words.related(words.title(title || words.untitled), whenOf(at, facts, words), shortId(chat.id), later) + folder
}

function othersClause(works: readonly Work[], words: PointerText, maxTitleChars: number, maxBytes: number): string {
  const line = (titles: readonly string[]): string =>
    words.others(works.map(({ id }, index) => words.other(words.title(titles[index] ?? ''), shortId(id))))
  const titles = works.map(({ title }) => clipChars(oneLine(title) || words.untitled, maxTitleChars))
  const shares = divideBudget(
    titles.map((title) => ({ need: bytes(title), weight: 1 })),
    maxBytes - bytes(line([])),
  )
  return works.length > 0 ? line(titles.map((title, index) => clipWords(title, shares[index]!))) : ''
}

const joined = (...lines: string[]): string => lines.filter(Boolean).join('\n')

/** Returns undefined if even the first line does not fit. */
export function render(facts: PointerFacts, settings: Settings): Rendered | undefined {
  const { work, prompt, focus, asked, isOtherSubject, running, git, handoff, journal, others, hasTool, language } =
    facts
  const words = POINTER_TEXT[language]
  const factor = asked ? ASKED_FACTOR : 1
  const [summaryBytes, tailBytes] = [factor * settings.summaryBytes, factor * settings.tailBytes]
  const isCovered = handoff?.standing === 'fresh' && running !== 'yes'
  const decisions = journal?.text ?? ''
  // Quoted decisions are never dropped to save space. A line that only says how many there are may be dropped.
  const keptClauses = journal?.quoted ? 1 : 0
  const maxBytes = settings.maxBytes ?? maxBytesOf(settings, factor) + bytes(`\n${decisions}`) - Number(!decisions)
  const titleOf = ({ title }: Digest, room: number): string =>
    clipWords(clipChars(oneLine(title), settings.maxTitleChars), room)

  const titleRoom = Math.max(MIN_TITLE_BYTES, HANDOFF_LINE_BYTES - bytes(firstLine(facts, words, '.')) + 1)
  const wanted = titleOf(work, isCovered ? titleRoom : Infinity)
  const headRoom = maxBytes - keptClauses * bytes(`\n${decisions}`)
  const over = bytes(firstLine(facts, words, wanted)) - headRoom
  const title = over > 0 ? clipWords(wanted, bytes(wanted) - over) : wanted
  const head = firstLine(facts, words, title)
  if (bytes(head) > headRoom) return undefined

  const quote = quoteWork(work, {
    words,
    prompt,
    focus,
    summaryBytes,
    tailBytes,
    form: isCovered ? 'matches' : isOtherSubject ? 'short' : 'full',
    state: running === 'no' ? words.endings[work.ending] : words.running[running],
    relatedHeading: (match) => relatedHeading(match, titleOf(match.chat, RELATED_TITLE_BYTES), facts),
  })
  const listed = others && (others.passedOver || !isCovered || isOtherSubject) ? others.works : []
  const othersLine = (works: Work[], room = OTHERS_BYTES): string =>
    othersClause(works, words, settings.maxTitleChars, Math.min(room, OTHERS_BYTES))
  // If space is short, the quotation first loses up to half of `summaryBytes`. Then we drop these lines, last first.
  const clauses = [
    decisions,
    hasTool ? words.byTool(shortId(work.id)) : words.byMention,
    othersLine(listed.slice(0, MAX_OTHERS)),
    isCovered || isOtherSubject || summaryBytes + tailBytes === 0 ? '' : commitsLine(git, language),
  ]
  const room = (): number => maxBytes - bytes(joined(head, ...clauses)) - 1
  if (room() < tailBytes + summaryBytes / 2) {
    const least = Math.min(bytes(quote(Infinity).text), tailBytes + summaryBytes / 2)
    while (clauses.length > keptClauses && room() < least) clauses.pop()
  }
  const { text, related, hasSummary } = quote(room())

  const [rules = '', history = '', reserved = '', commits = ''] = clauses
  // A chat that is quoted is left out of the list of other chats, and the next candidate is listed instead.
  const unquoted = reserved ? listed.filter(({ id }) => !related.some((chat) => chat.id === id)) : []
  const named = unquoted.slice(0, MAX_OTHERS)
  const otherWork = othersLine(named, bytes(reserved) + room() - bytes(text))
  const tier = isCovered ? 'handoff' : !text ? 'none' : isOtherSubject ? 'short' : hasSummary ? 'summary' : 'tail'
  return { text: joined(head, commits, text, rules, text && history, otherWork), title, tier, related, others: named }
}
