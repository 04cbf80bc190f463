/** Private and forgotten sessions. Each is a small file beside the store, so it holds in every profile and through a rebuild. */
import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { readJson, sessionFile, sessionsWithFileIn, writeJson } from '../files/home.ts'
import { fieldsOf } from '../platform/fields.ts'
import { ticketsIn } from '../work/tickets.ts'
import type { Transcript } from '../work/transcript.ts'

/** What its forks are known by: newer hosts do not name a fork's parent, but the two share their first prompt's time. */
export interface PrivateMark {
  rootAt?: number | undefined
  createdAt?: number | undefined
}

const markPath = (id: string): string => sessionFile('private', id)

export const isPrivate = (id: string): boolean => existsSync(markPath(id))

export const isPrivateRun = (): boolean => /^(?:off|0|false|no)$/i.test(process.env.DSH_CONTINUITY?.trim() ?? '')

export const privateIds = (): string[] => sessionsWithFileIn('private')

export const markOf = (id: string): PrivateMark => fieldsOf(readJson(markPath(id)))

export const markPrivate = (id: string, mark: PrivateMark): Promise<void> => writeJson(markPath(id), mark)

export const unmarkPrivate = (id: string): Promise<void> => rm(markPath(id), { force: true })

/** A fork without what it took over from a private session. Any other transcript is returned as it is. */
export function withoutPrivatePast(transcript: Transcript): Transcript {
  const { header, rootAt, said, files, todos, openTodos } = transcript
  const { createdAt = 0, parentSession } = header
  if (rootAt === undefined || (rootAt >= createdAt && !parentSession)) return transcript
  const starts = privateIds().flatMap((id) => {
    const mark = markOf(id)
    return id === parentSession || mark.rootAt === rootAt ? (mark.createdAt ?? 0) : []
  })
  const since = Math.min(...starts)
  if (since >= createdAt) return transcript

  const isKept = (at: number | undefined = 0): boolean => at < since || at >= createdAt
  // The fork's own summaries tell of what it took over too.
  const kept = said.filter(({ at, role }) => (role === 'summary' ? at < since : isKept(at)))
  const keptOf = (items: Map<string, number>): Map<string, number> => new Map([...items].filter(([, at]) => isKept(at)))
  return {
    ...transcript,
    said: kept,
    commands: transcript.commands?.filter(({ at }) => isKept(at)),
    files: keptOf(files),
    todos: keptOf(todos),
    openTodos: openTodos.filter((todo) => isKept(todos.get(todo))),
    tickets: transcript.tickets.filter((ticket) => kept.some(({ text }) => ticketsIn(text).includes(ticket))),
    title: undefined,
    goal: undefined,
  }
}
