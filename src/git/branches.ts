/** Finds out whether the branch that a session worked on was merged or deleted. */
import { git } from './program.ts'
import { entryAt, type Reflog } from './reflog.ts'

export interface BranchEnd {
  name: string
  /** `merged` means that the default branch has the branch's last commit. After a squash, git shows only `deleted`. */
  state: 'merged' | 'deleted'
}

/** Undefined if the branch that was checked out at `time` is still in progress, or if git cannot answer. */
export async function endOfBranch(reflog: Reflog, time: number, signal?: AbortSignal): Promise<BranchEnd | undefined> {
  const { checkout, entries, defaultBranches } = reflog
  const name = entryAt(reflog, time)?.branch
  if (!name || defaultBranches.includes(name)) return undefined
  const refs = async (...args: string[]): Promise<string | undefined> =>
    git(checkout.top, ['for-each-ref', '--format=%(refname) %(objectname)', ...args], signal)

  const listed = await refs(`refs/heads/${name}`)
  if (listed === undefined) return undefined
  const tip = listed.startsWith(`refs/heads/${name} `) ? listed.trim().split(' ')[1] : undefined
  // The default branch also contains a branch that has no commits of its own. Such a branch does not count as merged.
  const lastCommit = entries.findLast(({ branch, message }) => branch === name && message.startsWith('commit'))
  const defaults = defaultBranches.flatMap((each) => [`refs/heads/${each}`, `refs/remotes/origin/${each}`])
  if (lastCommit && (await refs(`--contains=${tip ?? lastCommit.commit}`, ...defaults)))
    return { name, state: 'merged' }
  return tip || name === reflog.branch ? undefined : { name, state: 'deleted' }
}
