/** Makes the pointer for a chat in the running DSH, and gives up after `timeoutMs`. */
import { isPrivateRun } from '../files/private-marks.ts'
import type { Session } from '../logs/host-types.ts'
import type { Phrase } from '../messages/phrase.ts'
import { WHY } from '../messages/why.ts'
import { Timeout, withTimeout } from '../platform/deadlines.ts'
import { messageOf } from '../platform/errors.ts'
import type { JournalLines } from '../pointer/journal-lines.ts'
import { journalFor, makePointer, type PointerOutcome, withoutPointer } from '../pointer/pointer.ts'
import type { Language } from '../text/language.ts'
import type { Runtime } from './runtime.ts'
import { seesRecallTool } from './tools.ts'

/** A chat's first prompt, or its draft, with the user's language and time zone. */
export interface Opening {
  prompt: string
  language: Language
  zone: string | undefined
}

/** Erases what is stored of deleted and hidden chats, after a short delay. */
export function tidySoon({ lifetime, upkeep, sessions, choices }: Runtime): void {
  if (!lifetime.aborted) upkeep.later(() => Promise.all([sessions.tidy(), choices.prune()]))
}

/** This never rejects, and it ends `timeoutMs` after `since` at the latest. */
export async function pointerFor(
  runtime: Runtime,
  session: Session,
  opening: Opening,
  cancel?: AbortSignal,
  since = Date.now(),
): Promise<PointerOutcome> {
  const { settings, sessions, choices, logs } = runtime
  const { id, cwd } = session.header
  const { off, use } = choices.get(id)
  // The decisions are read first, so that the chat gets them even if the search for a pointer fails.
  let journal: JournalLines | undefined
  const because = (reason: Phrase): PointerOutcome => withoutPointer([reason], journal, settings)
  if (isPrivateRun()) return because(WHY.privateRun)
  if (!cwd) return because(WHY.noWorkspace)
  try {
    return await withTimeout(since + settings.timeoutMs - Date.now(), cancel, async (signal) => {
      const here = await sessions.workspaces.add(cwd)
      if (!here) return because(sessions.workspaces.exclude.doubt ?? WHY.excluded)
      const asker = { here, self: id, archived: logs.archived(), clock: { now: since, zone: opening.zone }, signal }
      const request = { ...asker, ...opening, sessions, settings, use, hasTool: seesRecallTool(runtime, session) }
      const reading = journalFor(request)
      journal = await reading
      return off ? because(WHY.turnedOff) : makePointer(request, reading)
    })
  } catch (error) {
    if (error instanceof Timeout) return because(WHY.timedOut(settings.timeoutMs))
    sessions.faults.note('looking for the previous session', cancel?.aborted ? 'cancelled' : error)
    return because(cancel?.aborted ? WHY.cancelled : WHY.failed(messageOf(error)))
  } finally {
    tidySoon(runtime)
  }
}
