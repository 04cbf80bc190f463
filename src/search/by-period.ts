/** A period alone reads as a stand-up: each piece of work once, latest first, with what was asked, its outcome and what is open. */
import type { IndexReader } from '../store/index-reader.ts'
import { holdsText, type StoredDocument } from '../store/rows.ts'
import { isWithin, type Period } from '../text/time.ts'
import type { Work } from '../work/account.ts'
import { outcomeOf } from '../work/outcome.ts'
import type { Entry } from '../work/transcript.ts'
import { type Turn, turnsOf } from '../work/turns.ts'
import { StoredChains } from './chains.ts'
import { factsOf, type Hit, type Match, matchOf } from './hits.ts'
import { firstSnippet } from './snippet.ts'

/** A digest has the answers of its latest turns only. Those of older ones are put together from their passages. */
function withAnswer(index: IndexReader, { key }: StoredDocument, turn: Turn): Turn {
  if (turn.answers.length > 0) return turn
  const passages = index
    .partsOf(key)
    .filter(holdsText)
    .flatMap((part) => part.passages())
  const said = Array.from(Map.groupBy(passages, ({ at, role }) => `${at} ${role}`).values(), (pieces) => ({
    ...pieces[0]!,
    text: pieces.map(({ text }) => text).join('\n'),
  }))
  const stored = turnsOf(said as Entry[]).find(({ prompt }) => prompt.at === turn.prompt.at)
  return { ...turn, answers: stored?.answers ?? [] }
}

function standUpOf(
  index: IndexReader,
  document: StoredDocument,
  work: Work,
  period: Period,
): Partial<Hit> & Pick<Hit, 'snippet'> {
  const before = work.turns.filter(({ prompt }) => prompt.at < period.until)
  const inside = before.filter(({ prompt }) => isWithin(period, prompt.at))
  const turns = inside.length > 0 ? inside : before.slice(-1)
  if (turns.length === 0) return { snippet: firstSnippet(index.partsOf(document.key)) }
  const outcome = outcomeOf(turns.with(-1, withAnswer(index, document, turns.at(-1)!)))
  const wentOn = before.length < work.turns.length
  const time = Math.max(turns.at(-1)!.prompt.at, period.since)
  return { title: work.title, time, snippet: outcome.text, work: { ...factsOf(work, !wentOn), ...outcome, wentOn } }
}

export function* byPeriod(
  index: IndexReader,
  period: Period,
  accepts: (document: StoredDocument) => boolean,
): Generator<Match> {
  const chains = new StoredChains(index)
  const listed = new Set<string>()
  for (const key of index.latest(period)) {
    const document = index.document(key)
    const work = accepts(document) && !listed.has(document.id) ? chains.workOf(document) : null
    if (work === undefined) yield matchOf(document, () => ({ snippet: firstSnippet(index.partsOf(key)) }))
    if (!work || listed.has(work.sessions.at(-1)!.id)) continue
    for (const { id } of work.sessions) listed.add(id)
    yield matchOf(document, () => standUpOf(index, document, chains.wholeWorkOf(work), period))
  }
}
