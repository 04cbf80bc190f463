/** The sessions that Switch offers, each with its outcome and its branch, so that two of one title can be told apart. */
import { searchFor, stillOpen, viewOf } from '../commands/recall.ts'
import { entryAt, type Reflog, reflogAt } from '../git/reflog.ts'
import { SEARCH } from '../messages/search.ts'
import type { Methods } from '../protocol.ts'
import { StoredChains } from '../search/chains.ts'
import { parseQuery } from '../search/query.ts'
import { indexReaderOf } from '../search/recall.ts'
import { oneLine } from '../text/quote.ts'
import { outcomeOf } from '../work/outcome.ts'
import { turnsOf } from '../work/turns.ts'
import type { Chat } from './chats.ts'

export async function sessionList(chat: Chat, typed: string, limit: number): Promise<ReturnType<Methods['sessions']>> {
  const { catalogue } = chat
  const query = { ...parseQuery(typed, chat.clock), inTitle: typed }
  const found = await searchFor({ ...chat, only: 'session' }, query, { limit, hidden: chat.archived })
  const view = viewOf(found, chat)
  const workspaces = await catalogue.workspaces.inScope(chat.here, chat.settings.scope)
  const read = await indexReaderOf(
    catalogue,
    [...workspaces, ...found.hits].map(({ cwd }) => cwd),
  )
  const works = read((index) => {
    const chains = new StoredChains(index)
    return view.hits.map(({ id }) => {
      const work = chains.workOf(index.session(id))
      // Only a work's latest chat is marked, since that is the one to go on from.
      return work && { ...work, isOpen: stillOpen(chat, work).length > 0 && chains.wholeWorkOf(work) === work }
    })
  })
  const reflogs = new Map<string, Reflog | undefined>()
  for (const [place, hit] of view.hits.entries()) {
    if (!works?.[place]) continue
    const { title, sessions, cwd, movedTo = cwd, activeAt, isOpen } = works[place]
    if (!reflogs.has(movedTo)) reflogs.set(movedTo, await catalogue.faults.guard('git', () => reflogAt(movedTo)))
    const reflog = reflogs.get(movedTo)
    const branch = reflog && entryAt(reflog, activeAt)?.branch
    // A chat that only went on with another is shown under that work's title, as its pointer would name it.
    hit.title = title
    hit.snippet = outcomeOf(turnsOf(sessions[0]!.entries)).text || hit.snippet
    hit.notes = [branch && oneLine(branch), isOpen && SEARCH.isOpen[chat.language]].flatMap((note) => note || [])
  }
  return { ...view, more: found.more }
}
