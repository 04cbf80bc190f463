/** A mark is a small file that hides one session. It applies in every profile, and survives a rebuild of the store. */
import { existsSync } from 'node:fs'
import { rename } from 'node:fs/promises'
import { fieldsOf } from '../platform/fields.ts'
import { ownPath, readJson, sessionFile, sessionsWithFileIn, writeJson } from './home.ts'
import { modifiedAt } from './read.ts'

/**
 * The content of a hidden session's marker file. These times let us recognise the session's forks. DSH after 0.2.1 does
 * not record a fork's parent, but a fork keeps the times of the prompts that it copied.
 */
export interface PrivateMark {
  createdAt?: number | undefined
  /** The time of the session's first prompt. In a fork, this is the prompt that was copied from the parent. */
  rootAt?: number | undefined
  /** The time of the first prompt that was not copied from a parent. Null means none yet, and missing means unknown. */
  ownPromptAt?: number | null | undefined
  /** When the session last wrote each text file, so that we can hide its handoffs. `name` is the file name's hash. */
  writes?: { name: string; since: number; at: number }[] | undefined
  /** When the session became private. Older versions of the plugin did not write this field. */
  markedAt?: number | undefined
}

export interface StoredMark extends PrivateMark {
  id: string
  markedAt: number
}

const markPath = (id: string): string => sessionFile('private', id)
const undonePath = (id: string): string => `${markPath(id)}.undone`

export const isPrivate = (id: string): boolean => existsSync(markPath(id))

/** True if the user has made this session visible again. After that, we never hide it automatically. */
export const wasMadeVisible = (id: string): boolean => existsSync(undonePath(id))

export const isPrivateRun = (): boolean => /^(?:off|0|false|no)$/i.test(process.env.DSH_CONTINUITY?.trim() ?? '')

export const privateIds = (): string[] => sessionsWithFileIn('private')

/** The last time that any session was hidden or made visible, or 0. */
export const marksChangedAt = (): number => modifiedAt(ownPath('private'))

export const markOf = (id: string): PrivateMark => fieldsOf(readJson(markPath(id)))

const markedAtOf = (id: string): number | undefined => markOf(id).markedAt ?? (modifiedAt(markPath(id)) || undefined)

/** Hides a session. If the session is hidden already, `markedAt` keeps its earlier value. */
export async function markPrivate(id: string, mark: PrivateMark): Promise<void> {
  await writeJson(markPath(id), { ...mark, markedAt: markedAtOf(id) ?? mark.markedAt ?? Date.now() })
}

export const unmarkPrivate = (id: string): Promise<void> => rename(markPath(id), undonePath(id))

/** Returns the marks of all hidden sessions. The files are read only on the first call, since only forks need them. */
export type MarksReader = () => StoredMark[]

export function marksReader(): MarksReader {
  let marks: StoredMark[] | undefined
  return () => (marks ??= privateIds().map((id) => ({ ...markOf(id), id, markedAt: markedAtOf(id) ?? Infinity })))
}
