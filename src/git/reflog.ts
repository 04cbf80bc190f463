/**
 * Which branch and commit were checked out when. It is read from `HEAD` and `logs/HEAD`, which takes no process and
 * works before a branch's first commit, where `git reflog` fails. Git is asked what those files do not tell.
 */
import { join } from 'node:path'
import { exists } from '../files/read.ts'
import type { Period } from '../text/time.ts'
import { git, gitLog } from './program.ts'
import { type Checkout, checkoutAt, modifiedAt, readGitFile } from './repository.ts'

const FILE_LINE = /^([0-9a-f]{40,64}) ([0-9a-f]{40,64}) [^>\n]*> (\d+) \S+\t?(.*)$/gm
const LOG_LINE = /^(\w+) (?:refs\/heads\/)?(\S+)@\{(\d+)\} (.*)$/gm
/** Git names a detached HEAD that it leaves by its whole hash. */
const LEFT = /^checkout: moving from (?:[0-9a-f]{40}|[0-9a-f]{64}|(\S+)) to \S+$/
/** The name is as it was typed, so it may be that of a tag or a commit. */
const ARRIVED =
  /^(?:checkout: moving from \S+ to|rebase: checkout|rebase[^:]*: returning to|branch: renamed \S+ to) (?:refs\/heads\/)?(\S+)$/i
const RENAME = /^branch: renamed refs\/heads\/(\S+) to refs\/heads\/(\S+)$/i
const REBASE_START = /^rebase(?: -i)?(?: \(start\))?: checkout /

interface Move {
  at: number
  commit: string
  message: string
  /** HEAD had no commit before it, as after `git switch --orphan`. */
  wasUnborn: boolean
}

interface ReflogEntry extends Move {
  /** Undefined if HEAD was detached, or the branch cannot be told. */
  branch: string | undefined
}

export interface Reflog {
  checkout: Checkout
  branch: string | undefined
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

/** Git keeps whole seconds. Rounding up credits a chat's last moments to the branch that it was on. */
const endOfSecond = (seconds: string): number => Number(seconds) * 1000 + 999

/** The latest entries of the reflogs of `refs`, oldest first. */
async function loggedMoves({ top }: Checkout, refs: string, signal?: AbortSignal): Promise<(Move & { ref: string })[]> {
  const log = await gitLog(top, ['-g', '-1000', '--date=unix', '--format=%H %gD %gs', refs, '--'], signal)
  return Array.from(log?.matchAll(LOG_LINE) ?? [], ([, commit, ref, seconds, message]) => ({
    at: endOfSecond(seconds!),
    commit: commit!,
    message: message!,
    wasUnborn: message!.startsWith('commit (initial)'),
    ref: ref!,
  })).reverse()
}

async function headInReftable(checkout: Checkout, signal?: AbortSignal): Promise<Head> {
  const target = async (ref: string, prefix: string): Promise<string | undefined> =>
    (await git(checkout.top, ['symbolic-ref', ref], signal))?.trim().replace(prefix, '')
  const [branch, defaultBranch, moves] = await Promise.all([
    target('HEAD', 'refs/heads/'),
    target('refs/remotes/origin/HEAD', 'refs/remotes/origin/'),
    loggedMoves(checkout, 'HEAD', signal),
  ])
  return { branch, defaultBranch, moves }
}

async function headInFiles({ gitDir, commonDir }: Checkout): Promise<Head> {
  const head = await readGitFile(join(gitDir, 'HEAD'))
  const originHead = await readGitFile(join(commonDir, 'refs/remotes/origin/HEAD'))
  const text = await readGitFile(join(gitDir, 'logs/HEAD'))
  const branch = /^ref: refs\/heads\/(\S+)/.exec(head)?.[1]
  const moves = Array.from(text.matchAll(FILE_LINE), ([, old, commit, seconds, message]) => ({
    at: endOfSecond(seconds!),
    commit: commit!,
    message: message!,
    wasUnborn: /^0+$/.test(old!) && !RENAME.test(message!),
  }))
  // `git switch --orphan` logs nothing, and its branch has no reflog until the first commit.
  const isOrphan =
    branch &&
    moves.length > 0 &&
    arrivalIn(moves.at(-1)!) !== branch &&
    !(await exists(join(commonDir, 'logs/refs/heads', branch)))
  if (isOrphan) moves.push({ at: await modifiedAt(join(gitDir, 'HEAD')), commit: '', message: '', wasUnborn: true })
  return { branch, defaultBranch: /^ref: refs\/remotes\/origin\/(\S+)/.exec(originHead)?.[1], moves }
}

const arrivalIn = ({ message }: Move): string | undefined => ARRIVED.exec(message)?.[1]

/** A checkout says which branch it left, so the branches are known by going back from the current one. */
async function withBranches(checkout: Checkout, { branch, moves }: Head, signal?: AbortSignal): Promise<ReflogEntry[]> {
  const renamed = new Map<string | undefined, string>()
  const nameNow = (name: string | undefined): string | undefined => renamed.get(name) ?? name
  let ofBranches: (Move & { ref: string })[] | undefined

  /** A rebase or an orphan does not say what it left. That is where HEAD last went, or the branch that moved with it. */
  async function branchBefore(index: number): Promise<string | undefined> {
    const start = moves.findLastIndex((move, at) => at < index && (at === 0 || move.wasUnborn || arrivalIn(move)))
    const arrival = nameNow(arrivalIn(moves[start]!))
    if (arrival && arrival === branch) return branch
    ofBranches ??= await loggedMoves(checkout, '--glob=refs/heads/*', signal)
    if (arrival) return ofBranches.find(({ ref }) => ref === arrival)?.ref
    const keyOf = ({ at, commit, message }: Move): string => `${at} ${commit} ${message}`
    const keys = new Set(moves.slice(start, index).map(keyOf))
    return ofBranches.find((move) => keys.has(keyOf(move)))?.ref ?? (moves[index]!.wasUnborn ? undefined : branch)
  }

  const entries: ReflogEntry[] = []
  for (const [index, move] of [...moves.entries()].reverse()) {
    entries.push({ ...move, branch })
    const [, oldName, newName] = RENAME.exec(move.message) ?? []
    if (newName) renamed.set(oldName, nameNow(newName)!)
    const left = LEFT.exec(move.message)
    if (index > 0 && (move.wasUnborn || REBASE_START.test(move.message))) branch = await branchBefore(index)
    else if (left) branch = nameNow(left[1])
  }
  return entries.reverse()
}

/** Undefined outside a checkout. With no `signal`, it does without what git is slow to tell. */
export async function reflogAt(folder: string, signal?: AbortSignal): Promise<Reflog | undefined> {
  const checkout = await checkoutAt(folder)
  if (!checkout) return undefined
  const tablesAt = await modifiedAt(join(checkout.gitDir, 'reftable/tables.list'))
  const head = await (tablesAt ? headInReftable(checkout, signal) : headInFiles(checkout))
  const entries = await withBranches(checkout, head, signal)
  // The file itself dates its last entry exactly.
  const last = entries.at(-1)
  const writtenAt = tablesAt || (await modifiedAt(join(checkout.gitDir, 'logs/HEAD')))
  if (last?.commit && Math.abs(last.at - 499 - writtenAt) < 1000) last.at = writtenAt
  const { branch, defaultBranch } = head
  const onDefaultBranch = defaultBranch ? branch === defaultBranch : branch === 'main' || branch === 'master'
  return { checkout, branch, onDefaultBranch, entries }
}

/** Undefined for a time before the reflog starts. */
export const entryAt = ({ entries }: Reflog, time: number): ReflogEntry | undefined =>
  entries.findLast(({ at }) => at <= time)

/** When the current branch was checked out. */
export function timesOnBranch({ entries, branch }: Reflog): Period[] {
  const switches = entries.filter((entry, index) => index === 0 || entry.branch !== entries[index - 1]!.branch)
  return switches.flatMap((entry, index) =>
    entry.branch === branch ? { since: entry.at, until: switches[index + 1]?.at ?? Infinity } : [],
  )
}
