/** Describes what has changed in the repository since a session. */
import { posix } from 'node:path'
import { type BranchEnd, endOfBranch } from '../git/branches.ts'
import { type FileChanges, fileChangesSince } from '../git/changed-files.ts'
import { type CommitsSince, commitsSince } from '../git/commits.ts'
import { entryAt, type Reflog } from '../git/reflog.ts'
import { GIT_TEXT } from '../messages/git.ts'
import type { Optional } from '../sessions/asker.ts'
import { bytes, clip, clipWords, divideBudget } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { quoteName } from '../text/quote.ts'
import { pathsOf, type Work } from '../work/account.ts'
import type { Digest } from '../work/digest.ts'
import { publishableLine } from '../work/publishable.ts'
import { hasRole } from '../work/transcript.ts'
import { turnsOf } from '../work/turns.ts'

const BRANCH_BYTES = 60
const COMMITS_LINE_BYTES = 200
const MAX_SUBJECTS = 3
const MAX_FILES = 200
const NAMED_FILES = 2
const FILE_NAME_BYTES = 40

export interface GitChanges extends Partial<CommitsSince>, Partial<FileChanges> {
  branches?: { was: string; is: string; end: BranchEnd['state'] | undefined }
}

/** If another branch is checked out now, we report what happened to the session's branch and do not count commits. */
export async function gitChanges(reflog: Reflog, session: Digest, optional: Optional): Promise<GitChanges> {
  const { cwd, activeAt, entries } = session
  const [was, is] = [entryAt(reflog, activeAt)?.branch, reflog.branch]
  const paths = [...new Set([...pathsOf([session], 'file'), ...pathsOf([session], 'deliverable')])].slice(0, MAX_FILES)
  // Files are compared with the time of the last turn that used a tool, because a turn with only talk saw no files. A
  // subagent's edit can be later than any turn, so the entries' times count too.
  const lastWorked = turnsOf(entries).findLast(({ calls, edit }) => calls[0] ?? edit)?.end?.at ?? activeAt
  const endedAt = Math.max(lastWorked, ...entries.filter(hasRole('file', 'command', 'deliverable')).map(({ at }) => at))
  const files = await optional('git', (signal) => fileChangesSince(reflog, cwd, paths, endedAt, signal))
  if (!was || !is || was === is)
    return { ...files, ...(await optional('git', (signal) => commitsSince(reflog, activeAt, signal))) }
  const end = (await optional('git', (signal) => endOfBranch(reflog, activeAt, signal)))?.state
  // Unless the session's branch was merged or deleted, a missing file may still be on it, so none counts as gone.
  return { ...files, ...(!end && { gone: [] }), branches: { was, is, end } }
}

export function withoutGoneFiles(work: Work, { gone = [] }: GitChanges = {}): Work {
  const isThere = (path: string): boolean => !gone.includes(path)
  return { ...work, files: work.files.filter(isThere), deliverables: work.deliverables.filter(isThere) }
}

export function changesText({ branches, commits, dropped, changed = [] }: GitChanges = {}, language: Language): string {
  const branch = (name: string): string => quoteName(clip(name, BRANCH_BYTES))
  const names = changed.slice(0, NAMED_FILES).map((path) => quoteName(clip(posix.basename(path), FILE_NAME_BYTES)))
  return [
    branches && GIT_TEXT.branches(branch(branches.was), branch(branches.is), branches.end),
    commits && GIT_TEXT.commits(commits),
    dropped && GIT_TEXT.dropped(dropped),
    names[0] && GIT_TEXT.changedFiles(names, changed.length - names.length),
  ]
    .map((sentence) => (sentence ? sentence[language] : ''))
    .join('')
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
