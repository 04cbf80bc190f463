/** Makes the pointer for a chat in the running DSH, and gives up after `timeoutMs`. */
import type { Settings } from '../config.ts'
import { isPrivateRun } from '../files/private-marks.ts'
import type { Session } from '../logs/host-types.ts'
import type { Phrase } from '../messages/phrase.ts'
import { WHY } from '../messages/why.ts'
import { Timeout, withTimeout } from '../platform/deadlines.ts'
import { messageOf } from '../platform/errors.ts'
import { makePointer, type PointerOutcome } from '../pointer/pointer.ts'
import type { Sessions } from '../sessions/sessions.ts'
import type { Language } from '../text/language.ts'
import type { Choices } from './chat-state/choices.ts'

/** A chat's first prompt, or its draft, with the user's language and time zone. */
export interface Opening {
  prompt: string
  language: Language
  zone: string | undefined
}

export type ChatPointer = PointerOutcome & { wasDismissed?: boolean }

interface PointerNeeds {
  settings: Settings
  sessions: Sessions
  choices: Choices
  archived(): ReadonlySet<string>
  seesRecallTool(session: Session): boolean
  tidySoon(): void
}

const because = (reason: Phrase): ChatPointer => ({ why: [reason] })

export class Pointers {
  readonly #needs: PointerNeeds

  constructor(needs: PointerNeeds) {
    this.#needs = needs
  }

  /** This never rejects, and it ends `timeoutMs` after `since` at the latest. */
  async for(session: Session, opening: Opening, cancel?: AbortSignal, since = Date.now()): Promise<ChatPointer> {
    const { settings, sessions, choices, archived, seesRecallTool, tidySoon } = this.#needs
    const { id, cwd } = session.header
    const { off, use } = choices.get(id)
    if (isPrivateRun()) return because(WHY.privateRun)
    if (off) return { ...because(WHY.turnedOff), wasDismissed: true }
    if (!cwd) return because(WHY.noWorkspace)
    try {
      return await withTimeout(since + settings.timeoutMs - Date.now(), cancel, async (signal) => {
        const here = await sessions.workspaces.add(cwd)
        if (!here) return because(sessions.workspaces.exclude.doubt ?? WHY.excluded)
        const asker = { here, self: id, archived: archived(), clock: { now: since, zone: opening.zone }, signal }
        return makePointer({ ...asker, ...opening, sessions, settings, use, hasTool: seesRecallTool(session) })
      })
    } catch (error) {
      if (error instanceof Timeout) return because(WHY.timedOut(settings.timeoutMs))
      sessions.faults.note('looking for the previous session', cancel?.aborted ? 'cancelled' : error)
      return because(cancel?.aborted ? WHY.cancelled : WHY.failed(messageOf(error)))
    } finally {
      tidySoon()
    }
  }
}
