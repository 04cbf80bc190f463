/** The sessions that Switch offers, each with its outcome and its branch, so that two of one title can be told apart. */
import type { Catalogue } from '../catalogue/catalogue.ts'
import { viewOf } from '../commands/recall.ts'
import { entryAt, type Reflog, reflogAt } from '../git/reflog.ts'
import type { Methods } from '../protocol.ts'
import { parseQuery } from '../search/query.ts'
import { SNIPPET_BYTES } from '../search/snippet.ts'
import { storedDigest } from '../store/sessions.ts'
import { quoteExcerpt } from '../text/excerpt.ts'
import { oneLine } from '../text/quote.ts'
import type { Chat } from './chats.ts'

export async function sessionList(
  { store, faults }: Catalogue,
  chat: Chat,
  typed: string,
  limit: number,
): Promise<ReturnType<Methods['sessions']>> {
  const query = { ...parseQuery(typed, chat.clock), inTitle: typed }
  const found = await chat.recall.search({ ...chat, only: 'session' }, query, { limit, hidden: chat.archived })
  const view = viewOf(found, chat)
  const reflogs = new Map<string, Reflog | undefined>()
  for (const hit of view.hits) {
    const digest = store.read((sql) => storedDigest(sql, hit.id))
    if (!digest) continue
    const { cwd, movedTo = cwd, activeAt, answered, answer, request } = digest
    if (!reflogs.has(movedTo)) reflogs.set(movedTo, await faults.guard('git', () => reflogAt(movedTo)))
    const reflog = reflogs.get(movedTo)
    const branch = reflog && entryAt(reflog, activeAt)?.branch
    hit.snippet = quoteExcerpt(answered ? answer : request, SNIPPET_BYTES) || hit.snippet
    hit.notes = branch ? [oneLine(branch)] : []
  }
  return { ...view, more: found.more }
}
