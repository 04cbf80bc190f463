/** What has changed since a session, and whether it has ended at all. */
import { codeOf } from '../platform/errors.ts'
import type { Running } from '../sessions/excerpts.ts'
import { commitsSince } from '../sessions/git/commits.ts'
import { entryAt, type Reflog } from '../sessions/git/reflog.ts'
import type { Digest } from '../store/rows.ts'
import { storedJson } from '../store/sessions.ts'
import { HOUR, MINUTE } from '../text/time.ts'
import { optional, type PointerRequest } from './request.ts'

export const GIT_MS = 400
/** An open turn that has been silent for longer is taken to be dead: if its process seems alive, and if we cannot tell. */
const SILENCE_MS = 6 * HOUR
const UNEXPLAINED_SILENCE_MS = 15 * MINUTE

export interface GitChanges {
  commits?: number | undefined
  branches?: { was: string; is: string }
}

export async function gitChanges(request: PointerRequest, reflog: Reflog, { activeAt }: Digest): Promise<GitChanges> {
  const [was, is] = [entryAt(reflog, activeAt)?.branch, reflog.branch]
  if (was && is && was !== is) return { branches: { was, is } }
  return { commits: await optional(request, 'git', GIT_MS, (signal) => commitsSince(reflog, activeAt, signal)) }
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
