/** What has changed since a session, and whether it has ended at all. */
import { WORDING } from '../messages/pointer.ts'
import { codeOf } from '../platform/errors.ts'
import type { Running } from '../sessions/excerpts.ts'
import { entryAt, type Reflog } from '../sessions/git/reflog.ts'
import type { Digest } from '../store/rows.ts'
import { storedJson } from '../store/sessions.ts'
import { clip } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { quoteName } from '../text/quote.ts'
import { HOUR, MINUTE } from '../text/time.ts'
import type { PointerRequest } from './request.ts'

export const GIT_MS = 400
const BRANCH_BYTES = 60
/** An open turn that has been silent for longer is taken to be dead: if its process seems alive, and if we cannot tell. */
const SILENCE_MS = 6 * HOUR
const UNEXPLAINED_SILENCE_MS = 15 * MINUTE

export interface GitChanges {
  commits?: number | undefined
  branches?: { was: string; is: string }
}

/** `count` counts the commits since, which matter only on the same branch. */
export async function gitChanges(
  reflog: Reflog,
  { activeAt }: Digest,
  count: () => Promise<number | undefined>,
): Promise<GitChanges> {
  const [was, is] = [entryAt(reflog, activeAt)?.branch, reflog.branch]
  return was && is && was !== is ? { branches: { was, is } } : { commits: await count() }
}

export function changesText({ branches, commits }: GitChanges = {}, language: Language): string {
  const words = WORDING[language]
  const branch = (name: string): string => quoteName(clip(name, BRANCH_BYTES))
  return branches ? words.branches(branch(branches.was), branch(branches.is)) : commits ? words.commits(commits) : ''
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return codeOf(error) === 'EPERM'
  }
}

export function runningOf({ catalogue, isInTurn, now }: PointerRequest, { id, ending, activeAt }: Digest): Running {
  if (ending !== 'open') return 'no'
  if (isInTurn(id)) return 'yes'
  const pid = catalogue.store.read((sql) => storedJson<number>(sql, 'runners', id))
  if (pid === undefined) return now - activeAt < UNEXPLAINED_SILENCE_MS ? 'unknown' : 'no'
  return pid !== process.pid && now - activeAt < SILENCE_MS && isAlive(pid) ? 'yes' : 'no'
}
