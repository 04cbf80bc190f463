import { oneLine } from '../text/quote.ts'

/** The first 8 characters of the UUID in a session's id. */
export const shortId = (id: string): string =>
  /[0-9a-f]{8}(?=-[0-9a-f]{4}-)/i.exec(id)?.[0] ?? oneLine(id.replace(/^session-/, '')).slice(0, 8)

/** Whether `typed` is the id, or the start of its UUID. */
export function idMatches(id: string, typed: string): boolean {
  const start = typed.toLowerCase().replace(/^session-/, '')
  const uuid = id.toLowerCase().slice(Math.max(0, id.indexOf(shortId(id))))
  return id === typed || (start !== '' && uuid.startsWith(start))
}
