/** The few redacted facts of a session that a pointer is made from. */
import { clipWords } from '../text/budget.ts'
import { type Excerpt, NO_EXCERPT, quoteExcerpt, wholeExcerpt } from '../text/excerpt.ts'
import { plainText } from '../text/prose.ts'
import { oneLine } from '../text/quote.ts'
import { queryTerms } from '../text/terms.ts'
import { asideOf } from './asides.ts'
import { linkOf } from './chain.ts'
import type { Digest, Sections } from './digest-type.ts'
import { type KeyMessages, keyMessages } from './key-messages.ts'
import { lastExchangeOf, LINE_BYTES, requestIn } from './last-exchange.ts'
import { isEmptyTitle, OPENING_CHARS } from './prompt-kinds.ts'
import { label, LABEL_BYTES, messageText, publishable } from './publishable.ts'
import { sectionsOf } from './sections.ts'
import { subjectOf } from './subject.ts'
import { ticketsIn } from './tickets.ts'
import { isOwnersTurn, type Said, type Transcript } from './transcript.ts'

const SECTION_BYTES = 16_384
const MAX_TODOS = 20
const MAX_FILES = 50
/** How much of each quotation counts towards what the session is about. */
const TOPIC_CHARS = 500
/** After this many prompts, answers and file changes, what a summary calls current is no longer so. */
const WELL_PAST = 3

const FORK_SUFFIX = / ?[(（]\d+[)）]$/

/** DSH's stand-in title is the first prompt cut short: perhaps inside a word, or inside a secret, which then no longer looks like one. */
function titleOf(title: string, firstPrompt: Said, firstRequest: Said | undefined): string {
  const stem = title.replace(FORK_SUFFIX, '')
  const typed = oneLine(firstPrompt.text.slice(0, LABEL_BYTES))
  const cutsWord = /^\w\w$/.test(typed.slice(stem.length - 1, stem.length + 1))
  const isBadCut = typed.startsWith(stem) && (cutsWord || !label(firstPrompt.text).startsWith(stem))
  if (title.trim() && !isBadCut) return label(title).replace(/\*\*|`|^#+ /g, '')
  return quoteExcerpt(requestIn(firstRequest ?? firstPrompt), LABEL_BYTES).replace(/^… | …$/g, '')
}

function summaryOf({ lastSummary }: KeyMessages, { sinceSummary }: Transcript): Digest['summary'] {
  if (!lastSummary) return undefined
  const written = Object.entries(sectionsOf(messageText(lastSummary)))
  const sections: Sections = Object.fromEntries(
    written.map(([name, body]) => [name, clipWords(plainText(body), SECTION_BYTES)]),
  )
  return { sections, age: sinceSummary === 0 ? 'current' : sinceSummary < WELL_PAST ? 'passed' : 'outrun' }
}

/** Relative to the session's folder if it lies there. */
export function fileLabel(path: string, cwd: string): string {
  const [file, folder] = [path.replaceAll('\\', '/'), `${cwd.replaceAll('\\', '/').replace(/\/+$/, '')}/`]
  return label(
    file.toLowerCase().startsWith(folder.toLowerCase()) ? file.slice(folder.length) : file.replace(/^\.\//, ''),
  )
}

function topicsOf({
  title,
  opening,
  firstTask,
  request,
  answer,
  goal,
  todos,
  summary,
  files,
}: Omit<Digest, 'topics'>): string {
  const quoted = [opening, ...[firstTask ?? NO_EXCERPT, request, answer].map(wholeExcerpt)]
  const names = files.map(([path]) => path.slice(path.lastIndexOf('/') + 1))
  const { request: asked = '', work = '' } = summary?.sections ?? {}
  const texts = [title, ...quoted, goal ?? '', todos.join(' '), asked, work, names.reverse().join(' ')]
  return ` ${queryTerms(texts.map((text) => text.slice(0, TOPIC_CHARS)).join('\n')).join(' ')} `
}

/** Undefined for a session that is not the owner's work to continue: blank, a subagent's, an outsider's, or in no workspace. */
export function digestOf(transcript: Transcript): Digest | undefined {
  const { header, said, goal, movedTo, pointedTo } = transcript
  const keys = keyMessages(said)
  const { firstPrompt, lastPrompt } = keys
  const { id, cwd, origin, createdAt = 0 } = header
  if (!firstPrompt || !lastPrompt || origin || !cwd || transcript.outsiders === 'started') return undefined

  const title = titleOf(transcript.title ?? '', firstPrompt, keys.firstRequest)
  const exchange = lastExchangeOf(keys, transcript)
  const opening = publishable((keys.opening ?? firstPrompt).text, 2 * OPENING_CHARS)
    .slice(0, OPENING_CHARS)
    .toWellFormed()
  const digest = {
    id,
    cwd,
    createdAt,
    rootAt: transcript.rootAt,
    title,
    titleTerms: subjectOf(title),
    hasEmptyTitle: isEmptyTitle(title),
    promptAt: lastPrompt.at,
    activeAt: Math.max(lastPrompt.at, transcript.activeAt),
    opening,
    ...exchange,
    goal: goal?.active ? clipWords(plainText(publishable(goal.objective, LINE_BYTES)), LABEL_BYTES) : undefined,
    summary: summaryOf(keys, transcript),
    todos: transcript.openTodos.slice(0, MAX_TODOS).map((todo) => plainText(label(todo))),
    wroteTodos: transcript.wroteTodos,
    files: [...transcript.files]
      .sort(([, a], [, b]) => a - b)
      .slice(-MAX_FILES)
      .map(([path, at]): [string, number] => [fileLabel(path, movedTo ?? cwd), at]),
    ending: transcript.inTurn && isOwnersTurn(transcript) ? 'open' : (transcript.ending ?? 'completed'),
    aside: asideOf(transcript),
    tickets: [...new Set([...ticketsIn(title), ...transcript.tickets, ...ticketsMade(exchange.answer)])],
    link: linkOf(pointedTo, opening, keys),
    length: transcript.dropped + said.length,
    movedTo,
    visited: transcript.visited,
    partial: transcript.unread && true,
  }
  return { ...digest, topics: topicsOf(digest) }
}

/** "Opened PR #212". An answer that lists several is about none of them. */
function ticketsMade({ sentences }: Excerpt): string[] {
  const tickets = new Set(sentences.flatMap((sentence) => ticketsIn(sentence ?? '')))
  return tickets.size <= 2 ? [...tickets].filter((ticket) => !/^:\d$/.test(ticket)) : []
}
