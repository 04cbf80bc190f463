/** The command `close` removes a chain of chats from the list of unfinished work. The command `reopen` undoes that. */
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
  // A lookup normally skips the current chat (`self`), but the user may close the current chat's work too.
  const { self: _, ...asker } = context
  return context.sessions.workOf(asker, await sessionNamed(asker, typed))
}

/** Marks the chain's earlier chats as closed too, because the user may continue one. Later chats inherit the mark. */
export async function closeWork(context: CommandContext, typed: string): Promise<string> {
  const { id, title, activeAt, sessions } = await workNamed(context, typed)
  const { earlier } = await context.sessions.chatsAround(context, sessions[0]!)
  for (const chat of earlier) await markClosed(chat.id, Math.max(context.clock.now, activeAt))
  return OPEN_WORK_TEXT.closed(clip(title, TITLE_BYTES), shortId(id))[context.language]
}

/** Removes the closed mark from every chat of the chain, because the user may have closed it by any chat's id. */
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
