/** Lists the chats of a period, or the unfinished chats. Each chain of chats appears once, latest first. */
import type { IndexReader } from '../store/index-reader.ts'
import type { StoredDocument } from '../store/rows.ts'
import { isWithin, type Period } from '../text/time.ts'
import type { Work } from '../work/account.ts'
import { outcomeOf } from '../work/outcome.ts'
import { answerOf, type Turn, turnsOf } from '../work/turns.ts'
import { isUnsure, type UnfinishedReason } from '../work/unfinished.ts'
import { StoredChains } from './chains.ts'
import { type Hit, isDeleted, type Match, matchOf } from './hits.ts'
import { ALL_TIME } from './query.ts'
import { answerTo, conversationPositions, firstSnippet, passageAt } from './snippet.ts'

/** Only this many unfinished sessions are checked, because the whole chain of each one must be read. */
export const MAX_LEFT_OPEN = 200

export type OpenIn = (work: Work) => UnfinishedReason[]

/** Reads the answer to a turn from the index. This is needed because a digest keeps only the latest answers. */
function storedAnswer(index: IndexReader, id: string, { prompt }: Turn): string | undefined {
  const parts = index.partsOf(index.session(id)!.key)
  const asked = conversationPositions(parts).find(
    (position) => passageAt(position).role === 'user' && passageAt(position).at === prompt.at,
  )
  return (asked && answerTo(parts, asked)) || undefined
}

function progressInPeriod(
  index: IndexReader,
  chains: StoredChains,
  account: Work,
  period: Period,
  openIn: OpenIn,
): (Partial<Hit> & Pick<Hit, 'snippet'>) | undefined {
  const chats = chains.withSuccessors(account.sessions.at(-1)!)
  const chatOf = new Map(chats.flatMap(({ id, entries }) => turnsOf(entries).map((turn) => [turn, id] as const)))
  const before = [...chatOf.keys()].filter(({ prompt }) => prompt.at < period.until)
  const inside = before.sort((a, b) => a.prompt.at - b.prompt.at).filter(({ prompt }) => isWithin(period, prompt.at))
  const turns = inside.length > 0 ? inside : before.slice(-1)
  if (turns.length === 0) return undefined
  const outcome = outcomeOf(turns, (turn) => answerOf(turn) ?? storedAnswer(index, chatOf.get(turn)!, turn))
  const wentOn = before.length < chatOf.size
  const time = Math.max(turns.at(-1)!.prompt.at, period.since)
  const open = wentOn ? [] : openIn(account)
  const work = { ...outcome, account, wentOn, open, isUnsure: isUnsure(account, open) }
  return { title: account.title, time, snippet: outcome.text, work }
}

export function* byPeriod(
  index: IndexReader,
  period: Period,
  accepts: (document: StoredDocument) => boolean,
  openIn: OpenIn,
): Generator<Match> {
  const chains = new StoredChains(index)
  const listed = new Set<string>()
  for (const key of index.latest(period)) {
    const document = index.document(key)
    if (!accepts(document) || listed.has(document.id)) continue
    const work = chains.workOf(document)
    if (work && listed.has(work.sessions.at(-1)!.id)) continue
    for (const { id } of work?.sessions ?? []) listed.add(id)
    const progress = () => work && progressInPeriod(index, chains, chains.wholeWorkOf(work), period, openIn)
    yield matchOf(document, () => progress() ?? { snippet: firstSnippet(index.partsOf(key)) })
  }
}

/** `leftOpen` lists the sessions that left something unfinished. Each chain gives one match, for its latest chat. */
export function unfinished(index: IndexReader, leftOpen: readonly StoredDocument[], openIn: OpenIn): Match[] {
  const chains = new StoredChains(index)
  const works = leftOpen.flatMap((document) => (!isDeleted(document) && chains.workOf(document)) || [])
  const byFirstChat = new Map(works.map((work) => [work.sessions.at(-1)!.id, work]))
  return Array.from(byFirstChat.values(), (work) => chains.wholeWorkOf(work))
    .map((work) => ({ work, open: openIn(work) }))
    .filter(({ open }) => open.length > 0)
    .sort((a, b) => +isUnsure(a.work, a.open) - +isUnsure(b.work, b.open) || b.work.promptAt - a.work.promptAt)
    .map(({ work }) => matchOf(index.session(work.id)!, () => progressInPeriod(index, chains, work, ALL_TIME, openIn)!))
}
