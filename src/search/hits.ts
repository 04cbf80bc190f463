/** The types of search results, and the check that keeps a deleted document out of them. */
import { existsSync } from 'node:fs'
import type { BranchEnd } from '../git/branches.ts'
import type { HitView } from '../protocol.ts'
import type { StoredDocument } from '../store/rows.ts'
import type { Work } from '../work/account.ts'
import { shortId } from '../work/ids.ts'
import type { Outcome } from '../work/outcome.ts'
import type { UnfinishedReason } from '../work/unfinished.ts'

/** Counting stops at this many results. */
export const MAX_COUNTED = 500

export interface Hit extends Omit<HitView, 'folder' | 'notes'> {
  score: number
  cwd: string
  /** In a search for a path, this says whether the session changed that file or only mentioned it. */
  file?: 'changed' | 'mentioned'
  /** A later passage of the session on the same subject. It may correct what the snippet says. */
  later?: string | undefined
  /** Set if the chat is in the middle of a turn: it is working, or waiting for the user's answer. */
  running?: 'yes' | 'waiting' | undefined
  /** The ids of other chats that have the same match, because a fork copies its parent's history. */
  alsoIn?: string[] | undefined
  /** For a repeating task, the number of runs that this one hit represents. */
  runs?: number | undefined
  /** The progress of the hit's chain of chats. It is set only when listing a period's chats or unfinished chats. */
  work?: Pick<Outcome, 'answered' | 'requests'> & {
    account: Work
    open: UnfinishedReason[]
    isUnsure: boolean
    wentOn: boolean
    /** Set if the work is unfinished, but its git branch was merged or deleted. */
    branch?: BranchEnd | undefined
  }
}

/** A document that matches the query. To save time, its `hit` is built only if it is shown. */
export interface Match {
  document: StoredDocument
  hit: () => Hit
  /** The time of the passage that matched. Undefined if the document was found in another way, such as by its id. */
  at?: number | undefined
}

/** True if the document's file is gone. The index may still list it, if the store was locked when we noticed. */
export const isDeleted = ({ path }: StoredDocument): boolean => path !== null && !existsSync(path)

export const documentRef = ({ id, kind }: Pick<StoredDocument, 'id' | 'kind'>): string =>
  kind === 'session' ? shortId(id) : id

export function matchOf(
  document: StoredDocument,
  details: () => Pick<Hit, 'snippet'> & Partial<Hit>,
  at?: number,
): Match {
  const { id, kind, title, time, cwd, supersededBy } = document
  const ref = documentRef(document)
  return { document, at, hit: () => ({ id, ref, kind, title, time, cwd, supersededBy, score: 0, ...details() }) }
}
