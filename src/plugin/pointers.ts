/** Looks up the pointer for a chat of this host, within the deadline. */
import type { Catalogue } from '../catalogue/catalogue.ts'
import type { DigestCache } from '../catalogue/digest-cache.ts'
import { discoverWorkspaces } from '../catalogue/discovery.ts'
import { isPrivateRun } from '../catalogue/privacy.ts'
import type { Settings } from '../config.ts'
import type { Session } from '../logs/host-types.ts'
import type { Phrase } from '../messages/phrase.ts'
import { WHY } from '../messages/why.ts'
import { Timeout, within } from '../platform/deadlines.ts'
import { messageOf } from '../platform/errors.ts'
import { hasFts5 } from '../platform/sqlite.ts'
import { onlyOne, sessionFinder } from '../pointer/by-id.ts'
import type { SessionLookup } from '../pointer/history.ts'
import { makePointer, type PointerOutcome } from '../pointer/pointer.ts'
import type { Language } from '../text/language.ts'
import { readChainOf } from '../work/chain.ts'
import type { Digest } from '../work/digest.ts'
import type { Choices } from './chat-state/choices.ts'
import type { Upkeep } from './upkeep.ts'

const FIND_MS = 10_000

/** How a chat opens, as far as that is known. */
export interface Opening {
  prompt: string
  language: Language
  zone: string | undefined
}

interface PointerNeeds {
  settings: Settings
  catalogue: Catalogue
  digests: DigestCache
  choices: Choices
  upkeep: Upkeep
  archived(): ReadonlySet<string>
  seesRecallTool(session: Session): boolean
  isInTurn(id: string): boolean
  lifetime: AbortSignal
}

const because = (reason: Phrase): PointerOutcome => ({ why: [reason] })

export class Pointers {
  readonly #needs: PointerNeeds

  constructor(needs: PointerNeeds) {
    this.#needs = needs
  }

  /** It never rejects, and ends `timeoutMs` after `since` at the latest. */
  async for(session: Session, opening: Opening, cancel?: AbortSignal, since = Date.now()): Promise<PointerOutcome> {
    const { settings, catalogue, choices, seesRecallTool, isInTurn } = this.#needs
    const { off, use } = choices.get(session.header.id)
    if (isPrivateRun()) return because(WHY.privateRun)
    if (off) return because(WHY.turnedOff)
    if (!session.header.cwd) return because(WHY.noWorkspace)
    try {
      const outcome = await this.#look(session, since + settings.timeoutMs - Date.now(), cancel, (lookup) =>
        makePointer({
          ...lookup,
          now: since,
          ...opening,
          settings,
          use,
          isInTurn,
          hasTool: seesRecallTool(session) && hasFts5(),
        }),
      )
      return outcome ?? because(catalogue.workspaces.exclude.doubt ?? WHY.excluded)
    } catch (error) {
      if (error instanceof Timeout) return because(WHY.timedOut(settings.timeoutMs))
      catalogue.faults.note('looking for the previous session', cancel?.aborted ? 'cancelled' : error)
      return because(cancel?.aborted ? WHY.cancelled : WHY.failed(messageOf(error)))
    }
  }

  /** The sessions whose id starts as typed. */
  async sessionsNamed(session: Session, typed: string, cancel: AbortSignal | undefined): Promise<Digest[]> {
    const found = await this.#look(session, FIND_MS, cancel, async (lookup) => {
      const known = await sessionFinder(lookup)(typed)
      // Just after installing, most workspaces are not known yet.
      if (known.length === 0) await discoverWorkspaces(lookup.catalogue, lookup.signal)
      return known.length > 0 ? known : sessionFinder(lookup)(typed)
    })
    return found ?? []
  }

  /** The session that a chat's pointer named and those that it goes on with, wherever they ran. */
  async chainOf(session: Session, shortId: string, cancel: AbortSignal | undefined): Promise<Digest[]> {
    const chain = await this.#look(session, FIND_MS, cancel, async (lookup) => {
      const find = sessionFinder(lookup)
      const named = onlyOne(await find(shortId))
      return named && readChainOf(named, async (id) => onlyOne(await find(id)))
    })
    return chain ?? []
  }

  /** Undefined if the chat's workspace is excluded, or it has none. */
  async #look<T>(
    { header: { id, cwd } }: Session,
    ms: number,
    cancel: AbortSignal | undefined,
    use: (lookup: SessionLookup) => Promise<T>,
  ): Promise<T | undefined> {
    const { catalogue, digests, upkeep, archived, lifetime } = this.#needs
    try {
      return await within(ms, cancel, async (signal) => {
        const here = cwd ? await catalogue.workspaces.add(cwd) : undefined
        return here && use({ catalogue, digests, here, self: id, archived: archived(), now: Date.now(), signal })
      })
    } finally {
      if (!lifetime.aborted) upkeep.later(() => Promise.all([catalogue.tidy(), this.#needs.choices.prune()]))
    }
  }
}
