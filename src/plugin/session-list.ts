/** Lists chats for the "Switch" button. Each shows how it ended and its git branch, since titles may be the same. */
import { searchFor, stillOpen } from '../commands/recall.ts'
import { viewOf } from '../commands/results.ts'
import { entryAt, type Reflog, reflogAt } from '../git/reflog.ts'
import { SEARCH } from '../messages/search.ts'
import type { Methods } from '../protocol.ts'
import { parseQuery } from '../search/query.ts'
import { oneLine } from '../text/quote.ts'
import { outcomeOf } from '../work/outcome.ts'
import { turnsOf } from '../work/turns.ts'
import type { Chat } from './chats.ts'

export async function sessionList(chat: Chat, typed: string, limit: number): Promise<ReturnType<Methods['sessions']>> {
  const query = { ...parseQuery(typed, chat.clock), inTitle: typed }
  const found = await searchFor(chat, query, { limit, only: 'session', omitted: chat.archived, withWorks: true })
  const view = viewOf(found, chat)
  const reflogs = new Map<string, Reflog | undefined>()
  for (const [place, hit] of view.hits.entries()) {
    const work = found.works![place]
    if (!work) continue
    const { title, sessions, cwd, movedTo = cwd, activeAt } = work
    // Only the latest chat of a chain is shown as unfinished, because that is the one to continue from.
    const isOpen = work.isLatest && stillOpen(chat, work).length > 0
    if (!reflogs.has(movedTo)) reflogs.set(movedTo, await chat.sessions.faults.guard('git', () => reflogAt(movedTo)))
    const reflog = reflogs.get(movedTo)
    const branch = reflog && entryAt(reflog, activeAt)?.branch
    // Use the title from DSH's sidebar. It may be only "Continue", so the title of the chat's chain is added as a note.
    hit.title = sessions[0]!.title
    hit.snippet = outcomeOf(turnsOf(sessions[0]!.entries)).text || hit.snippet
    hit.notes = [
      title !== hit.title && title,
      branch && oneLine(branch),
      isOpen && SEARCH.isOpen[chat.language],
    ].flatMap((note) => note || [])
  }
  return { ...view, more: found.more }
}
