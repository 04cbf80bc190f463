/** Runs a search, and adds what git and the journal say about its results. */
import { endOfBranch } from '../git/branches.ts'
import { reflogAt } from '../git/reflog.ts'
import { type Phrase, Refusal } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import { mayHaveUnsearchedEntries } from '../notes/journal/searchable.ts'
import { withTimeoutOrUndefined } from '../platform/deadlines.ts'
import type { Hit } from '../search/hits.ts'
import type { Query } from '../search/query.ts'
import type { SearchOutcome, SearchRequest } from '../sessions/recall.ts'
import type { Work } from '../work/account.ts'
import { isArchived, reasonsUnfinished, type UnfinishedReason } from '../work/unfinished.ts'
import type { CommandContext } from './context.ts'

const GIT_MS = 2000

function wholeNumberIn(typed: string, complaint: Phrase): number {
  if (!Number.isInteger(Number(typed)) || Number(typed) < 1) throw new Refusal(complaint)
  return Number(typed)
}

export const pageNumber = (typed = '1'): number => wholeNumberIn(typed, SEARCH.notAPage)

export const turnNumber = (typed: string | undefined): number | undefined =>
  typed === undefined ? undefined : wholeNumberIn(typed, SEARCH.notATurn)

/**
 * Lists the reasons why a chain of chats is unfinished. The list is empty if the work is archived. The reason `died`
 * (the last turn did not end normally) is left out if that turn may still be running.
 */
export function stillOpen({ sessions, archived, clock }: CommandContext, work: Work): UnfinishedReason[] {
  const hasDied = sessions.runningOf(work, clock.now) === 'no'
  return isArchived(work, archived) ? [] : reasonsUnfinished(work).filter((matter) => matter !== 'died' || hasDied)
}

/** Sets `work.branch` on each unfinished result whose git branch was merged or deleted. It gives up if git is slow. */
const addEndedBranches = (hits: readonly Hit[]): Promise<void> =>
  withTimeoutOrUndefined(GIT_MS, undefined, async (signal) => {
    for (const { work } of hits) {
      if (!work?.open[0]) continue
      const { cwd, movedTo = cwd, activeAt } = work.account
      const reflog = await reflogAt(movedTo, signal)
      work.branch = reflog && (await endOfBranch(reflog, activeAt, signal))
    }
  })

type PageWanted = Omit<SearchRequest, 'query' | 'openIn'>

export async function searchFor(context: CommandContext, query: Query, wanted: PageWanted): Promise<SearchOutcome> {
  const { sessions, here } = context
  const found = await sessions.search(context, { ...wanted, query, openIn: (work) => stillOpen(context, work) })
  if (!wanted.only) await sessions.faults.guard('git', () => addEndedBranches(found.hits))
  if (found.hits.length > 0 || wanted.only) return found
  return { ...found, hasLongJournal: await sessions.faults.guard('journal', () => mayHaveUnsearchedEntries(here.cwd)) }
}

/** Like `searchFor`, but also says if another folder of the repository has matches. Never use it for the model. */
export async function searchForPerson(
  context: CommandContext,
  query: Query,
  wanted: PageWanted,
): Promise<SearchOutcome> {
  const { here, settings, scope = settings.scope, sessions } = context
  const found = await searchFor(context, query, wanted)
  if (found.before + found.hits.length > 0 || scope !== 'workspace') return found
  if ((await sessions.workspaces.inScope(here, 'repository')).every(({ real }) => real === here.real)) return found
  const { hits } = await searchFor({ ...context, scope: 'repository' }, query, { limit: 1 })
  return { ...found, elsewhere: hits.length > 0 }
}
