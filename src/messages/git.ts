/** What the model reads about changes in the repository since a session. */
import { type Phrase, phrase, plural } from './phrase.ts'

const BRANCH_ENDS = {
  merged: phrase(', since merged', '（已合并）'),
  deleted: phrase(', since deleted', '（已删除）'),
}

export const GIT_TEXT = {
  branches: (was: string, is: string, end?: keyof typeof BRANCH_ENDS): Phrase =>
    phrase(
      ` It was on branch ${was}${end ? BRANCH_ENDS[end].en : ''}; you are on ${is}.`,
      `当时在 ${was} 分支${end ? BRANCH_ENDS[end].zh : ''}，现在是 ${is}。`,
    ),
  changedFiles: (names: string[], more: number): Phrase =>
    phrase(
      ` Of its files, ${names.join(', ')}${more ? ` and ${more} more` : ''} changed since.`,
      `它改过的 ${names.join('、')} ${more ? `等 ${names.length + more} 个文件` : ''}此后又有改动。`,
    ),
  commits: (count: number): Phrase => phrase(` ${plural(count, 'commit')} since.`, `此后有 ${count} 次提交。`),
  dropped: (count: number): Phrase =>
    phrase(` HEAD no longer has ${plural(count, 'earlier commit')}.`, `当时的 ${count} 次提交已不在 HEAD 中。`),
  subjects: (subjects: string[]): Phrase =>
    phrase(`Latest commits since: ${subjects.join('; ')}`, `此后的最新提交：${subjects.join('；')}`),
}
