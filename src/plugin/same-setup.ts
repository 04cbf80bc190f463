/** Gives a new chat the permissions of the chat that it continues, for as long as it continues that chat. */
import { PAGE } from '../messages/page.ts'
import { Refusal } from '../messages/phrase.ts'
import type { Session } from '../logs/host-types.ts'
import type { CopiedAccess } from './chat-state/choices.ts'
import type { Agent, Dsh } from './dsh.ts'

/** DSH's sandbox modes, from the narrowest to the widest. */
const SANDBOXES: unknown[] = ['read-only', 'workspace-write', 'danger-full-access']

const sandboxOf = (dsh: Dsh, session: Session): unknown => dsh.get('sandboxPolicy')?.resolve({ session }).mode

// DSH rc.8 reads the access mode from a session's events. Newer versions have no `events`, and take the session.
const accessModeOf = (dsh: Dsh, session: Session): string | undefined =>
  dsh.get('permissionPresets')?.current(session.events ?? session)

/**
 * Copies the earlier chat's access mode to the new chat. It throws if their presets or access modes differ.
 * If the new chat gained access, it returns what `takeBackAccess` needs.
 */
export function ensureSameSetup(dsh: Dsh, earlierId: string, freshId: string): CopiedAccess | undefined {
  const [earlier, fresh] = [earlierId, freshId].map((id) => dsh.get('agents')?.get?.(id))
  const presetOf = ({ ctx }: Agent): unknown => dsh.get('agentPresets')?.composedPreset(ctx)
  if (!earlier || !fresh || presetOf(earlier) !== presetOf(fresh)) throw new Refusal(PAGE.presetNotCopied)

  const [ownMode, copiedMode] = [fresh, earlier].map(({ session }) => accessModeOf(dsh, session))
  const [ownSandbox, wantedSandbox] = [fresh, earlier].map(({ session }) => sandboxOf(dsh, session))
  try {
    if (copiedMode) dsh.get('permissionPresets')?.set(fresh.session, copiedMode)
  } catch {
    // DSH refuses a mode that has no name in its settings.
    throw new Refusal(PAGE.accessNotCopied)
  }
  if (sandboxOf(dsh, fresh.session) !== wantedSandbox) throw new Refusal(PAGE.accessNotCopied)
  const isWider = SANDBOXES.indexOf(wantedSandbox) > SANDBOXES.indexOf(ownSandbox)
  return isWider && ownMode && copiedMode ? { from: earlierId, ownMode, copiedMode } : undefined
}

/** Undoes the copied access mode, unless the user has changed it since. DSH may reuse a blank chat for other tasks. */
export function takeBackAccess(dsh: Dsh, session: Session, { ownMode, copiedMode }: CopiedAccess): void {
  if (accessModeOf(dsh, session) === copiedMode) dsh.get('permissionPresets')?.set(session, ownMode)
}
