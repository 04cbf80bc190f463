/** Puts a session into the search index. Its body only grows, so only its last part and what follows are written. */
import type { WorkspaceRecord } from '../sessions/catalogue.ts'
import type { Log } from '../sessions/log-source.ts'
import type { Transcript } from '../sessions/transcript.ts'
import { holdsPartsBefore, lastPartStart } from '../store/documents.ts'
import type { Digest, IndexedDocument, Passage } from '../store/rows.ts'
import { noteSession, saveSession } from '../store/sessions.ts'
import type { Store } from '../store/store.ts'
import type { Batch } from './batch.ts'
import { BEGINNING, putDocument, type ResumePoint } from './documents.ts'

/** Of a session's changed files and of its todos, this many of the latest are indexed. */
export const MAX_LISTED = 500

export interface SessionToIndex {
  record: WorkspaceRecord
  digest: Digest
  transcript: Transcript
  log: Log
}

/** Where the index's copy of the session ends, if the transcript has that same message. */
export function resumePointOf(store: Store, { header: { id }, said }: Transcript): ResumePoint {
  const last = store.read((sql) => {
    const start = lastPartStart(sql, id)
    return start && holdsPartsBefore(sql, id, start.seq) ? start : undefined
  })
  const at = last && said[last.message]?.at
  return last && at !== undefined && at >= last.since && at <= last.until ? last : BEGINNING
}

function labelsOf({ said, files, todos }: Transcript, title: string): Passage[] {
  const listed = (role: Passage['role'], items: Map<string, number>): Passage[] =>
    [...items].slice(-MAX_LISTED).map(([text, at]) => ({ at, role, text }))
  const labels = [
    { at: said[0]!.at, role: 'title' as const, text: title },
    ...listed('file', files),
    ...listed('todo', todos),
  ]
  return labels.sort((a, b) => a.at - b.at)
}

/** With `complete`, the session then counts as indexed. Returns where to start again. */
export async function putSession(
  batch: Batch,
  { record, digest, transcript, log }: SessionToIndex,
  from: ResumePoint,
  complete: boolean,
): Promise<ResumePoint> {
  const { id, title, promptAt: time } = digest
  const path = log.file?.path ?? null
  const document: IndexedDocument = { id, kind: 'session', title, time, path, revision: null, supersededBy: null }
  const body = transcript.said.slice(from.message - transcript.dropped)
  const resume = await putDocument(batch, record.workspace, document, {
    labels: labelsOf(transcript, title),
    body,
    from,
    complete,
  })
  await batch.add((sql) =>
    complete ? saveSession(sql, record, holdsPartsBefore(sql, id, resume.seq)) : noteSession(sql, record),
  )
  return resume
}
