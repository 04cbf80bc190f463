/** Describes what has changed in the repository since a session. */
import type { CommitsSince } from '../git/commits.ts'
import { entryAt, type Reflog } from '../git/reflog.ts'
import { GIT_TEXT } from '../messages/git.ts'
import { bytes, clip, clipWords, divideBudget } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { quoteName } from '../text/quote.ts'
import type { Digest } from '../work/digest.ts'
import { publishableLine } from '../work/publishable.ts'

const BRANCH_BYTES = 60
const COMMITS_LINE_BYTES = 200
const MAX_SUBJECTS = 3

export interface GitChanges extends Partial<CommitsSince> {
  branches?: { was: string; is: string }
}

/** `commits` finds the commits made since the session. It is not called if the branch has changed. */
export async function gitChanges(
  reflog: Reflog,
  { activeAt }: Pick<Digest, 'activeAt'>,
  commits: () => Promise<CommitsSince | undefined>,
): Promise<GitChanges> {
  const [was, is] = [entryAt(reflog, activeAt)?.branch, reflog.branch]
  return was && is && was !== is ? { branches: { was, is } } : { ...(await commits()) }
}

export function changesText({ branches, commits, dropped }: GitChanges = {}, language: Language): string {
  const branch = (name: string): string => quoteName(clip(name, BRANCH_BYTES))
  if (branches) return GIT_TEXT.branches(branch(branches.was), branch(branches.is))[language]
  return (commits ? GIT_TEXT.commits(commits)[language] : '') + (dropped ? GIT_TEXT.dropped(dropped)[language] : '')
}

/** A quoted line with the subjects of the latest new commits, or ''. */
export function commitsLine({ subjects = [] }: GitChanges = {}, language: Language): string {
  const latest = subjects
    .slice(0, MAX_SUBJECTS)
    .map((subject) => publishableLine(subject))
    .filter(Boolean)
  if (latest.length === 0) return ''
  const line = (texts: string[]): string => `> ${GIT_TEXT.subjects(texts)[language]}`
  const claims = latest.map((subject) => ({ need: bytes(subject), weight: 1 }))
  const sizes = divideBudget(claims, COMMITS_LINE_BYTES - bytes(line(latest.map(() => ''))))
  return line(latest.map((subject, index) => clipWords(subject, sizes[index]!)))
}
