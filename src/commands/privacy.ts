/** The commands that hide a chat (`private`, `forget`) or make it visible again (`unforget`). */
import { join } from 'node:path'
import { privateIds } from '../files/private-marks.ts'
import { outdatedProfiles } from '../files/profiles.ts'
import { CHAT } from '../messages/chat.ts'
import { HANDOFF_TEXT } from '../messages/handoff.ts'
import { type Phrase, Refusal } from '../messages/phrase.ts'
import { PRIVACY } from '../messages/privacy.ts'
import { handoffSourcesIn } from '../notes/handoff/find.ts'
import { HANDOFF } from '../notes/handoff/write.ts'
import type { Hideable } from '../sessions/hiding.ts'
import { clip } from '../text/budget.ts'
import { oneLine } from '../text/quote.ts'
import { idsNamedBy, shortId } from '../work/ids.ts'
import type { CommandContext } from './context.ts'

const MAX_LISTED = 30

/** These commands need no workspace, so they also work while the plugin is off. */
type Context = Pick<CommandContext, 'sessions' | 'language'>

const listed = (ids: readonly string[]): string =>
  ids
    .slice(0, MAX_LISTED)
    .map((id) => `\n  ${oneLine(id)}`)
    .join('') + (ids.length > MAX_LISTED ? '\n  …' : '')

const shown = (typed: string): string => clip(oneLine(typed), 80)

function onlyOne(ids: readonly string[], typed: string): string | undefined {
  if (ids.length > 1) throw new Refusal(CHAT.ambiguousSession(shown(typed), listed(ids)))
  return ids[0]
}

export async function hide({ sessions, language }: Context, session: Hideable): Promise<string> {
  const { id, cwd } = session
  const stored = (await sessions.hide(session)) ? PRIVACY.erased : PRIVACY.notYetErased
  const outdated = outdatedProfiles().map(PRIVACY.outdated)
  // A chat of another workspace may have continued this one, and written a handoff there.
  const handoffs: Phrase[] = []
  for (const folder of new Set([cwd ?? [], (await sessions.workspaces.all()).map((each) => each.cwd)].flat())) {
    const sources = await sessions.faults.guard('handoff', () => handoffSourcesIn(folder))
    if (sources?.includes(shortId(id))) handoffs.push(HANDOFF_TEXT.ofPrivateChat(join(folder, HANDOFF), shortId(id)))
  }
  const sentences = [...outdated, PRIVACY.hidden(shortId(id), stored, outdated.length === 0), ...handoffs]
  return sentences.map((sentence) => sentence[language]).join('\n')
}

/** Hides a session of any workspace. With no id, it lists those that are hidden. */
export async function forget(context: Context, typed: string): Promise<string> {
  const { sessions, language } = context
  if (!typed) return PRIVACY.list(privateIds().length, listed(privateIds()))[language]
  const found = await sessions.findHideable(typed)
  const ids = found.map(({ id }) => id)
  if (!onlyOne(ids, typed)) throw new Refusal(CHAT.unknownSession(shown(typed)))
  return hide(context, found[0]!)
}

export async function unforget({ sessions, language }: Context, typed: string): Promise<string> {
  const id = onlyOne(idsNamedBy(typed, privateIds()), typed)
  if (!id) throw new Refusal(PRIVACY.notHidden(shown(typed)))
  await sessions.unhide(id)
  return PRIVACY.shown(shortId(id))[language]
}
