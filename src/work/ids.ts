import { oneLine } from '../text/quote.ts'

/** The first 8 characters of the UUID in a session's id. */
export const shortId = (id: string): string =>
  /[0-9a-f]{8}(?=-[0-9a-f]{4}-)/i.exec(id)?.[0] ?? oneLine(id.replace(/^session-/, '')).slice(0, 8)

/** True if `typed` is the id, or the start of its UUID. */
export function idMatches(id: string, typed: string): boolean {
  const start = typed.toLowerCase().replace(/^session-/, '')
  const uuid = id.toLowerCase().slice(Math.max(0, id.indexOf(shortId(id))))
  return id === typed || (start !== '' && uuid.startsWith(start))
}

/** Like `idMatches`, but `typed` must have at least the whole short id, so that it cannot match by chance. */
export const isWholeIdOf = (id: string, typed: string): boolean =>
  idMatches(id, typed) && typed.length >= shortId(id).length

/** Returns only `typed` if it is one of the ids. Otherwise returns all the ids whose UUID starts with `typed`. */
export function idsNamedBy(typed: string, ids: Iterable<string>): string[] {
  const matches = [...new Set(ids)].filter((id) => idMatches(id, typed))
  return matches.includes(typed) ? [typed] : matches
}
