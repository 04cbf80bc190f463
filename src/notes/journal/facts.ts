/** Reads the journal facts that go into a pointer. A chat is waiting, so only the end of each journal file is read. */
import type { Workspaces } from '../../catalogue/workspaces.ts'
import type { Scope } from '../../config.ts'
import { exists } from '../../files/read.ts'
import { checkoutAt } from '../../git/repository.ts'
import type { Workspace } from '../../store/rows.ts'
import { oneLine } from '../../text/quote.ts'
import { publishable } from '../../work/publishable.ts'
import { type JournalEntry, show } from './entries.ts'
import { StreamReader } from './read.ts'
import { entryStates, standingInAll } from './standing.ts'

/** This many characters are read from the end of each stream. */
const READ_CHARS = 256 * 1024

/**
 * The text of a decision as a new chat receives it. The reason is included because it may really be part of the rule:
 * the `decide` command stores all text after `--` as the reason, even in "Migrate freely -- except in production".
 */
export function ruleOf({ decision, rationale }: JournalEntry): string {
  if (!decision) return ''
  const text = show(decision) + (rationale ? ` -- ${show(rationale)}` : '')
  return oneLine(publishable(text, Infinity))
}

export interface JournalFacts {
  /** Each decision that is not withdrawn or replaced, as `ruleOf` gives it, newest first. */
  rules: string[]
  /** The number of tasks that were passed to another agent and still have the status `sent`. */
  delegations: number
  /** True if a journal file was too long to read whole, so there may be more decisions or tasks. */
  partial: boolean
  /** The number of lines in the decisions files that are not JSON. Each may be a lost decision or a lost withdrawal. */
  skipped: number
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

function countDelegations(reader: StreamReader): number {
  try {
    return [...entryStates(reader)].filter(({ entry }) => entry.status === 'sent').length
  } catch {
    // A chat must get the decisions even if `handoffs` is unreadable. The journal commands report that error.
    return 0
  }
}

/** Reads the decisions of all `roots`. Tasks for other agents are counted only in the first, the chat's own folder. */
export async function journalFacts(roots: readonly string[]): Promise<JournalFacts> {
  const decided = await Promise.all(roots.map((root) => StreamReader.open(root, 'decisions', READ_CHARS)))
  const sent = await StreamReader.open(roots[0]!, 'handoffs', READ_CHARS)
  const rules = (await standingInAll(decided, Infinity)).map(({ entry }) => ruleOf(entry)).reverse()
  return {
    // Remove duplicate rules. For example, each git worktree has its own copy of the committed decisions.
    rules: [...new Set(rules)].filter(Boolean),
    delegations: countDelegations(sent),
    skipped: decided.reduce((sum, reader) => sum + reader.skipped, 0),
    partial: [...decided, sent].some((reader) => reader.isCutShort),
  }
}
