/** Whether a session's open turn is still going on in some chat. */
import { codeOf } from '../platform/errors.ts'
import { storedJson } from '../store/sessions.ts'
import { HOUR, MINUTE } from '../text/time.ts'
import type { Digest } from '../work/digest-type.ts'
import type { Running } from '../work/excerpts.ts'
import type { PointerRequest } from './request.ts'

/** An open turn that has been silent for longer is taken to be dead: if its process seems alive, and if we cannot tell. */
const SILENCE_MS = 6 * HOUR
const UNEXPLAINED_SILENCE_MS = 15 * MINUTE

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
