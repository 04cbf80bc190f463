/** What a search gives, and what it may never give. */
import { existsSync } from 'node:fs'
import { isPrivate } from '../catalogue/privacy.ts'
import type { HitView } from '../protocol.ts'
import type { StoredDocument } from '../store/rows.ts'
import { shortId } from '../work/ids.ts'

/** Past this many, results are not counted. */
export const MAX_COUNTED = 500

export interface Hit extends Omit<HitView, 'folder' | 'notes'> {
  score: number
  cwd: string
  /** For a path: what the session did with that file. */
  file?: 'changed' | 'mentioned'
  /** For a piece of work in a period. */
  work?: { chats: number; todos: string[]; answered: boolean; wentOn: boolean }
}

/** A document that fits. Its hit is made only if it is shown. */
export interface Match {
  document: StoredDocument
  hit(): Hit
}

/** Deleted or private. The index may not have been told yet: it can be locked, or the workspace not due for another look. */
export const isWithdrawn = ({ id, kind, path }: StoredDocument): boolean =>
  (path !== null && !existsSync(path)) || (kind === 'session' && isPrivate(id))

export const documentRef = ({ id, kind }: Pick<StoredDocument, 'id' | 'kind'>): string =>
  kind === 'session' ? shortId(id) : id

export function matchOf(document: StoredDocument, details: () => Pick<Hit, 'snippet'> & Partial<Hit>): Match {
  const { id, kind, title, time, cwd, supersededBy } = document
  const ref = documentRef(document)
  return { document, hit: () => ({ id, ref, kind, title, time, cwd, supersededBy, score: 0, ...details() }) }
}
