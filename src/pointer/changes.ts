/** What has changed in the repository since a session. */
import { entryAt, type Reflog } from '../git/reflog.ts'
import { WORDING } from '../messages/pointer.ts'
import { clip } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { quoteName } from '../text/quote.ts'
import type { Digest } from '../work/digest-type.ts'

export const GIT_MS = 400
const BRANCH_BYTES = 60

export interface GitChanges {
  commits?: number | undefined
  branches?: { was: string; is: string }
}

/** `count` counts the commits since, which matter only on the same branch. */
export async function gitChanges(
  reflog: Reflog,
  { activeAt }: Digest,
  count: () => Promise<number | undefined>,
): Promise<GitChanges> {
  const [was, is] = [entryAt(reflog, activeAt)?.branch, reflog.branch]
  return was && is && was !== is ? { branches: { was, is } } : { commits: await count() }
}

export function changesText({ branches, commits }: GitChanges = {}, language: Language): string {
  const words = WORDING[language]
  const branch = (name: string): string => quoteName(clip(name, BRANCH_BYTES))
  return branches ? words.branches(branch(branches.was), branch(branches.is)) : commits ? words.commits(commits) : ''
}
