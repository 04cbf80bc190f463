/** What the model reads about changes in the repository since a session. */
import { type Phrase, phrase, plural } from './phrase.ts'

export const GIT_TEXT = {
  branches: (was: string, is: string): Phrase =>
    phrase(` It was on branch ${was}; you are on ${is}.`, `当时在 ${was} 分支，现在是 ${is}。`),
  commits: (count: number): Phrase => phrase(` ${plural(count, 'commit')} since.`, `此后有 ${count} 次提交。`),
  dropped: (count: number): Phrase =>
    phrase(` HEAD no longer has ${plural(count, 'earlier commit')}.`, `当时的 ${count} 次提交已不在 HEAD 中。`),
  subjects: (subjects: string[]): Phrase =>
    phrase(`Latest commits since: ${subjects.join('; ')}`, `此后的最新提交：${subjects.join('；')}`),
}
