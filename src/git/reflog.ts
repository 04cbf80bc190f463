/**
 * Which branch and commit were checked out when, from `HEAD` and `logs/HEAD`. No program is run. Checked against
 * git 2.39. A repository in the reftable format has neither file, and so tells nothing.
 */
import { stat } from 'node:fs/promises'
import { join } from 'node:path'
import type { Period } from '../text/time.ts'
import { type Checkout, checkoutAt, readGitFile } from './repository.ts'

/** About a thousand entries. */
const REFLOG_BYTES = 192 * 1024
const ENTRY = /^([0-9a-f]{40,64}) ([0-9a-f]{40,64}) [^>\n]*> (\d+) \S+\t?(.*)$/gm
const SWITCH = /^checkout: moving from (\S+) to (\S+)$/
const RENAME = /^branch: renamed refs\/heads\/(\S+) to refs\/heads\/(\S+)$/i
const DETACHED = /^[0-9a-f]{7,64}$|^HEAD\b|[~^]/

export interface ReflogEntry {
  at: number
  commit: string
  /** Undefined if HEAD was detached. */
  branch: string | undefined
  /** It put one new commit on top of the last. */
  isCommit: boolean
}

export interface Reflog {
  checkout: Checkout
  branch: string | undefined
  onDefaultBranch: boolean
  /** Oldest first. */
  entries: ReflogEntry[]
}

/** An entry says which branch was left, so the branches are known by going back from the current one. */
function entriesIn(text: string, current: string | undefined): ReflogEntry[] {
  const entries: ReflogEntry[] = []
  const renamed = new Map<string, string>()
  let branch = current
  for (const [, , commit, seconds, message] of [...text.matchAll(ENTRY)].reverse()) {
    // Git keeps whole seconds. Rounding up credits a chat's last moments to the branch that it was on.
    entries.push({
      at: Number(seconds) * 1000 + 999,
      commit: commit!,
      branch,
      isCommit: message!.startsWith('commit: '),
    })
    const [, oldName, newName] = RENAME.exec(message!) ?? []
    if (oldName && newName) renamed.set(oldName, renamed.get(newName) ?? newName)
    const left = SWITCH.exec(message!)?.[1]
    if (left) branch = DETACHED.test(left) ? undefined : (renamed.get(left) ?? left)
  }
  return entries.reverse()
}

export async function reflogAt(folder: string): Promise<Reflog | undefined> {
  const checkout = await checkoutAt(folder)
  if (!checkout) return undefined
  const path = join(checkout.gitDir, 'logs', 'HEAD')
  const [head, originHead, text, stats] = await Promise.all([
    readGitFile(join(checkout.gitDir, 'HEAD')),
    readGitFile(join(checkout.commonDir, 'refs', 'remotes', 'origin', 'HEAD')),
    readGitFile(path, REFLOG_BYTES, 'end'),
    stat(path).catch(() => undefined),
  ])
  const branch = /^ref: refs\/heads\/([^.\s]\S*)/.exec(head)?.[1]
  const named = /^ref: refs\/remotes\/origin\/(\S+)/.exec(originHead)?.[1]
  const entries = entriesIn(text, branch)
  // The file itself dates its last entry exactly.
  const last = entries.at(-1)
  if (last && stats && Math.abs(last.at - 499 - stats.mtimeMs) < 1000) last.at = stats.mtimeMs
  return {
    checkout,
    branch,
    onDefaultBranch: named ? branch === named : /^(?:main|master)$/.test(branch ?? ''),
    entries,
  }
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
