import { fieldsOf } from '../platform/fields.ts'
import type { Header } from '../work/transcript.ts'

/** Reads a header from a log's first row or from the host. Returns undefined if it has no id. */
export function parseHeader(value: unknown): Header | undefined {
  const { id, cwd, createdAt, origin, parentSession } = fieldsOf(value)
  if (typeof id !== 'string') return undefined
  return {
    id,
    cwd: typeof cwd === 'string' ? cwd : undefined,
    createdAt: typeof createdAt === 'number' ? createdAt : undefined,
    origin: origin ? String(origin) : undefined,
    parentSession: typeof parentSession === 'string' ? parentSession : undefined,
  }
}
