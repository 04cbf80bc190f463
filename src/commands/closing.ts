/** The commands that close a work, so that it is no longer listed as unfinished, and that undo this. */
import { closedAt, markClosed, unmarkClosed } from '../files/closed-marks.ts'
import { OPEN_WORK_TEXT } from '../messages/open-work.ts'
import { Refusal } from '../messages/phrase.ts'
import { clip } from '../text/budget.ts'
import type { Work } from '../work/account.ts'
import { shortId } from '../work/ids.ts'
import { withoutSplitParents } from '../work/succession.ts'
import { isArchived } from '../work/unfinished.ts'
import { type CommandContext, sessionNamed } from './context.ts'

const TITLE_BYTES = 150

async function workNamed(context: CommandContext, typed: string): Promise<Work> {
  if (!typed) throw new Refusal(OPEN_WORK_TEXT.needsId)
  // A lookup normally skips the chat that asks, but that chat's own work can be closed too.
  const { self: _, ...asker } = context
  return context.sessions.workOf(asker, await sessionNamed(asker, typed))
}

/** The earlier chats are marked too, because the user may go on in one of them. Later chats inherit the mark. */
export async function closeWork(context: CommandContext, typed: string): Promise<string> {
  const { id, title, activeAt, sessions } = await workNamed(context, typed)
  const { earlier } = await context.sessions.chatsAround(context, sessions[0]!)
  for (const chat of earlier) await markClosed(chat.id, Math.max(context.clock.now, activeAt))
  return OPEN_WORK_TEXT.closed(clip(title, TITLE_BYTES), shortId(id))[context.language]
}

/** The work may have been closed by the id of any of its chats, so we remove the marks of all of them. */
export async function reopenWork(context: CommandContext, typed: string): Promise<string> {
  const { sessions, archived, language } = context
  const work = await workNamed(context, typed)
  const title = clip(work.title, TITLE_BYTES)
  const { later } = await sessions.chatsAround(context, work.sessions[0]!)
  const marked = [...withoutSplitParents(work.sessions), ...later].filter(({ id }) => closedAt(id))
  const archiveNote = isArchived(work, archived) ? OPEN_WORK_TEXT.stillArchived[language] : ''
  for (const { id } of marked) await unmarkClosed(id)
  return (marked.length > 0 ? OPEN_WORK_TEXT.reopened : OPEN_WORK_TEXT.notClosed)(title)[language] + archiveNote
}
