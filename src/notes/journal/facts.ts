/** Reads the journal facts that go into a pointer. A chat is waiting, so only the end of each journal file is read. */
import type { Workspaces } from '../../catalogue/workspaces.ts'
import type { Scope } from '../../config.ts'
import { exists } from '../../files/read.ts'
import { checkoutAt } from '../../git/repository.ts'
import type { Workspace } from '../../store/rows.ts'
import { show } from './entries.ts'
import { StreamReader } from './read.ts'
import { entryStates, standingInAll } from './standing.ts'

/** This many characters are read from the end of each stream. */
const READ_CHARS = 256 * 1024

export interface JournalFacts {
  /** The text of each decision that is not withdrawn or replaced, newest first. */
  decisions: string[]
  /** The number of tasks that were passed to another agent and still have the status `sent`. */
  delegations: number
  /** True if a journal file was too long to read whole, so there may be more decisions or tasks. */
  partial: boolean
}

/**
 * The folders whose journals apply, starting with `here`. If `scope` is wider than the workspace, the decisions of
 * every folder in the repository apply.
 */
export async function journalRoots(workspaces: Workspaces, here: Workspace, scope: Scope): Promise<string[]> {
  const top = scope === 'workspace' ? undefined : (await checkoutAt(here.real))?.top
  if (top === undefined) return [here.cwd]
  const folders = new Map([[here.real, here.cwd]])
  for (const each of [await workspaces.resolve(top), ...(await workspaces.inScope(here, 'repository'))])
    if (each && !folders.has(each.real) && (await exists(each.cwd))) folders.set(each.real, each.cwd)
  return [...folders.values()]
}

/** Reads the decisions of all `roots`. Tasks for other agents are counted only in the first, the chat's own folder. */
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
