/** Builds the quoted part of a pointer. The sentences of the work and of related chats compete for one budget. */
import type { PointerText } from '../messages/pointer.ts'
import { bytes } from '../text/budget.ts'
import { partsAnsweredBy } from '../text/closing.ts'
import { quoteBlocks, type QuotedBlock, type QuotedLine, quoteLines } from '../text/quoted-lines.ts'
import { termsOf } from '../text/terms.ts'
import type { Work } from './account.ts'
import type { Digest } from './digest.ts'
import { factLines, filesLine } from './fact-lines.ts'
import { type SectionName, sectionsOf } from './sections.ts'
import { linesOfTurn, piecesOf, type TurnWeight, withBestShortened } from './turn-lines.ts'
import { RECENT_TURNS, type Turn } from './turns.ts'
const P = (k: string, d: number): number => (globalThis as any).P?.[k] ?? d

const SECTION_WORTH: Record<SectionName, number> = { work: 1.5, next: 1.5, pending: 1.2, request: 1, context: 1, whole: 1 }
/** The largest share of `summaryBytes` for an uncut first request, and of `tailBytes` for an uncut last answer. */
const WHOLE_SHARE = { first: 0.75, last: 0.6 }
const GAP: QuotedLine = { label: '', pieces: [], leavesGap: true }

export interface Focus {
  terms: { text: string; weight: number }[]
  matches: { chat: Digest; turn: Turn; relevance: number; isGood: boolean }[]
}

interface QuotationRequest {
  words: PointerText
  prompt: string
  focus?: Focus | undefined
  summaryBytes: number
  tailBytes: number
  maxBytes: number
  form: 'full' | 'short' | 'matches'
  /** Says how the last turn ended. */
  state: string
  relatedHeading(chat: Digest, at: number): string
}

export interface Quotation {
  text: string
  related: Digest[]
  hasSummary: boolean
}

function sharer(terms: Focus['terms']): TurnWeight['shareOf'] {
  const enough = terms.map(({ weight }) => weight).sort((a, b) => b - a).slice(0, P('enough', 3)).reduce((a, b) => a + b, 0)
  return (sentence) => {
    const own = new Set(terms.length > 0 ? termsOf(sentence) : [])
    return Math.min(1, terms.reduce((sum, { text, weight }) => sum + (own.has(text) ? weight / enough : 0), 0))
  }
}

export function quoteWork(work: Work, request: QuotationRequest): Quotation {
  const { words, prompt = '', focus, summaryBytes, tailBytes, form, state, relatedHeading } = request
  const shareOf = sharer(focus?.terms ?? [])
  const lastTurn = work.turns.at(-1)!
  const answered = bytes(prompt) <= P('shortPrompt', 60) ? partsAnsweredBy(prompt, lastTurn.answers.at(-1)?.text ?? '') : undefined
  const picksItem = answered?.some(({ role }) => role === 'picked')
  const matches = (summaryBytes > 0 && !picksItem ? (focus?.matches ?? []) : []).filter(({ isGood }) => isGood || form !== 'matches')
  const isOwn = ({ turn }: Focus['matches'][number]): boolean => work.turns.some((each) => each.prompt.at === turn.prompt.at)
  const matchOf = ({ prompt: { at } }: Turn) => matches.find(({ turn }) => turn.prompt.at === at)
  const weightOf = (turn: Turn, back: number): TurnWeight => ({
    back,
    relevance: matchOf(turn)?.relevance ?? 0,
    isFirst: turn === work.firstRequest && back < Infinity,
    wholeUpTo: back === 0 ? WHOLE_SHARE.last * tailBytes : WHOLE_SHARE.first * summaryBytes,
    shareOf,
  })

  const sections = form === 'full' && summaryBytes > 0 && work.summary ? sectionsOf(work.summary.text) : {}
  const usesSummary = work.summary?.age !== 'outdated' && Object.keys(sections).length > 0
  const sectionLine = (name: SectionName, weight = SECTION_WORTH[name]): QuotedLine => ({
    label: words.sections[name],
    pieces: withBestShortened(piecesOf(sections[name] ?? '', (i, _, text) => weight * (1 / (1 + 0.35 * i) + 0.6 * shareOf(text)))),
  })
  const start = work.firstRequest ? work.turns.indexOf(work.firstRequest) : 0
  const earlier = work.turns.slice(start, -1).flatMap((turn, index, all) => {
    const back = all.length - index
    const match = form === 'short' ? undefined : matchOf(turn)
    if (form === 'full' && index === 0 && usesSummary && !match) return [linesOfTurn(turn, weightOf(turn, back), words)[0]!, GAP]
    if (form === 'full' && !usesSummary && (index === 0 || back < RECENT_TURNS)) return linesOfTurn(turn, weightOf(turn, back), words)
    return match ? linesOfTurn({ ...match.turn, end: turn.end }, weightOf(turn, back), words) : GAP
  })
  const last = tailBytes > 0 && (form !== 'matches' || matchOf(lastTurn)) ? linesOfTurn(lastTurn, weightOf(lastTurn, 0), words, answered) : []
  for (const [index, line] of last.entries())
    line.pieces = withBestShortened(line.pieces, index === 0 && last.length > 1 ? Math.floor(WHOLE_SHARE.last * tailBytes) : Infinity, P('lastBest', 3))

  const related = [...Map.groupBy(matches.filter((each) => !isOwn(each)), ({ chat }) => chat)].slice(0, P('chats', 2))
  const blocks: QuotedBlock[] = [
    { heading: words.earlier, lines: summaryBytes > 0 ? [...earlier, ...(usesSummary ? [] : [sectionLine('context', 0.8)])] : [] },
    {
      heading: work.summary?.age === 'current' ? words.summary : words.passedSummary,
      lines: usesSummary ? (Object.keys(SECTION_WORTH) as SectionName[]).map((name) => sectionLine(name)) : [],
    },
    { heading: words.tail(state), lines: last.length > 0 && form !== 'matches' ? [...last, filesLine(work, words)] : last },
    ...related.map(([chat, own]) => {
      const turns = own.map(({ turn }) => turn).sort((a, b) => a.prompt.at - b.prompt.at)
      return { heading: relatedHeading(chat, turns.at(-1)!.prompt.at), lines: turns.flatMap((turn) => linesOfTurn(turn, weightOf(turn, Infinity), words)) }
    }),
  ]

  // Facts get their room before ordinary sentences do. They get more if there is a plan that has not been started.
  const total = Math.min(request.maxBytes, summaryBytes + tailBytes)
  const factRoom = Math.floor((work.plan && work.plan.state !== 'begun' ? 0.65 : 0.45) * total)
  const facts = tailBytes > 0 && form !== 'matches' ? factLines(work, words, factRoom) : []
  const room = total - bytes(quoteLines('', facts, factRoom))
  const [before, summary, tail, ...others] = quoteBlocks(blocks, form === 'short' && related.length === 0 ? Math.min(room, tailBytes) : room)
  const joined = (quotedFacts: string): string => [before, summary, tail && tail + quotedFacts, ...others].filter(Boolean).join('\n')
  return {
    text: joined(quoteLines('', facts, total - bytes(joined('')))),
    related: related.filter((_, index) => others[index]).map(([chat]) => chat),
    hasSummary: summary !== '',
  }
}
