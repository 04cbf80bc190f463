/** The sessions that Switch offers, each with its outcome and its branch, so that two of one title can be told apart. */
import { viewOf } from '../commands/recall.ts'
import { entryAt, type Reflog, reflogAt } from '../git/reflog.ts'
import type { Methods } from '../protocol.ts'
import { parseQuery } from '../search/query.ts'
import { oneLine } from '../text/quote.ts'
import { outcomeOf } from '../work/outcome.ts'
import { turnsOf } from '../work/turns.ts'
import type { Chat } from './chats.ts'

export async function sessionList(chat: Chat, typed: string, limit: number): Promise<ReturnType<Methods['sessions']>> {
  const { catalogue } = chat
  const query = { ...parseQuery(typed, chat.clock), inTitle: typed }
  const found = await chat.recall.search({ ...chat, only: 'session' }, query, { limit, hidden: chat.archived })
  const view = viewOf(found, chat)
  const reflogs = new Map<string, Reflog | undefined>()
  for (const hit of view.hits) {
    const digest = await catalogue.storedDigest(hit.id)
    if (!digest) continue
    const { cwd, movedTo = cwd, activeAt } = digest
    if (!reflogs.has(movedTo)) reflogs.set(movedTo, await catalogue.faults.guard('git', () => reflogAt(movedTo)))
    const reflog = reflogs.get(movedTo)
    const branch = reflog && entryAt(reflog, activeAt)?.branch
    hit.snippet = outcomeOf(turnsOf(digest.entries)).text || hit.snippet
    hit.notes = branch ? [oneLine(branch)] : []
  }
  return { ...view, more: found.more }
}
