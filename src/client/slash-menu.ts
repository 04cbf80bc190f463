/** Gives our entries in DSH's `/` menu an icon, a title and the page's language, as DSH's own entries have. */
import { IconArchiveOutlineRegular, IconSearchOutlineRegular } from '@deepseek-ai/dsh-client-ui-primitives'
import { SLASH } from '../messages/slash.ts'
import { type Bridge, safely } from './bridge.ts'
import { ContinuityIcon } from './parts.tsx'

export interface CommandMenu {
  candidates(...request: unknown[]): Promise<{ name: string }[]>
}

/** Undefined on DSH rc.8, whose menu has no icons, and which lacks the two icons that we import. */
const ICONS = IconSearchOutlineRegular && {
  continuity: ContinuityIcon,
  recall: IconSearchOutlineRegular,
  stash: IconArchiveOutlineRegular,
}

/** DSH has no option for a command's icon, so we wrap the method that lists the entries. Returns an undo function. */
export function decorateSlashMenu(menu: CommandMenu, ours: readonly string[], bridge: Bridge): () => void {
  const decorated = (entry: { name: string }): { name: string } => {
    if (!ours.includes(entry.name)) return entry
    const [name, { language }] = [entry.name as keyof typeof SLASH.titles, bridge]
    const look = { icon: ICONS?.[name], label: SLASH.titles[name][language], description: SLASH[name][language] }
    return { ...entry, ...look }
  }
  const prototype = Object.getPrototypeOf(menu) as CommandMenu
  const original = prototype.candidates
  // Do nothing if this DSH builds its menu differently. Our wrapper could break the menu, or change `Object.prototype`.
  if (!Object.hasOwn(prototype, 'candidates') || original.constructor.name !== 'AsyncFunction') return () => {}
  prototype.candidates = async function (...request) {
    const entries = await original.apply(this, request)
    return safely(() => entries.map(decorated)) ?? entries
  }
  return () => void (prototype.candidates = original)
}
