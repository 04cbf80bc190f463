/** Makes sure that a new chat has no more permissions than the chat that it continues. */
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

/** Copies the earlier chat's access mode to the new chat. It throws if their presets or access modes differ. */
export function ensureSameSetup(dsh: Dsh, earlierId: string, freshId: string): void {
  const [earlier, fresh] = [earlierId, freshId].map((id) => dsh.get('agents')?.get?.(id))
  const presetOf = ({ ctx }: Agent): unknown => dsh.get('agentPresets')?.composedPreset(ctx)
  if (!earlier || !fresh || presetOf(earlier) !== presetOf(fresh)) throw new Refusal(PAGE.presetNotCopied)
  if (!copyAccessMode(dsh, earlier, fresh)) throw new Refusal(PAGE.accessNotCopied)
}
