/** Learns which folders the host has sessions of: other workspaces, and other spellings of this one. */
import { createHash } from 'node:crypto'
import { abortable } from '../waiting.ts'
import type { History } from './history.ts'

interface Unknown {
  shelf: string
  hash: string
  tried: boolean
}

function orNone<T>({ faults }: History, work: Promise<T[]>, signal: AbortSignal): Promise<T[]> {
  return work.catch((error: unknown) => {
    signal.throwIfAborted()
    faults.note('list of sessions', error)
    return []
  })
}

/** Shelves that belong to no place we know, and whether each has been tried before. */
export async function unknownShelves(history: History, signal: AbortSignal): Promise<Unknown[]> {
  const { source, places, store } = history
  const shelving = source.shelving()
  const known = new Set((await places.all()).map(({ cwd }) => shelving.shelfOf(cwd)))
  const shelves = (await orNone(history, shelving.shelves(signal), signal)).filter((shelf) => !known.has(shelf))
  const surveys = shelves.length > 0 ? store.surveys() : undefined
  return shelves.flatMap((shelf) => {
    // A change to `exclude` changes every hash, so a shelf that was passed over gets another look.
    const hash = createHash('sha1')
      .update([shelf, ...places.exclude].join('\0'))
      .digest('base64')
    return surveys?.get(hash) ? [] : { shelf, hash, tried: surveys?.has(hash) ?? false }
  })
}

export async function survey(history: History, signal: AbortSignal): Promise<void> {
  const { source, places, store } = history
  const unknown = await unknownShelves(history, signal)
  const untried = unknown.flatMap(({ hash, tried }) => (tried ? [] : hash))
  if (untried.length > 0) void store.saveSurveys(untried, false)
  for (const { shelf, hash } of unknown) {
    const cwds = await orNone(history, source.shelving().cwdsOn(shelf, signal), signal)
    const added = await abortable(Promise.all(cwds.map((cwd) => places.add(cwd))), signal)
    if (cwds.length > 0 && !added.some(Boolean)) void store.saveSurveys([hash], true)
  }
  // A folder known from the store may since have moved and left a link behind.
  for (const { cwd } of await places.all()) await abortable(places.get(cwd), signal)
}
