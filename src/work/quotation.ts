/** Builds the quoted part of a pointer. Sentences from the chosen work and from related chats share one byte limit. */
import type { PointerText } from '../messages/pointer.ts'
import { bytes } from '../text/budget.ts'
import { quoteBlocks, type QuotedBlock, type QuotedLine, quoteLines } from '../text/quoted-lines.ts'
import { termsOf } from '../text/terms.ts'
import type { Work } from './account.ts'
import type { Digest } from './digest.ts'
import { factLines, filesLine } from './fact-lines.ts'
import { hasSubject, replyTo, type ShortReply } from './reply.ts'
import { type SectionName, sectionsOf } from './sections.ts'
import { piecesOf, type TurnWeight, withBestShortened, WORTH } from './sentence-scores.ts'
import { linesOfTurn } from './turn-lines.ts'
import { isRequest, isSameTurn, RECENT_TURNS, type Turn } from './turns.ts'

/** The sections of a summary, in the order in which they are quoted. */
const SECTION_WORTH: Record<SectionName, number> = {
  work: 1.5,
  next: 1.5,
  pending: 1.2,
  request: 1,
  context: 1,
  whole: 1,
}
/**
 * A first request, a summary's section or a last answer is quoted whole if it fits in this share of its byte limit. The
 * limit is `tailBytes` for the last answer, and `summaryBytes` for the other two.
 */
const WHOLE_SHARE = { first: 0.75, section: 0.5, last: 0.6 }
const MAX_RELATED_CHATS = 2
/** A turn of another chat is not quoted if its relevance is lower than this. */
const MIN_RELEVANCE = 0.5
const GAP: QuotedLine = { label: '', pieces: [], leavesGap: true }

/** A turn that matches the new prompt. */
export interface MatchedTurn {
  chat: Digest
  /** The latest chat that continued `chat`. */
  successor?: Digest | undefined
  turn: Turn
  /** How well it matches compared with the best turn, from 0 to 1. */
  relevance: number
  /** How sure we are that the turn does not match by chance. */
  strength: 'weak' | 'fair' | 'strong'
}

/** What the new prompt is about. A term has a higher `weight` the rarer it is. The best match is first. */
export interface Focus {
  terms: { text: string; weight: number }[]
  matches: MatchedTurn[]
}

interface QuotationRequest {
  words: PointerText
  prompt: string
  focus?: Focus | undefined
  summaryBytes: number
  tailBytes: number
  /** `short` omits earlier turns that do not match. `matches` has only strong matches, and is sent with a handoff. */
  form: 'full' | 'short' | 'matches'
  /** Says how the last turn ended. */
  state: string
  /** Makes a related chat's heading from the latest of its turns that match. */
  relatedHeading(latest: MatchedTurn): string
}

interface Quotation {
  text: string
  /** The other chats that `text` quotes. */
  related: Digest[]
  hasSummary: boolean
}

/** Scores how much of the prompt a sentence contains. Matching the prompt's two rarest terms is enough to score 1. */
function shareOfPrompt(terms: Focus['terms'] = []): TurnWeight['shareOf'] {
  const [rarest = 0, next = 0] = terms.map(({ weight }) => weight).sort((a, b) => b - a)
  return (sentence) => {
    const own = new Set(terms.length > 0 ? termsOf(sentence) : [])
    const found = terms.reduce((sum, { text, weight }) => sum + (own.has(text) ? weight : 0), 0)
    return found && Math.min(1, found / (rarest + next))
  }
}

/** Everything that the lines of one quotation depend on. */
interface Quoting extends QuotationRequest {
  work: Work
  matches: MatchedTurn[]
  reply: ShortReply | undefined
  shareOf: TurnWeight['shareOf']
}

const matchOf = ({ matches }: Quoting, turn: Turn): MatchedTurn | undefined =>
  matches.find((match) => isSameTurn(match.turn, turn))

/** The lines of the turns before the last. If a summary is quoted, only the first request and matching turns remain. */
function earlierLines(quoting: Quoting, hasSummary: boolean): QuotedLine[] {
  const { work, form, words, summaryBytes, shareOf } = quoting
  const turns = work.turns.slice(work.firstRequest ? work.turns.indexOf(work.firstRequest) : 0)
  let back = turns.slice(0, -1).filter(isRequest).length + 1
  return turns.slice(0, -1).flatMap((turn, index) => {
    if (isRequest(turn)) back--
    const match = matchOf(quoting, turn)
    // The short form needs the last request too, if the last prompt was only "continue".
    const isByPosition =
      form === 'short'
        ? back === 1 && !isRequest(turns.at(-1)!)
        : form === 'full' && (index === 0 || (!hasSummary && back < RECENT_TURNS))
    if (!isByPosition && (!match || (form === 'short' && match.strength !== 'strong'))) return GAP
    const interrupts = index > 0 && (turns[index - 1]!.end?.ending ?? 'stopped') === 'stopped'
    const weight: TurnWeight = {
      back: Math.max(1, back),
      relevance: match?.relevance ?? 0,
      promptKind: index === 0 ? 'first' : interrupts ? 'interruption' : undefined,
      wholeUpTo: WHOLE_SHARE.first * summaryBytes,
      shareOf,
    }
    const lines = linesOfTurn(match?.turn ?? turn, weight, words)
    const lacksAnswer = !match && (hasSummary || (!turn.answers[0] && turn.end?.ending === 'completed'))
    return lacksAnswer ? [...lines.slice(0, 1), GAP] : lines
  })
}

function lastLines(quoting: Quoting): QuotedLine[] {
  const { work, form, words, tailBytes, reply, shareOf } = quoting
  const turn = work.turns.at(-1)!
  const match = matchOf(quoting, turn)
  if (tailBytes === 0 || (form === 'matches' && !match && !reply?.answers)) return []
  const wholeUpTo = Math.floor(WHOLE_SHARE.last * tailBytes)
  const promptKind = turn === work.firstRequest ? 'first' : undefined
  const weight = { back: 0, relevance: match?.relevance ?? 0, promptKind, wholeUpTo, shareOf } as const
  const lines = linesOfTurn(turn, weight, words, reply?.parts)
  // The prompt is cut, so that there is always room for the answer.
  for (const [index, line] of lines.entries()) {
    const maxBytes = index === 0 && lines.length > 1 && isRequest(turn) ? wholeUpTo : Infinity
    line.pieces = withBestShortened(line.pieces, maxBytes, WORTH.lastExchange)
  }
  return form === 'matches' ? lines : [...lines, filesLine(work, words)]
}

/** The blocks of the earlier turns and of the summary. An outdated summary gives only its "Critical Context" part. */
function earlierBlocks(quoting: Quoting): [turns: QuotedBlock, summary: QuotedBlock] {
  const { work, form, words, summaryBytes, shareOf } = quoting
  const sections = form === 'full' && summaryBytes > 0 && work.summary ? sectionsOf(work.summary.text) : {}
  const hasSummary = work.summary?.age !== 'outdated' && Object.keys(sections).length > 0
  const lineOf = (name: SectionName): QuotedLine => {
    const worth = (i: number, _: number, text: string): number => SECTION_WORTH[name] / (1 + 0.35 * i) + shareOf(text)
    const pieces = piecesOf(sections[name] ?? '', worth, WHOLE_SHARE.section * summaryBytes)
    return { label: words.sections[name], pieces: withBestShortened(pieces) }
  }
  const turns = summaryBytes > 0 ? earlierLines(quoting, hasSummary) : []
  return [
    { heading: words.earlier, lines: hasSummary ? turns : [...turns, lineOf('context')] },
    {
      heading: work.summary?.age === 'current' ? words.summary : words.passedSummary,
      lines: hasSummary ? (Object.keys(SECTION_WORTH) as SectionName[]).map(lineOf) : [],
    },
  ]
}

/** Each related chat gets a heading with its title, date and id, so that the model does not take old text for new. */
function relatedBlocks(quoting: Quoting): (QuotedBlock & { chat: Digest })[] {
  const { work, matches, words, shareOf, relatedHeading } = quoting
  const foreign = matches.filter(
    ({ turn, relevance, strength }) =>
      turn.answers[0] &&
      strength !== 'weak' &&
      relevance >= MIN_RELEVANCE &&
      !work.turns.some((own) => isSameTurn(own, turn)),
  )
  return [...Map.groupBy(foreign, ({ chat }) => chat)].slice(0, MAX_RELATED_CHATS).map(([chat, own]) => {
    own.sort((a, b) => a.turn.prompt.at - b.turn.prompt.at)
    const lines = own.flatMap(({ turn, relevance }) =>
      linesOfTurn(turn, { back: Infinity, relevance, wholeUpTo: 0, shareOf }, words),
    )
    // These turns are not consecutive, so an omitted turn is not marked with "…". An omitted answer still is.
    for (const line of lines) line.leavesGap &&= line.needs !== undefined
    return { chat, heading: relatedHeading(own.at(-1)!), lines }
  })
}

/** A handoff may omit a plan or a failure, so we still quote those two. For the other facts we rely on the handoff. */
const onlyPlanAndFailure = (work: Work): Work => ({
  ...work,
  goal: undefined,
  question: undefined,
  unknownOutcome: undefined,
  todos: [],
  deliverables: [],
})

/** Scores the sentences once. The function that it returns makes the quotation for a given number of bytes. */
export function quoteWork(work: Work, request: QuotationRequest): (maxBytes: number) => Quotation {
  const { words, prompt, focus, summaryBytes, tailBytes, form, state } = request
  const reply = replyTo(work.turns, prompt)
  // A prompt such as "Option 2" refers to the list in the last answer. Other turns with those words would mislead.
  const usesMatches = summaryBytes > 0 && reply?.answers !== 'list'
  const matches = (usesMatches && focus ? focus.matches : []).filter(
    ({ strength }) => strength === 'strong' || form === 'full' || (form === 'short' && strength === 'fair'),
  )
  const quoting = { ...request, work, matches, reply, shareOf: shareOfPrompt(focus?.terms) }
  const isOnSubject = ({ chat }: { chat: Digest }): boolean =>
    matches.some((match) => match.chat === chat && match.strength === 'strong' && hasSubject(match.turn.prompt.text))
  // "Go for it" answers this chat's last question. Quoting another chat that had the same prompt would mislead.
  const related = relatedBlocks(quoting).filter((block) => !reply?.answers || isOnSubject(block))
  // A short prompt that clearly matches another chat's subject is not a reply to this chat's last answer.
  if (related.some(isOnSubject)) quoting.reply = undefined
  const last = { heading: words.tail(state), lines: lastLines(quoting) }
  const blocks = [...earlierBlocks(quoting), last, ...related]
  // The short form has room for the last prompt and answer, and a little more if other turns are quoted too.
  const hasMore = blocks.some((block) => block !== last && block.lines.some(({ pieces }) => pieces.length > 0))
  const shortBytes = tailBytes + (hasMore ? Math.floor(summaryBytes / 3) : 0)

  return (maxBytes) => {
    const total = Math.min(maxBytes, summaryBytes + tailBytes)
    // Facts (plan, todos, failure) get their bytes before ordinary sentences. They get more if a plan is not yet begun.
    const share = form === 'matches' ? 0.3 : work.plan && work.plan.state !== 'begun' ? 0.65 : 0.45
    const factRoom = Math.floor(share * total)
    const facts = tailBytes > 0 ? factLines(form === 'matches' ? onlyPlanAndFailure(work) : work, words, factRoom) : []
    const room = total - bytes(quoteLines('', facts, factRoom))
    const [earlier, summary, tail, ...others] = quoteBlocks(
      blocks,
      Math.min(room, form === 'short' ? shortBytes : room),
    )
    const withFacts = (text: string): string =>
      [earlier, summary, tail || form !== 'matches' ? tail && tail + text : text.trim(), ...others]
        .filter(Boolean)
        .join('\n')
    return {
      text: withFacts(quoteLines('', facts, total - bytes(withFacts('')))),
      related: related.filter((_, index) => others[index]).map(({ chat }) => chat),
      hasSummary: summary !== '',
    }
  }
}
