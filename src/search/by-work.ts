/** Lists the chats of a period, or the unfinished chats. Each chain of chats appears once, latest first. */
import { OPEN_WORK_TEXT } from '../messages/open-work.ts'
import { type Phrase, phrase } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import type { IndexReader } from '../store/index-reader.ts'
import type { StoredDocument } from '../store/rows.ts'
import { isWithin, type Period } from '../text/time.ts'
import { withoutForkParents, type Work } from '../work/account.ts'
import type { Digest } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import { outcomeOf } from '../work/outcome.ts'
import { addsNothing, isForkOf } from '../work/succession.ts'
import { answerOf, type Turn, turnsOf } from '../work/turns.ts'
import { isArchived, isUnsure, reasonsUnfinished, type UnfinishedReason } from '../work/unfinished.ts'
import { StoredChains } from './chains.ts'
import { type Hit, isDeleted, type Match, matchOf } from './hits.ts'
import { ALL_TIME } from './query.ts'
import { answerTo, conversationPositions, firstSnippet, passageAt } from './snippet.ts'

/** Only this many unfinished sessions are checked, because the whole chain of each one must be read. */
const MAX_LEFT_OPEN = 200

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
  chats: readonly Digest[],
  account: Work,
  period: Period,
  openIn: OpenIn,
): (Partial<Hit> & Pick<Hit, 'snippet'>) | undefined {
  const ownTurns = (chat: Digest): Turn[] => {
    const isParentListed = chats.some((other) => isForkOf(chat, other))
    return turnsOf(chat.entries).filter(({ prompt }) => !isParentListed || prompt.at >= chat.createdAt)
  }
  const chatOf = new Map(chats.flatMap((chat) => ownTurns(chat).map((turn) => [turn, chat.id] as const)))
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

/** Lists each chain of chats that was active in the period once, and then the period's notes. */
export function* byPeriod(
  index: IndexReader,
  period: Period,
  accepts: (document: StoredDocument) => boolean,
  openIn: OpenIn,
): Generator<Match> {
  const chains = new StoredChains(index)
  const listed = new Set<string>()
  const notes: Match[] = []
  for (const key of index.latest(period)) {
    const document = index.document(key)
    if (!accepts(document) || listed.has(document.id)) continue
    const start = () => ({ snippet: firstSnippet(index.partsOf(key)) })
    const work = chains.workOf(document)
    if (!work) notes.push(matchOf(document, start))
    if (!work || (addsNothing(work.sessions[0]!) && work.sessions[1] && work.sessions[1].activeAt >= period.since))
      continue
    const all = chains.withSuccessors(work.sessions.at(-1)!)
    const branches = chains.branchesOf(all)
    // If two chats continued the same chat, each branch is listed separately, as it has its own todos and closed state.
    const has = ({ sessions }: Work): boolean => sessions.some(({ id }) => id === work.id)
    const branch = branches[1] && (branches.find(({ id }) => id === work.id) ?? branches.find(has))
    if (branches[1] && !branch) continue
    const chats = branch
      ? withoutForkParents(branch.sessions)
      : all.filter((chat) => chat.id === work.id || !addsNothing(chat))
    const isListed = listed.has((branch ?? work.sessions.at(-1)!).id)
    for (const { id } of branch ? chats : work.sessions) listed.add(id)
    const account = (): Work => branch ?? chains.wholeWorkOf(work)
    if (!isListed) yield matchOf(document, () => progressInPeriod(index, chats, account(), period, openIn) ?? start())
  }
  yield* notes
}

/** Returns the chains that contain the chats in `leftOpen`. Two chats that continued the same chat make two chains. */
function worksLeftOpen(index: IndexReader, leftOpen: readonly StoredDocument[]): Work[] {
  const chains = new StoredChains(index)
  const chats = leftOpen.flatMap((document) => (!isDeleted(document) && index.digest(document)) || [])
  const ends = new Map(chats.flatMap((chat) => chains.endsOf(chat)).map((end) => [end.id, end]))
  const works = Array.from(ends.values(), (end) => chains.workEndingWith(end))
  const isListedElsewhere = ({ id, sessions: [, before] }: Work): boolean =>
    works.some((other) => other.id !== id && other.sessions.some((each) => each.id === before?.id))
  return works.filter((work) => !addsNothing(work.sessions[0]!) || !isListedElsewhere(work))
}

/** Returns the latest chat of each unfinished chain as a match. Chains that may in fact be finished come last. */
export function unfinished(
  index: IndexReader,
  archived: ReadonlySet<string>,
  openIn: OpenIn,
): { matches: Match[]; cut: Phrase | undefined } {
  // Archived sessions go last, because they are listed only if another chat continued them.
  const left = index.sessionsLeftOpen().sort((a, b) => Number(archived.has(a.id)) - Number(archived.has(b.id)))
  const works = worksLeftOpen(index, left.slice(0, MAX_LEFT_OPEN))
  const progressOf = (work: Work) => progressInPeriod(index, withoutForkParents(work.sessions), work, ALL_TIME, openIn)!
  const all = works.map((work) => ({ work, open: openIn(work) })).filter(({ open }) => open.length > 0)
  // These chains have only one open item: a failed command, after which a similar command ran without failing. In real
  // sessions nearly all of them were finished, and they would crowd the list. So only their ids are shown.
  const workedAround = all.filter(({ work, open }) => open.join() === 'failure' && work.failure!.wasWorkedAround)
  const matches = all
    .filter((each) => !workedAround.includes(each))
    .sort((a, b) => +isUnsure(a.work, a.open) - +isUnsure(b.work, b.open) || b.work.promptAt - a.work.promptAt)
    .map(({ work }) => matchOf(index.session(work.id)!, () => progressOf(work)))
  // The user may have archived an earlier chat only to tidy up. So a note names the unfinished chains that this hides.
  const ids = works
    .filter((work) => !archived.has(work.id) && isArchived(work, archived) && reasonsUnfinished(work).length > 0)
    .map(({ id }) => shortId(id))
  const notes = [
    left.length > MAX_LEFT_OPEN && SEARCH.cutToLatestOpen(MAX_LEFT_OPEN),
    ids.length > 0 && OPEN_WORK_TEXT.earlierChatArchived(ids),
    workedAround.length > 0 && OPEN_WORK_TEXT.workedAround(workedAround.map(({ work }) => shortId(work.id))),
  ].filter((note) => note !== false)
  const inLines = (language: keyof Phrase): string => notes.map((note) => note[language]).join('\n')
  return { matches, cut: notes.length > 0 ? phrase(inLines('en'), inLines('zh')) : undefined }
}
