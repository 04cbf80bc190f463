/** A period alone reads as a stand-up: each piece of work once, latest first, with its outcome and open todos. */
import type { IndexReader } from '../store/index-reader.ts'
import { holdsText, type Passage, type StoredDocument } from '../store/rows.ts'
import { type Excerpt, quoteExcerpt } from '../text/excerpt.ts'
import { isWithin, type Period } from '../text/time.ts'
import { answerExcerpt } from '../work/answer-excerpt.ts'
import type { Work } from '../work/chain.ts'
import { keyMessages } from '../work/key-messages.ts'
import type { Said } from '../work/transcript.ts'
import { workFinder } from './chains.ts'
import { type Hit, type Match, matchOf } from './hits.ts'
import { firstSnippet, SNIPPET_BYTES, snippetOf } from './snippet.ts'

/** The last messages in the period, each made whole again from its passages. */
function lastSaid(index: IndexReader, { key }: StoredDocument, period: Period): Said[] {
  const parts = index.partsOf(key).filter(holdsText)
  const isSaid = ({ at, role }: Passage): boolean => role !== 'summary' && isWithin(period, at)
  const end = parts.findLastIndex((part) => part.passages().some(isSaid))
  const passages = parts.slice(Math.max(0, end - 1), end + 1).flatMap((part) => part.passages().filter(isSaid))
  return Array.from(Map.groupBy(passages, ({ at, role }) => `${at} ${role}`).values(), (pieces) => ({
    at: pieces[0]!.at,
    role: pieces[0]!.role === 'user' ? 'user' : 'assistant',
    text: pieces.map(({ text }) => text).join('\n'),
  }))
}

/** The answer to the last request, without the thanks and chores after it. Else the last message. */
function outcomeAmong(said: readonly Said[]): Said | undefined {
  const { workAnswer, lastRequest } = keyMessages(said)
  return workAnswer && said.indexOf(workAnswer) > said.indexOf(lastRequest!) ? workAnswer : said.at(-1)
}

function outcomeOf(
  index: IndexReader,
  document: StoredDocument,
  work: Work,
  period: Period,
): Partial<Hit> & Pick<Hit, 'snippet'> {
  const { title, sessions, todos, answer, answered, request, promptAt } = work
  const quoted = (excerpt: Excerpt): string => quoteExcerpt(excerpt, SNIPPET_BYTES)
  if (promptAt < period.until) {
    const snippet = (answered && quoted(answer)) || quoted(request)
    const time = Math.max(promptAt, period.since)
    return { title, time, snippet, work: { chats: sessions.length, todos, wentOn: false, answered } }
  }
  // The digest tells of a later time.
  const last = outcomeAmong(lastSaid(index, document, period)) ?? { at: period.since, role: 'user', text: '' }
  const outcome = last.role === 'assistant' && quoted(answerExcerpt(last.text, '', SNIPPET_BYTES))
  const facts = { chats: sessions.length, todos: [], wentOn: true, answered: true }
  return { title, time: last.at, snippet: outcome || snippetOf(last, []), work: facts }
}

export function* byPeriod(
  index: IndexReader,
  period: Period,
  accepts: (document: StoredDocument) => boolean,
): Generator<Match> {
  const workEndingIn = workFinder(index)
  const listed = new Set<string>()
  for (const key of index.latest(period)) {
    const document = index.document(key)
    if (listed.has(document.id) || !accepts(document)) continue
    const digest = index.digest(document.id)
    const work = digest && workEndingIn(digest)
    for (const { id } of work?.sessions ?? []) listed.add(id)
    yield matchOf(document, () =>
      work ? outcomeOf(index, document, work, period) : { snippet: firstSnippet(index.partsOf(key)) },
    )
  }
}
