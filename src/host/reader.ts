/** Reads a stored session through whichever of the host's services can do it without listing the whole store. */
import { codeOf, messageOf } from '../faults.ts'
import { fieldsOf, type Header, type Transcript, transcriptOf } from '../history/transcript.ts'
import type { Dsh } from './dsh.ts'

export function headerOf(value: unknown): Header | undefined {
  const { id, cwd, createdAt, origin } = fieldsOf(value)
  if (typeof id !== 'string') return undefined
  return {
    id,
    cwd: typeof cwd === 'string' ? cwd : undefined,
    createdAt: typeof createdAt === 'number' ? createdAt : undefined,
    origin: origin ? String(origin) : undefined,
  }
}

function fold(log: unknown, id: string): Transcript {
  const { header, meta, session, events } = fieldsOf(log)
  const found = headerOf(header ?? meta ?? session)
  if (found?.id !== id || !Array.isArray(events)) throw new Error('the host returned an unexpected shape')
  return transcriptOf(found, events)
}

const isNotFound = (error: unknown): boolean =>
  codeOf(error) === 'SESSION_QUERY_SESSION_NOT_FOUND' || /^session ".*" not found$/.test(messageOf(error))

interface Request {
  id: string
  file?: string | undefined
  signal: AbortSignal
  inBulk: boolean
}

function readersOf(dsh: Dsh, { id, file, signal, inBulk }: Request): (() => Promise<Transcript>)[] {
  const [query, persistence] = [dsh.get('sessionQuery'), dsh.get('sessionPersistence')]
  const observe = async (): Promise<Transcript> => {
    const observation = await query!.observeSession!(id, { signal, projectionMode: 'none' })
    try {
      return fold(observation, id)
    } finally {
      observation?.[Symbol.dispose]?.()
    }
  }
  const readers = query?.observeSession ? [observe] : []
  if (persistence?.readFrom) {
    readers.push(async () => fold(await persistence.readFrom!(id, 0, signal), id))
    // `readFrom` probes every workspace's folder for each log, and refuses a log with one unknown event in it.
    // The private method beneath it does neither, so it comes first for many logs and is the last resort for one.
    const byPath = async (): Promise<Transcript> => fold(await persistence.readPrefix!(file!, id, signal), id)
    if (file && persistence.readPrefix) readers[inBulk ? 'unshift' : 'push'](byPath)
  }
  return readers.length === 0 && query?.readSession ? [async () => fold(await query.readSession!(id), id)] : readers
}

/** Undefined if there is no such session. `onDetour` hears of a reader that failed where a later one worked. */
export async function readStored(
  dsh: Dsh,
  request: Request,
  onDetour: (error: unknown) => void,
): Promise<Transcript | undefined> {
  const errors: unknown[] = []
  for (const reader of readersOf(dsh, request)) {
    try {
      const transcript = await reader()
      errors.forEach(onDetour)
      return transcript
    } catch (error) {
      request.signal.throwIfAborted()
      if (isNotFound(error)) return undefined
      errors.push(error)
    }
  }
  throw errors[0] ?? new Error('neither sessionQuery nor sessionPersistence is there to read it')
}
