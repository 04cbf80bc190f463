/** What stands in the journals that apply to a workspace, as far as a first step has time to read them. */
import type { Workspaces } from '../../catalogue/workspaces.ts'
import type { Scope } from '../../config.ts'
import { exists } from '../../files/read.ts'
import { checkoutAt } from '../../git/repository.ts'
import type { Workspace } from '../../store/rows.ts'
import { type JournalEntry, show, timeOf } from './entries.ts'
import { StreamReader } from './read.ts'
import { entryStates } from './standing.ts'

/** Of each stream, this much of the end is read. */
const READ_CHARS = 256 * 1024

export interface JournalFacts {
  /** Newest first. */
  decisions: string[]
  /** Handoffs to another agent that are still open. */
  delegations: number
  /** A stream is longer than what was read. */
  partial: boolean
}

/** With a wider scope, the decisions of the whole repository hold in each of its folders. */
export async function journalRoots(workspaces: Workspaces, here: Workspace, scope: Scope): Promise<string[]> {
  const top = scope === 'workspace' ? undefined : (await checkoutAt(here.real))?.top
  if (top === undefined) return [here.cwd]
  const folders = new Map([[here.real, here.cwd]])
  for (const each of [await workspaces.resolve(top), ...(await workspaces.inScope(here, 'repository'))])
    if (each && !folders.has(each.real) && (await exists(each.cwd))) folders.set(each.real, each.cwd)
  return [...folders.values()]
}

export async function journalFacts(roots: readonly string[]): Promise<JournalFacts> {
  const standing: JournalEntry[] = []
  let [delegations, partial] = [0, false]
  for (const root of roots) {
    const [decided, sent] = [await StreamReader.open(root, 'decisions'), await StreamReader.open(root, 'handoffs')]
    for (const { entry, supersededBy } of entryStates(decided, READ_CHARS))
      if (supersededBy === undefined) standing.push(entry)
    if (root === roots[0])
      delegations = [...entryStates(sent, READ_CHARS)].filter(({ entry }) => entry.status === 'sent').length
    partial ||= Math.max(decided.seen, sent.seen) > READ_CHARS
  }
  if (roots.length > 1) standing.sort((a, b) => timeOf(b) - timeOf(a))
  const texts = standing.map(({ decision }) => show(decision))
  // Each worktree has a copy of what was committed.
  return { decisions: roots.length > 1 ? [...new Set(texts)] : texts, delegations, partial }
}
