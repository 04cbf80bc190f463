/** What a search gives, and what it may never give. */
import { existsSync } from 'node:fs'
import type { HitView } from '../protocol.ts'
import type { StoredDocument } from '../store/rows.ts'
import type { UnfinishedReason, Work } from '../work/account.ts'
import { shortId } from '../work/ids.ts'
import type { Outcome } from '../work/outcome.ts'

/** Past this many, results are not counted. */
export const MAX_COUNTED = 500

export interface Hit extends Omit<HitView, 'folder' | 'notes'> {
  score: number
  cwd: string
  /** For a path: what the session did with that file. */
  file?: 'changed' | 'mentioned'
  /** A later passage of the session on the same subject, which may overrule the snippet. */
  later?: string | undefined
  /** How many runs of one prompt it stands for. */
  runs?: number | undefined
  /** For a piece of work, in a period or among the unfinished. */
  work?: Pick<Outcome, 'answered' | 'requests'> & { account: Work; open: UnfinishedReason[]; wentOn: boolean }
}

/** A document that fits. Its hit is made only if it is shown. */
export interface Match {
  document: StoredDocument
  hit: () => Hit
}

/** The index may not have been told yet, if it was locked. */
export const isDeleted = ({ path }: StoredDocument): boolean => path !== null && !existsSync(path)

export const documentRef = ({ id, kind }: Pick<StoredDocument, 'id' | 'kind'>): string =>
  kind === 'session' ? shortId(id) : id

export function matchOf(document: StoredDocument, details: () => Pick<Hit, 'snippet'> & Partial<Hit>): Match {
  const { id, kind, title, time, cwd, supersededBy } = document
  const ref = documentRef(document)
  return { document, hit: () => ({ id, ref, kind, title, time, cwd, supersededBy, score: 0, ...details() }) }
}
