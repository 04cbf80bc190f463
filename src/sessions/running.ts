/** Finds out whether a turn is still running, when its log does not record that it ended. */
import type { Catalogue } from '../catalogue/catalogue.ts'
import { codeOf } from '../platform/errors.ts'
import { storedJson } from '../store/sessions.ts'
import { HOUR, MINUTE } from '../text/time.ts'
import { isWaiting, type Work } from '../work/account.ts'

/** A turn whose process seems alive is treated as dead after this long with no activity. */
const SILENCE_MS = 6 * HOUR
/** A turn whose process we do not know is treated as dead after this long with no activity. */
const UNEXPLAINED_SILENCE_MS = 15 * MINUTE

/** `unknown` means that the log does not record the turn's end, and we cannot tell whether its process is alive. */
export type Running = 'yes' | 'no' | 'waiting' | 'unknown'

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return codeOf(error) === 'EPERM'
  }
}

export function runningOf({ store, source }: Catalogue, work: Work, now: number): Running {
  const { id, ending, activeAt } = work
  if (ending !== 'open') return 'no'
  const pid = store.read((sql) => storedJson<number>(sql, 'runners', id))
  const isElsewhere = pid !== undefined && pid !== process.pid && isAlive(pid)
  // A question or a plan can wait for the user for days, so no time limit applies.
  if (isWaiting(work) && (source.isInTurn(id) || isElsewhere || pid === undefined)) return 'waiting'
  if (source.isInTurn(id) || (isElsewhere && now - activeAt < SILENCE_MS)) return 'yes'
  return pid === undefined && now - activeAt < UNEXPLAINED_SILENCE_MS ? 'unknown' : 'no'
}
