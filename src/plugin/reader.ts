/** Reads a stored session through whichever of the host's services can do it without listing the whole store. */
import { transcriptOf } from '../logs/fold.ts'
import { atMost, within } from '../platform/deadlines.ts'
import { codeOf, messageOf } from '../platform/errors.ts'
import { fieldsOf } from '../platform/fields.ts'
import { type LogRef, SMALL_LOG_BYTES } from '../sessions/log-source.ts'
import type { Header, Transcript } from '../sessions/transcript.ts'
import type { Dsh } from './dsh.ts'

const HANG_MS = 400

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

type Request = LogRef & { signal: AbortSignal; inBulk: boolean }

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
  const readers = readersOf(dsh, request)
  for (const reader of readers) {
    try {
      // A small log that is slow to come means a reader that hangs, so the next one gets its turn.
      const impatient = reader !== readers.at(-1) && (request.size ?? Infinity) < SMALL_LOG_BYTES
      const transcript = await (impatient ? within(HANG_MS, request.signal, reader) : reader())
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

/** A log's header alone: by `stat` on newer hosts, and by a private method on rc.8. Undefined if neither answers. */
export async function peekHeader(dsh: Dsh, { id, file }: LogRef, signal: AbortSignal): Promise<Header | undefined> {
  const persistence = dsh.get('sessionPersistence')
  const peek = async (): Promise<unknown> => {
    if (persistence?.stat) return fieldsOf(await persistence.stat(id, { signal })).header
    return file && JSON.parse((await persistence?.readFirstZstdLine?.(file, signal)) ?? 'null')
  }
  return headerOf(await atMost(HANG_MS, signal, peek).catch(() => signal.throwIfAborted()))
}
