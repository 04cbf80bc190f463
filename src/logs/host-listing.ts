/** Lists the sessions by asking DSH, which can take seconds. This is used if we cannot find DSH's log files. */
import type { Log, LogDirectories } from '../catalogue/log-source.ts'
import type { Faults } from '../faults.ts'
import { abortable, withTimeoutOrUndefined } from '../platform/deadlines.ts'
import { fieldsOf } from '../platform/fields.ts'
import type { Header } from '../work/transcript.ts'
import { parseHeader } from './header.ts'
import type { LogServices } from './host-types.ts'

/** If the last listing took less time than this, we wait for a new listing. Otherwise we return the old list. */
const QUICK_MS = 200

type Listed = Header & { revision: string | null }

async function listSessions(services: LogServices): Promise<Listed[]> {
  const items = await services().persistence?.list?.()
  if (!Array.isArray(items)) throw new Error('sessionPersistence did not list the sessions')
  return items.flatMap((item) => {
    // DSH rc.8 lists bare headers, with no revision.
    const { header = item, revision } = fieldsOf(item)
    const found = parseHeader(header)
    return found ? { ...found, revision: typeof revision === 'string' ? revision : null } : []
  })
}

export class HostListing implements LogDirectories {
  readonly #services: LogServices
  readonly #faults: Faults
  #last: { byCwd: Map<string, Log[]>; finishedAt: number; took: number } | undefined
  #running: Promise<void> | undefined

  constructor(services: LogServices, faults: Faults) {
    this.#faults = faults
    this.#services = services
  }

  directoryOf(cwd: string): string {
    return cwd
  }

  async list(signal?: AbortSignal): Promise<string[]> {
    await this.#update(signal)
    return [...this.#last!.byCwd.keys()]
  }

  async logsIn(directory: string, signal?: AbortSignal): Promise<{ logs: Log[]; stale: boolean }> {
    const fresh = await this.#update(signal)
    return { logs: this.#last!.byCwd.get(directory) ?? [], stale: !fresh }
  }

  async cwdsIn(directory: string): Promise<string[]> {
    return [directory]
  }

  logOf({ id }: Header): Log {
    return { id, revision: null }
  }

  async headerOf(): Promise<undefined> {}

  /** Returns true if the list is fresh, which means that it was started after this call. */
  async #update(signal?: AbortSignal): Promise<boolean> {
    const last = this.#last
    // After a listing we pause for twice as long as it took. So listing never takes more than a third of DSH's time.
    if (last && performance.now() < last.finishedAt + 2 * last.took) return false
    const begun = this.#running === undefined
    const running = (this.#running ??= this.#refresh().finally(() => (this.#running = undefined)))
    const settled = this.#faults.guard('list of sessions', () => running)
    if (!last) await abortable(running, signal)
    else if (begun && last.took < QUICK_MS) await withTimeoutOrUndefined(QUICK_MS, signal, () => settled)
    return begun && this.#last !== last
  }

  async #refresh(): Promise<void> {
    const start = performance.now()
    const byCwd = new Map<string, Log[]>()
    for (const { id, cwd, origin, revision, createdAt } of await listSessions(this.#services)) {
      if (!cwd || origin) continue
      if (!byCwd.has(cwd)) byCwd.set(cwd, [])
      byCwd.get(cwd)!.push({ id, revision, createdAt })
    }
    this.#last = { byCwd, finishedAt: performance.now(), took: performance.now() - start }
  }
}
