import { execFileSync } from 'node:child_process'
import { put } from './dsh.js'

/** A new repository on `main`. Each call takes the time that git is to record, in commits and in the reflog. */
export function repositoryIn(cwd, createdAt) {
  const git = (at, ...args) => {
    const date = new Date(at).toISOString()
    const env = { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date }
    const settings = ['user.name=test', 'user.email=test@example.com', 'protocol.file.allow=always']
    return execFileSync('git', [...settings.flatMap((each) => ['-c', each]), ...args], {
      cwd,
      env,
      stdio: 'pipe',
    }).toString()
  }
  git.commit = (at, files = {}) => {
    for (const [path, text] of Object.entries(files)) git(at, 'add', put(`${cwd}/${path}`, text))
    git(at, 'commit', '--allow-empty', '-m', `At ${at}`)
  }
  git(createdAt, 'init', '-b', 'main')
  git.commit(createdAt)
  return git
}
