/** Private and forgotten sessions. Each is a small file beside the store, so it holds in every profile and through a rebuild. */
import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { readJson, sessionFile, sessionsWithFileIn, writeJson } from '../files/home.ts'
import { fieldsOf } from '../platform/fields.ts'
import type { Lineage } from '../store/rows.ts'
import { type Entry, hasRole, type Transcript } from '../work/transcript.ts'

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

/** Reads the marks when they are first asked for, which only a fork does. */
export type PrivateMarks = () => (PrivateMark & { id: string })[]

export function readMarks(): PrivateMarks {
  let marks: ReturnType<PrivateMarks> | undefined
  return () => (marks ??= privateIds().map((id) => ({ ...markOf(id), id })))
}

type Descent = Pick<Lineage, 'rootAt' | 'parentSession'> & { createdAt?: number | undefined }

export const isFork = ({ rootAt, createdAt = 0, parentSession }: Descent): boolean =>
  rootAt !== undefined && (rootAt < createdAt || parentSession !== undefined)

/** From this time until it was made, a fork's history is a private session's. Null if none of it is. */
export function hiddenSince(session: Descent, marks: PrivateMarks): number | null {
  const { rootAt, parentSession, createdAt = 0 } = session
  const kin = isFork(session) ? marks().filter((mark) => mark.id === parentSession || mark.rootAt === rootAt) : []
  const since = Math.min(...kin.map((mark) => mark.createdAt ?? 0))
  return since < createdAt ? since : null
}

/** The fork's title and its own summaries tell of what it took over too, and so may a list that it writes again. */
export function withoutPast(transcript: Transcript, since: number): Transcript {
  const isHidden = ({ at }: Entry): boolean => at >= since && at < (transcript.header.createdAt ?? 0)
  const hidden = transcript.entries.filter(isHidden)
  const todos = new Set(hidden.filter(hasRole('todos')).flatMap(({ open, done }) => [...open, ...done]))
  const goals = new Set(hidden.filter(hasRole('goal')).map(({ text }) => text))
  const own = (items: string[]): string[] => items.filter((todo) => !todos.has(todo))
  const entries = transcript.entries.flatMap((entry): Entry[] => {
    if (isHidden(entry) || (entry.role === 'summary' && entry.at >= since)) return []
    if (entry.role === 'goal' && goals.has(entry.text)) return []
    return [entry.role === 'todos' ? { ...entry, open: own(entry.open), done: own(entry.done) } : entry]
  })
  return { ...transcript, entries, title: undefined }
}
