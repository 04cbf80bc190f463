/** A private or forgotten session has a small file beside the store. So it stays hidden in every profile, and through a rebuild. */
import { existsSync, statSync } from 'node:fs'
import { rename } from 'node:fs/promises'
import { fieldsOf } from '../platform/fields.ts'
import { readJson, sessionFile, sessionsWithFileIn, writeJson } from './home.ts'

/** What identifies the session's forks. Newer hosts do not name a fork's parent, but a fork keeps the times of all prompts. */
export interface PrivateMark {
  createdAt?: number | undefined
  /** The time of the session's first prompt. In a fork, that prompt is inherited. */
  rootAt?: number | undefined
  /** The time of the first prompt that the session did not inherit. It is null if there is none yet, and missing if unknown. */
  ownPromptAt?: number | null | undefined
  /** When the session became private. Marks of earlier releases lack it. */
  markedAt?: number | undefined
}

export interface StoredMark extends PrivateMark {
  id: string
  markedAt: number
}

const markPath = (id: string): string => sessionFile('private', id)
const undonePath = (id: string): string => `${markPath(id)}.undone`

export const isPrivate = (id: string): boolean => existsSync(markPath(id))

/** True if the user has undone a mark of this session. Then nothing but the user may mark it again. */
export const wasMadeVisible = (id: string): boolean => existsSync(undonePath(id))

export const isPrivateRun = (): boolean => /^(?:off|0|false|no)$/i.test(process.env.DSH_CONTINUITY?.trim() ?? '')

export const privateIds = (): string[] => sessionsWithFileIn('private')

export const markOf = (id: string): PrivateMark => fieldsOf(readJson(markPath(id)))

const markedAtOf = (id: string): number | undefined =>
  markOf(id).markedAt ?? statSync(markPath(id), { throwIfNoEntry: false })?.mtimeMs

/** A session that is marked already keeps the time of its first mark. */
export async function markPrivate(id: string, mark: PrivateMark): Promise<void> {
  await writeJson(markPath(id), { ...mark, markedAt: markedAtOf(id) ?? mark.markedAt ?? Date.now() })
}

export const unmarkPrivate = (id: string): Promise<void> => rename(markPath(id), undonePath(id))

/** Gives all marks. It reads them on its first call, because only forks need them and most sessions are not forks. */
export type MarksReader = () => StoredMark[]

export function marksReader(): MarksReader {
  let marks: StoredMark[] | undefined
  return () => (marks ??= privateIds().map((id) => ({ ...markOf(id), id, markedAt: markedAtOf(id) ?? Infinity })))
}
