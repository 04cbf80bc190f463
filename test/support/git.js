import { execFileSync } from 'node:child_process'
import { put } from './dsh.js'

/** A new repository on `main`. Each call takes the time that git is to record, in commits and in the reflog. */
export function repositoryIn(cwd, createdAt, refFormat = 'files') {
  const git = (at, ...args) => {
    const date = new Date(at).toISOString()
    const env = { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date, GIT_DEFAULT_REF_FORMAT: refFormat }
    const settings = ['user.name=test', 'user.email=test@example.com', 'protocol.file.allow=always']
    return execFileSync('git', [...settings.flatMap((each) => ['-c', each]), ...args], {
      cwd,
      env,
      stdio: 'pipe',
    }).toString()
  }
  git.commit = (at, files = {}, subject = `At ${at}`) => {
    for (const [path, text] of Object.entries(files)) git(at, 'add', put(`${cwd}/${path}`, text))
    git(at, 'commit', '--allow-empty', '-m', subject)
  }
  git(createdAt, 'init', '-b', 'main')
  git.commit(createdAt)
  return git
}

/** Reftable came with git 2.45. */
export function hasReftable() {
  const [major, minor] = execFileSync('git', ['--version'], { encoding: 'utf8' }).match(/\d+/g).map(Number)
  return major > 2 || minor >= 45
}

/** A time that many hours after a fixed one in the past. */
export const hour = (count) => Date.UTC(2024, 0, 1) + count * 3_600_000
