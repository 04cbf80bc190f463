/** Finds the commits that were made since a given time, and when files were last committed. */
import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { exists } from '../files/read.ts'
import { git, gitLog } from './program.ts'
import { entryAt, type Reflog } from './reflog.ts'
import { type Checkout, checkoutAt } from './repository.ts'

const PLAIN_COMMIT = 'commit: '
const RAW_CHANGE = /^:.* ([0-9a-f]{40,64}) [A-Z]+\t/

export interface CommitsSince {
  /** The number of commits that were added to HEAD's history since the given time. */
  commits: number
  /** The number of commits that were removed from HEAD's history since the given time, as by a reset. */
  dropped: number
  /** The subjects of the new commits, latest first. Merges are left out. */
  subjects: string[]
}

/** In a shallow clone, a commit without parents may only be the oldest commit that was fetched. */
const isShallow = ({ commonDir }: Checkout): Promise<boolean> => exists(join(commonDir, 'shallow'))

/** How HEAD differs from what it was at `time`. Undefined if git cannot answer. */
export async function commitsSince(
  reflog: Reflog,
  time: number,
  signal: AbortSignal,
): Promise<CommitsSince | undefined> {
  const { entries, checkout } = reflog
  const then = entryAt(reflog, time)
  const later = then?.commit === entries.at(-1)?.commit ? [] : entries.slice(entries.indexOf(then!) + 1)
  if (then && later.every(({ message }) => message.startsWith(PLAIN_COMMIT))) {
    const subjects = later.map(({ message }) => message.slice(PLAIN_COMMIT.length)).reverse()
    return { commits: later.length, dropped: 0, subjects }
  }

  const range = then ? [`${then.commit}...HEAD`] : [`--max-age=${Math.ceil(time / 1000)}`, 'HEAD']
  const log = await gitLog(checkout.top, ['--left-right', '--format=%m%x00%p%x00%at %ae%x00%s', ...range, '--'], signal)
  if (log === undefined) return undefined
  const listed = Array.from(log.matchAll(/([<>])\0(.*)\0(.*\0([^\n]*))/g), ([, side, parents, identity, subject]) => ({
    isOld: side === '<',
    parents: parents!,
    // A rebase keeps a commit's author, date and subject, even where a conflict changes its patch.
    identity: identity!,
    subject: subject!,
  }))
  if (listed.some(({ parents }) => !parents) && (await isShallow(checkout))) return undefined
  const onlyIn = (side: typeof listed, other: typeof listed): typeof listed => {
    const identities = new Set(other.map(({ identity }) => identity))
    return side.filter(({ identity }) => !identities.has(identity))
  }
  const [before, now] = [listed.filter(({ isOld }) => isOld), listed.filter(({ isOld }) => !isOld)]
  const added = onlyIn(now, before)
  const subjects = added.filter(({ parents }) => !parents.includes(' ')).map(({ subject }) => subject)
  return { commits: added.length, dropped: onlyIn(before, now).length, subjects }
}

/** Every id that git could have for this content: SHA-1 or SHA-256, with or without Windows line ends. */
function blobIds(data: Buffer): string[] {
  const spellings = [data, Buffer.from(data.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')]
  return spellings.flatMap((each) =>
    ['sha1', 'sha256'].map((hash) => createHash(hash).update(`blob ${each.length}\0`).update(each).digest('hex')),
  )
}

/**
 * Maps each path in `folder` to the time of its last commit. Untracked and modified files are left out. The result is
 * undefined if the dates cannot be trusted: git is missing or refuses the checkout, or a shallow clone lacks a commit.
 */
export async function commitDates(
  folder: string,
  paths: readonly string[],
  read: (path: string) => Promise<Buffer>,
  signal: AbortSignal,
): Promise<Map<string, number> | undefined> {
  const checkout = await checkoutAt(folder)
  if (!checkout) return new Map()
  const tree = await git(folder, ['ls-tree', '-z', 'HEAD', '--', ...paths], signal)
  if (tree === undefined) {
    const hasNoCommit = (await git(folder, ['rev-parse', '--revs-only', 'HEAD'], signal)) === ''
    return hasNoCommit ? new Map() : undefined
  }
  const unmodified = new Map<string, string>()
  for (const [, blob, path] of tree.matchAll(/ blob (\w+)\t([^\0]+)/g)) {
    if (blobIds(await read(path!)).includes(blob!)) unmodified.set(path!, blob!)
  }
  if (unmodified.size === 0) return new Map()

  // For one file, git can stop at the first commit that it finds.
  const limit = unmodified.size === 1 ? '-1' : '-500'
  const flags = ['--no-renames', '--no-abbrev', '--raw', '--root', '-c', '--format=%ct %p', limit]
  const log = await gitLog(folder, [...flags, 'HEAD', '--', ...unmodified.keys()], signal)
  if (!log) return undefined
  const shallow = await isShallow(checkout)
  const dates = new Map<string | undefined, number | undefined>()
  let time: number | undefined
  for (const line of log.split('\n')) {
    const [, seconds, parents] = /^(\d+) (.*)/.exec(line) ?? []
    const blob = RAW_CHANGE.exec(line)?.[1]
    if (seconds) time = shallow && !parents ? undefined : Number(seconds) * 1000
    else if (!dates.has(blob)) dates.set(blob, time)
  }
  // If none of the commits that we read changed a file, use the oldest commit's time. The file is at least that old.
  const dated = Array.from(unmodified, ([path, blob]) => [path, dates.get(blob) ?? time] as const)
  return dated.every((pair): pair is [string, number] => pair[1] !== undefined) ? new Map(dated) : undefined
}
