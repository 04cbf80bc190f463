/** Reads one document from the index, a page at a time. */
import { POINTER_TEXT } from '../messages/pointer.ts'
import { SEARCH } from '../messages/search.ts'
import { hasCommands, hasConversation, type IndexedPart, type Passage, type StoredDocument } from '../store/rows.ts'
import { bytes, clip } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { passagesIn } from '../text/passages.ts'
import { oneLine, quoteBlock } from '../text/quote.ts'
import { programsOf } from '../text/shell.ts'
import { formatTime } from '../text/time.ts'
import { isWaiting, type Work } from '../work/account.ts'
import { errorsOf } from '../work/commands.ts'
import type { Digest } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import { quoteWork } from '../work/quotation.ts'
import { documentRef } from './hits.ts'
import { matchingPassages } from './passages.ts'
import type { WeighedQuery } from './score.ts'
import { commandEnding } from './snippet.ts'

const STATE_BYTES = 700
const EARLIER_BYTES = 500
const LAST_COMMANDS = 6
const COMMAND_BYTES = 100
const TITLE_BYTES = 200

export interface PageRequest {
  document: StoredDocument
  parts: readonly IndexedPart[]
  work?: Work | undefined
  /** The latest chat that continued this session. */
  successor?: Digest | undefined
  /** A sentence or two on what has changed in the git repository since the session. */
  changes?: string | undefined
  /** With a query, only matching passages are shown. With none, a session is read backwards and a file forwards. */
  query: WeighedQuery | undefined
  page: number
  pageBytes: number
  language: Language
  zone: string | undefined
}

/** Returns the full text of the failed command, open question and plan. They are too long for the overview. */
function wholeFacts({ work, document, query }: PageRequest): Passage[] {
  const { plan, question, failure } = (query ? undefined : work) ?? {}
  const at = document.time
  const facts: Passage[] = [
    ...(failure ? [{ ...failure, errors: errorsOf(failure) }] : []),
    ...(question ? [{ at, role: 'question' as const, text: question }] : []),
    ...(plan
      ? [{ at: plan.at, role: plan.state === 'proposed' ? ('proposal' as const) : ('plan' as const), text: plan.text }]
      : []),
  ]
  return facts.flatMap((fact) => Array.from(passagesIn(fact.text), (text) => ({ ...fact, text })))
}

function* inOrder({ document, parts }: PageRequest, shown: readonly Passage[]): Generator<Passage> {
  const text = parts.filter(hasConversation)
  const isNew = ({ role, text: said }: Passage): boolean =>
    !shown.some((each) => each.role === role && each.text === said)
  if (document.kind !== 'session') for (const part of text) yield* part.passages()
  else for (const part of text.reverse()) yield* part.passages().filter(isNew).reverse()
}

/** Quotes the commands of the last turn. A command can change files too, and the list of edited files omits those. */
function lastCommands({ parts, document, language }: PageRequest): string {
  const run = parts
    .filter(hasCommands)
    .slice(-2)
    .flatMap((part) => part.passages())
  const own = run.filter(({ at, text }) => at >= document.time && programsOf(text).length > 0)
  const lines = own
    .slice(-LAST_COMMANDS)
    .map((each) => `\n> $ ${clip(oneLine(each.text), COMMAND_BYTES)}${endingOf(each, ' ')}`)
  const leftOut = own.length > lines.length ? `\n${SEARCH.commandsLeftOut(own.length - lines.length)[language]}` : ''
  return lines.length > 0 ? SEARCH.lastCommands[language] + leftOut + lines.join('') : ''
}

function overview(request: PageRequest): string[] {
  const { work, successor, parts, changes, language } = request
  if (!work) return []
  const words = POINTER_TEXT[language]
  const [, before] = work.sessions
  const first = work.sessions.at(-1)!
  const named = ({ id, title }: Digest): string =>
    `${shortId(id)} ${words.title(clip(oneLine(title), TITLE_BYTES / 2))}`
  // The overview quotes the chain of chats, because the prompts on this page may say only "continue". If a later chat
  // continued this one, the todos here are out of date, so they are left out.
  const todos = successor ? [] : work.todos
  const inOverview = { ...work, todos, plan: undefined, failure: undefined, question: undefined }
  const budgets = { summaryBytes: EARLIER_BYTES, tailBytes: STATE_BYTES }
  return [
    before && SEARCH.goesOnFrom(named(before), first === before ? undefined : named(first))[language],
    successor && SEARCH.wentOnIn(named(successor))[language],
    changes,
    quoteWork(inOverview, {
      words,
      ...budgets,
      prompt: '',
      form: 'full',
      state: isWaiting(work) ? '' : words.endings[work.ending],
      relatedHeading: () => '',
    })(1200).text,
    lastCommands(request),
    parts.some(hasCommands) && SEARCH.hasCommands[language],
  ].flatMap((line) => line || [])
}

function headingOf({ document, work, language, zone }: PageRequest): string {
  const { kind, time, supersededBy } = document
  const parts = [
    `${SEARCH.kinds[kind][language]} ${documentRef(document)}`,
    POINTER_TEXT[language].title(clip((work ?? document).title, TITLE_BYTES)),
    formatTime(time, zone),
    ...(supersededBy ? [SEARCH.supersededBy(supersededBy)[language]] : []),
  ]
  return clip(oneLine(parts.join(' · ')), 2 * TITLE_BYTES)
}

function endingOf(passage: Passage, gap: string): string {
  const ending = commandEnding(passage)
  return ending ? `${gap}[${ending}]` : ''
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

function quote(passage: Passage, zone: string | undefined): string {
  const { at, role, text, errors = [] } = passage
  const when = `[${formatTime(at, zone)}]`
  if (role === 'command') return quoteBlock([`${when} $ ${text}`, ...errors].join('\n') + endingOf(passage, '\n'))
  return quoteBlock((role === 'text' ? '' : `${when} ${SPEAKERS[role] ?? role}: `) + text.replace(/\n\s*\n/g, '\n'))
}

interface Page {
  number: number
  lines: string[]
  /** How many lines are on the earlier pages. */
  before: number
  more: boolean
}

/** Splits the lines into pages, and returns page number `wanted`. If there are fewer pages, it returns the last. */
function fillPage(lines: Iterable<string>, wanted: number, roomOn: (number: number) => number): Page {
  let page: Page = { number: 1, lines: [], before: 0, more: false }
  let room = roomOn(1)
  for (const line of lines) {
    if (bytes(line) >= room) {
      if (page.number === wanted) return { ...page, more: true }
      page = { number: page.number + 1, lines: [], before: page.before + page.lines.length, more: false }
      room = roomOn(page.number)
    }
    page.lines.push(line)
    room -= bytes(line) + 1
  }
  return page
}

/** Returns the page's text, and whether another page follows. */
export function readPage(request: PageRequest): { text: string; more: boolean } {
  const { document, parts, query, page, pageBytes, language, zone } = request
  const heading = headingOf(request)
  const label = (query ? SEARCH.matchingPassages : SEARCH.text)[language]
  const top = query ? [] : overview(request)
  const topOf = (number: number): string[] => [heading, ...(number === 1 ? top : []), label]
  const facts = wholeFacts(request)
  const shown = query
    ? matchingPassages(parts, query)
    : [facts, inOrder(request, facts)].values().flatMap((each) => each)
  const quoted = shown.map((each) =>
    typeof each === 'number'
      ? SEARCH.commandsLeftOut(each)[language]
      : clip(quote(each, zone), pageBytes - 3 * TITLE_BYTES),
  )
  const { number, lines, before, more } = fillPage(quoted, page, (each) => pageBytes - bytes(topOf(each).join('\n')))

  if (number < page) return { text: `${heading}\n${SEARCH.lastPage(number)[language]}`, more }
  if (lines.length === 0 && query) return { text: `${heading}\n${SEARCH.noPassage[language]}`, more }
  // Page 1 of a session is its end, but the lines within each page are shown oldest first.
  if (!query && document.kind === 'session') lines.push(...lines.splice(Math.max(0, facts.length - before)).reverse())
  return { text: [...topOf(page), ...lines].join('\n'), more }
}
