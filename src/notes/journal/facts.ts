/** What stands in the journals that apply to a workspace, as far as a first step has time to read them. */
import type { Workspaces } from '../../catalogue/workspaces.ts'
import type { Scope } from '../../config.ts'
import { exists } from '../../files/read.ts'
import { checkoutAt } from '../../git/repository.ts'
import type { Workspace } from '../../store/rows.ts'
import { show } from './entries.ts'
import { StreamReader } from './read.ts'
import { entryStates, standingInAll } from './standing.ts'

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

/** Delegations are counted only in the first of `roots`, which is the chat's own folder. */
export async function journalFacts(roots: readonly string[]): Promise<JournalFacts> {
  const decided = await Promise.all(roots.map((root) => StreamReader.open(root, 'decisions', READ_CHARS)))
  const sent = await StreamReader.open(roots[0]!, 'handoffs', READ_CHARS)
  const texts = (await standingInAll(decided, Infinity)).map(({ entry }) => show(entry.decision)).reverse()
  return {
    // Each worktree has its own copy of the decisions that were committed.
    decisions: roots.length > 1 ? [...new Set(texts)] : texts,
    delegations: [...entryStates(sent)].filter(({ entry }) => entry.status === 'sent').length,
    partial: [...decided, sent].some((reader) => reader.isCutShort),
  }
}
