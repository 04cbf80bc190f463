/** Makes sure that a chat that continues another one can do no more than the other one could. */
import { PAGE } from '../messages/page.ts'
import { Refusal } from '../messages/phrase.ts'
import type { Agent, Dsh } from './dsh.ts'

function copyAccessMode(dsh: Dsh, earlier: Agent, fresh: Agent): boolean {
  const modes = dsh.get('permissionPresets')
  const sandboxOf = ({ session }: Agent): unknown => dsh.get('sandboxPolicy')?.resolve({ session }).mode
  try {
    // rc.8 reads the mode from a session's events. Newer hosts have no `events`, and read it from the session.
    modes?.set(fresh.session, modes.current(earlier.session.events ?? earlier.session))
    return sandboxOf(fresh) === sandboxOf(earlier)
  } catch {
    // DSH refuses a mode that has no name in its settings.
    return false
  }
}

/**
 * Checks that the page has given the fresh chat the earlier chat's preset, and gives it the same access mode.
 * If either would differ, this throws, and the page does not show the fresh chat.
 */
export function ensureSameSetup(dsh: Dsh, earlierId: string, freshId: string): void {
  const [earlier, fresh] = [earlierId, freshId].map((id) => dsh.get('agents')?.get?.(id))
  const presetOf = ({ ctx }: Agent): unknown => dsh.get('agentPresets')?.composedPreset(ctx)
  if (!earlier || !fresh || presetOf(earlier) !== presetOf(fresh)) throw new Refusal(PAGE.presetNotCopied)
  if (!copyAccessMode(dsh, earlier, fresh)) throw new Refusal(PAGE.accessNotCopied)
}
