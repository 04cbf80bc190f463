/** Reads a note, or a chat with the earlier chats that it continues, a page at a time. */
import { POINTER_TEXT } from '../messages/pointer.ts'
import { Refusal } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import { hasCommands, type Passage } from '../store/rows.ts'
import { bytes, clip } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { oneLine } from '../text/quote.ts'
import { type QuotedLine, quoteLine, quoteLines, textLine } from '../text/quoted-lines.ts'
import { programsOf } from '../text/shell.ts'
import { formatTime } from '../text/time.ts'
import type { Work } from '../work/account.ts'
import type { Digest } from '../work/digest.ts'
import { factLines, filesLine } from '../work/fact-lines.ts'
import { isSameTurn } from '../work/turns.ts'
import { documentRef, type Hit } from './hits.ts'
import {
  chatName,
  type DocumentWithParts,
  type NumberedTurn,
  numberedTurns,
  OUTLINE_TURNS,
  outlineOf,
} from './outline.ts'
import { itemText, type PageItem, paginate } from './paging.ts'
import { matchingPassages, withFewerErrors } from './passages.ts'
import type { WeighedQuery } from './score.ts'
import { commandEnding } from './snippet.ts'
import { storedMessages } from './stored-turns.ts'

const FACT_BYTES = 1500
const FILES_BYTES = 400
const LAST_COMMANDS = 6
const COMMAND_BYTES = 100
const TITLE_BYTES = 200
/** A model's message between tool calls is left out if it is shorter than this. It only announces the next step. */
const REMARK_BYTES = 400
/** The bytes reserved for the page's number, or for one short line that says what is left out. */
const COUNT_BYTES = 50
const MAX_MATCHES = 300

interface PageRequest {
  /** Oldest first. The last is the one that was asked for, and the others are the chats that it continues. */
  documents: readonly DocumentWithParts[]
  work?: Work | undefined
  running?: Hit['running']
  /** The latest chat that continued this session. */
  successor?: Digest | undefined
  /** A line or two on what has changed in the git repository since the session. */
  changes?: string | undefined
  /** The pointer (our note on earlier work) that the model was given, if it named this session. */
  pointer?: string | undefined
  /** With a query, only matching passages are shown. */
  query: WeighedQuery | undefined
  turn?: number | undefined
  page: number
  pageBytes: number
  language: Language
  zone: string | undefined
}

/** Labels for the roles whose own names would be unclear to a reader. */
const SPEAKERS: Partial<Record<Passage['role'], string>> = {
  plan: 'approved plan',
  proposal: 'plan, not approved',
  reply: 'user, on being asked',
  feedback: 'user, sending a plan back',
  afterword: 'assistant',
  unasked: 'assistant, to a schedule or another session',
}

function itemOf(passage: Passage, turn: NumberedTurn | undefined, { work, zone, language }: PageRequest): PageItem {
  const { at, role, text, errors = [] } = passage
  if (role === 'text') return { label: '', text }
  const when = `[${formatTime(at, zone)}${turn ? SEARCH.inTurn(turn.number)[language] : ''}]`
  // The label says how a turn ended. The last turn is skipped, because the top of the page says how it ended.
  const end = role === 'user' && turn && work?.turns.slice(0, -1).find((each) => isSameTurn(each, turn))?.end
  const ending = end ? POINTER_TEXT[language].endings[end.ending] : ''
  const speaker = (SPEAKERS[role] ?? role) + (ending && ` (${ending})`)
  if (role !== 'command') return { turn: turn?.number, label: `${when} ${speaker}: `, text }
  const run = [text, ...errors].join('\n') + commandEnding(passage, '\n')
  return { turn: turn?.number, label: `${when} $ `, text: run, staysWhole: true }
}

/** True if the time `at` is between the turn's prompt and the next prompt of the same chat. */
function isDuring({ chat, prompt, number }: NumberedTurn, turns: readonly NumberedTurn[], at: number): boolean {
  const next = turns[number]
  return at >= prompt.at && (next?.chat !== chat || at < next.prompt.at)
}

const commandsOf = (turn: NumberedTurn, turns: readonly NumberedTurn[]): Passage[] =>
  turn.chat.parts.filter(hasCommands).flatMap((part) => part.passages().filter(({ at }) => isDuring(turn, turns, at)))

/**
 * Lists the last turn's last commands, because a command can change files that the list of edited files omits. The last
 * failed command is shown with its errors.
 */
function lastCommands(turns: readonly NumberedTurn[], language: Language): PageItem[] {
  const run = commandsOf(turns.at(-1)!, turns).filter(({ text }) => programsOf(text).length > 0)
  const failed = run.findLast(({ errors }) => errors)
  const lines = run.slice(-LAST_COMMANDS).flatMap((each) => {
    const line = `$ ${clip(oneLine(each.text), (each === failed ? 4 : 1) * COMMAND_BYTES)}${commandEnding(each, ' ')}`
    return each === failed ? [line, ...withFewerErrors(each, []).errors!] : line
  })
  const leftOut = run.length > LAST_COMMANDS ? `\n${SEARCH.commandsLeftOut(run.length - LAST_COMMANDS)[language]}` : ''
  const heading = SEARCH.commandsOf(turns.length)[language] + leftOut
  return lines.length > 0 ? [{ heading, label: '', text: lines.join('\n'), staysWhole: true }] : []
}

/** Returns the last turn, the current plan and the last turn's commands, and then the earlier turns, latest first. */
function exchanges(turns: readonly NumberedTurn[], request: PageRequest): PageItem[] {
  const { work, language } = request
  const plan = work?.plan
  const itemsOf = (turn: NumberedTurn): PageItem[] => {
    const { messages, chat, number } = turn
    const isMinor = ({ role, text }: Passage, index: number): boolean =>
      role === 'summary' || (role === 'assistant' && messages[index + 1]?.role === role && bytes(text) < REMARK_BYTES)
    const main = messages.filter((message, index) => !isMinor(message, index))
    const [first, ...rest] = main
      .filter(({ role, at }) => role !== 'plan' || at !== plan?.at)
      .map((message) => itemOf(message, turn, request))
    const heading = [
      turns[number] && turns[number].chat !== chat && SEARCH.earlierChat(chatName(chat.document, language)),
      main.length < messages.length && SEARCH.messagesLeftOut(number, messages.length - main.length),
    ].flatMap((line) => (line ? line[language] : []))
    return [{ ...first!, heading: heading.join('\n') }, ...rest]
  }
  const [last = [], ...earlier] = turns.toReversed().map(itemsOf)
  const role = plan?.state === 'proposed' ? 'proposal' : 'plan'
  const planItem = plan ? [itemOf({ ...plan, role }, undefined, request)] : []
  return [...last, ...planItem, ...(turns.length > 0 ? lastCommands(turns, language) : []), ...earlier.flat()]
}

/** Describes the current state of the work. A line is left out if `request.pointer` already contains all of it. */
function state(turns: readonly NumberedTurn[], request: PageRequest): string[] {
  const { work, running, successor, changes = '', pointer = '', documents, language } = request
  if (!work) return []
  const words = POINTER_TEXT[language]
  // If a later chat continued this one, the todos here are out of date. The plan is quoted whole, further down.
  const current = { ...work, todos: successor ? [] : work.todos, plan: undefined }
  const isNew = ({ pieces }: QuotedLine): boolean => pieces.some(({ text }) => !pointer.includes(text))
  const files = filesLine(work, words)
  const facts = factLines(current, words, FACT_BYTES).filter(isNew)
  if (isNew(files)) facts.push(textLine(files.label, quoteLine(files, FILES_BYTES), 1))
  const summarized = turns.findLast(({ messages }) => messages.some(({ role }) => role === 'summary'))
  const ending = words.endings[work.ending]
  return [
    successor && SEARCH.wentOnIn(chatName(successor, language))[language],
    ...changes.split('\n').filter((line) => !pointer.includes(line)),
    !running && ending && !pointer.includes(ending) && SEARCH.lastTurn(ending)[language],
    quoteLines(SEARCH.state[language], facts, FACT_BYTES),
    summarized && SEARCH.hasSummary(summarized.number)[language],
    documents.at(-1)!.parts.some(hasCommands) && SEARCH.hasCommands[language],
  ].flatMap((line) => line || [])
}

type MatchItem = PageItem & { at: number; place: number; isCommand: boolean }

function matches(turns: readonly NumberedTurn[], query: WeighedQuery, request: PageRequest): MatchItem[] {
  return matchingPassages(request.documents, query)
    .map(({ passage, chat, place }) => {
      const turn = turns.findLast((each) => each.chat === chat && each.prompt.at <= passage.at)
      const text = (passage.continues ? '…' : '') + passage.text.trim()
      const item = itemOf({ ...passage, text }, turn, request)
      return { ...item, staysWhole: true, at: passage.at, place, isCommand: passage.role === 'command' }
    })
    .filter(({ turn }) => !request.turn || turn === request.turn)
    .take(MAX_MATCHES)
    .toArray()
}

/** Sorts a page's matches by time. Between two commands of one turn, it says how many commands were left out. */
const inTimeOrder = (items: readonly MatchItem[], language: Language): PageItem[] =>
  items
    .toSorted((a, b) => a.at - b.at || a.place - b.place)
    .map((item, index, sorted) => {
      const before = sorted[index - 1]
      const skipped = item.isCommand && before?.isCommand && before.turn === item.turn && item.place - before.place - 1
      return skipped && skipped > 0 ? { ...item, heading: SEARCH.commandsLeftOut(skipped)[language] } : item
    })

function headingOf({ documents, work, running, language, zone }: PageRequest): string {
  const { document } = documents.at(-1)!
  const { kind, time, supersededBy } = document
  const parts = [
    `${SEARCH.kinds[kind][language]} ${documentRef(document)}`,
    POINTER_TEXT[language].title(clip((work ?? document).title, TITLE_BYTES)),
    formatTime(time, zone),
    supersededBy && SEARCH.supersededBy(supersededBy)[language],
    running && SEARCH.running[running][language],
  ]
  return clip(oneLine(parts.filter(Boolean).join(' · ')), 2 * TITLE_BYTES)
}

interface Contents {
  /** The lines that only the first page has. */
  top: string[]
  /** The line above the items on every page. */
  label: string
  items: PageItem[]
}

function contentsOf(request: PageRequest): Contents {
  const { documents, query, pageBytes, language } = request
  const turns = numberedTurns(documents)
  const turn = request.turn ? turns[request.turn - 1] : undefined
  if (request.turn && !turn) throw new Refusal(SEARCH.noSuchTurn(turns.length))
  if (query) {
    const items = matches(turns, query, request)
    const top = items.length === MAX_MATCHES ? [SEARCH.cutToBestMatches(MAX_MATCHES)[language]] : []
    return { top, label: (items.length > 0 ? SEARCH.matchingPassages : SEARCH.noPassage)[language], items }
  }
  if (turns.length === 0) {
    const items = storedMessages(documents.at(-1)!.parts).map((each) => itemOf(each, undefined, request))
    return { top: [], label: SEARCH.text[language], items }
  }
  if (turn) {
    const commands = commandsOf(turn, turns).map((each) => itemOf(withFewerErrors(each, []), turn, request))
    if (commands[0]) commands[0].heading = SEARCH.commandsOf(turn.number)[language]
    return {
      // The outline of a long chain omits its middle turns. So the page of one turn lists the turns around that turn.
      top: turns.length > OUTLINE_TURNS ? outlineOf(turns, turn.number, language) : [],
      label: SEARCH.oneTurn(turn.number, chatName(turn.chat.document, language))[language],
      items: [...turn.messages.map((each) => itemOf(each, turn, request)), ...commands],
    }
  }
  const items = exchanges(turns, request)
  // A short chain needs no outline, because all of its turns fit on the first page.
  const isLong = turns.length > 1 && items.reduce((size, { text }) => size + bytes(text) + 50, 0) > pageBytes / 2
  const top = [...state(turns, request), ...(isLong ? outlineOf(turns, turns.length, language) : [])]
  return { top, label: SEARCH.latestFirst[language], items }
}

/** Returns the page's text, and whether another page follows. */
export function readPage(request: PageRequest): { text: string; more: boolean } {
  const { query, page, pageBytes, language } = request
  const heading = headingOf(request)
  const { top, label, items } = contentsOf(request)
  const room = pageBytes - bytes(heading + label) - 2 * COUNT_BYTES
  const sizes = { firstRoom: room - bytes(top.join('\n')), room, margin: query ? COUNT_BYTES : 0 }
  const pages = paginate(items, sizes, SEARCH.continued[language])
  const shown = pages[page - 1]
  if (!shown) return { text: `${heading}\n${SEARCH.lastPage(pages.length)[language]}`, more: false }
  // Without this line, a prompt at the end of a page would seem to have no answer.
  const cutTurn = !query && shown.at(-1)?.turn
  const goesOn = cutTurn && pages[page]?.[0]?.turn === cutTurn ? [SEARCH.turnGoesOn(cutTurn)[language]] : []
  const lines = [
    `${heading} · ${SEARCH.pageOf(page, pages.length)[language]}`,
    ...(page === 1 ? top : []),
    label,
    ...(query ? inTimeOrder(shown as MatchItem[], language) : shown).map(itemText),
    ...goesOn,
  ]
  return { text: lines.join('\n'), more: page < pages.length }
}
