/** Reads a session through the host. This is needed if the host has no log files, or writes a format that we do not know. */
import { withTimeout } from '../platform/deadlines.ts'
import { codeOf, messageOf } from '../platform/errors.ts'
import { fieldsOf } from '../platform/fields.ts'
import type { Transcript } from '../work/transcript.ts'
import { transcriptOf } from './fold.ts'
import { parseHeader } from './header.ts'
import type { LogServices } from './host-types.ts'

/** If a read takes longer than this, we assume that it hangs. */
const READ_MS = 30_000

function transcriptFrom(log: unknown, id: string): Transcript {
  const { header, meta, events } = fieldsOf(log)
  const found = parseHeader(header ?? meta)
  if (found?.id !== id || !Array.isArray(events)) throw new Error('the host returned an unexpected shape')
  return transcriptOf(found, events)
}

async function read(services: LogServices, id: string, signal: AbortSignal): Promise<Transcript> {
  const { query, persistence } = services()
  if (query?.observeSession) {
    const observation = await query.observeSession(id, { signal, projectionMode: 'none' })
    try {
      return transcriptFrom(observation, id)
    } finally {
      observation?.[Symbol.dispose]?.()
    }
  }
  if (persistence?.readFrom) return transcriptFrom(await persistence.readFrom(id, 0, signal), id)
  throw new Error('neither sessionQuery nor sessionPersistence is there to read it')
}

const isNotFound = (error: unknown): boolean =>
  codeOf(error) === 'SESSION_QUERY_SESSION_NOT_FOUND' || /^session ".*" not found$/.test(messageOf(error))

/** Undefined if there is no such session. */
export const readThroughHost = (
  services: LogServices,
  id: string,
  cancel: AbortSignal,
): Promise<Transcript | undefined> =>
  withTimeout(READ_MS, cancel, (signal) => read(services, id, signal)).catch((error: unknown) => {
    if (isNotFound(error)) return undefined
    throw error
  })
