/**
 * Finds which branch and commit were checked out at each time. It reads the files `HEAD` and `logs/HEAD`, which needs
 * no process and works before a branch's first commit. It runs git only if the repository uses the reftable format.
 */
import { join } from 'node:path'
import type { Period } from '../text/time.ts'
import { git, gitLog } from './program.ts'
import { type Checkout, checkoutAt, gitFileTime, readGitFile } from './repository.ts'

const FILE_LINE = /^[0-9a-f]{40,64} ([0-9a-f]{40,64}) [^>\n]*> (\d+) \S+\t?(.*)$/gm
const LOG_LINE = /^(\w+) \S+@\{(\d+)\} (.*)$/gm
/** Captures A in "moving from A to B". If HEAD was detached, A is a whole hash, which is not captured. */
const LEFT = /^checkout: moving from (?:[0-9a-f]{40}|[0-9a-f]{64}|(\S+)) to \S+$/
/** Captures the name that HEAD moved to. Git logs it as the user typed it, so it may be a tag or a commit. */
const ARRIVED = /^(?:checkout: moving from \S+ to|rebase[^:]*: returning to) (?:refs\/heads\/)?(\S+)$/
const RENAME = /^branch: renamed refs\/heads\/(\S+) to refs\/heads\/(\S+)$/i

/** One line of HEAD's reflog. */
interface Move {
  at: number
  commit: string
  message: string
}

interface ReflogEntry extends Move {
  /** Undefined if HEAD was detached, or if the reflog does not show the branch. */
  branch: string | undefined
}

export interface Reflog {
  checkout: Checkout
  branch: string | undefined
  /** The remote's default branch. If that is unknown, the two usual names. */
  defaultBranches: string[]
  onDefaultBranch: boolean
  /** Oldest first. */
  entries: ReflogEntry[]
}

interface Head {
  branch: string | undefined
  defaultBranch: string | undefined
  /** Oldest first. */
  moves: Move[]
}

/** Git records whole seconds. We round up, so that a branch switch just after a chat does not seem to be before it. */
const movesIn = (text: string, line: RegExp): Move[] =>
  Array.from(text.matchAll(line), ([, commit, seconds, message]) => ({
    at: Number(seconds) * 1000 + 999,
    commit: commit!,
    message: message!,
  }))

async function headInReftable(checkout: Checkout, signal?: AbortSignal): Promise<Head> {
  const target = async (ref: string, prefix: string): Promise<string | undefined> =>
    (await git(checkout.top, ['symbolic-ref', ref], signal))?.trim().replace(prefix, '')
  const [branch, defaultBranch, log = ''] = await Promise.all([
    target('HEAD', 'refs/heads/'),
    target('refs/remotes/origin/HEAD', 'refs/remotes/origin/'),
    gitLog(checkout.top, ['-g', '-1000', '--date=unix', '--format=%H %gD %gs', 'HEAD', '--'], signal),
  ])
  return { branch, defaultBranch, moves: movesIn(log, LOG_LINE).reverse() }
}

async function headInFiles({ gitDir, commonDir }: Checkout): Promise<Head> {
  const head = await readGitFile(join(gitDir, 'HEAD'))
  const originHead = await readGitFile(join(commonDir, 'refs/remotes/origin/HEAD'))
  return {
    branch: /^ref: refs\/heads\/(\S+)/.exec(head)?.[1],
    defaultBranch: /^ref: refs\/remotes\/origin\/(\S+)/.exec(originHead)?.[1],
    moves: movesIn(await readGitFile(join(gitDir, 'logs/HEAD')), FILE_LINE),
  }
}

/**
 * Adds the branch to each entry. It goes back in time from the current branch, using each "moving from A to B". Some
 * commands, such as `git switch --orphan`, do not record the branch that they left. That branch is then unknown.
 */
function withBranches({ branch, moves }: Head): ReflogEntry[] {
  const renamed = new Map<string | undefined, string>()
  const nameNow = (name: string | undefined): string | undefined => renamed.get(name) ?? name
  const entries: ReflogEntry[] = []
  let sinceArrival: ReflogEntry[] = []
  for (const move of moves.toReversed()) {
    const entry = { ...move, branch }
    entries.push(entry)
    sinceArrival.push(entry)
    const [, oldName, newName] = RENAME.exec(move.message) ?? []
    if (newName) renamed.set(oldName, nameNow(newName)!)
    const arrival = ARRIVED.exec(move.message)
    if (arrival) {
      // This entry moved HEAD to an unexpected branch. So a later switch was not logged, and the branch is unknown.
      if (nameNow(arrival[1]) !== branch) for (const each of sinceArrival) each.branch = undefined
      sinceArrival = []
    }
    const left = LEFT.exec(move.message)
    if (left) branch = nameNow(left[1])
    if (move.message.startsWith('commit (initial)')) [branch, sinceArrival] = [undefined, []]
  }
  return entries.reverse()
}

/** Reads HEAD's reflog. Undefined outside a git checkout. With no `signal`, a slow `git` times out with no data. */
export async function reflogAt(folder: string, signal?: AbortSignal): Promise<Reflog | undefined> {
  const checkout = await checkoutAt(folder)
  if (!checkout) return undefined
  const tablesAt = await gitFileTime(join(checkout.gitDir, 'reftable/tables.list'))
  const head = await (tablesAt ? headInReftable(checkout, signal) : headInFiles(checkout))
  const entries = withBranches(head)
  // Git logs only whole seconds. The file's modification time is more exact, so the last entry gets that time if the
  // two are within a second.
  const last = entries.at(-1)
  const writtenAt = tablesAt || (await gitFileTime(join(checkout.gitDir, 'logs/HEAD')))
  if (last && Math.abs(last.at - 499 - writtenAt) < 1000) last.at = writtenAt
  const { branch, defaultBranch } = head
  const defaultBranches = defaultBranch ? [defaultBranch] : ['main', 'master']
  return { checkout, branch, defaultBranches, onDefaultBranch: defaultBranches.includes(branch!), entries }
}

/** The entry that was the latest at `time`. Undefined for a time before the reflog starts. */
export const entryAt = ({ entries }: Reflog, time: number): ReflogEntry | undefined =>
  entries.findLast(({ at }) => at <= time)

/** The periods during which the current branch was checked out. */
export function timesOnBranch({ entries, branch }: Reflog): Period[] {
  const switches = entries.filter((entry, index) => index === 0 || entry.branch !== entries[index - 1]!.branch)
  return switches.flatMap((entry, index) =>
    entry.branch === branch ? { since: entry.at, until: switches[index + 1]?.at ?? Infinity } : [],
  )
}
