/** Puts a session into the search index. Its body only grows, so only its last part and what follows are written. */
import type { WorkspaceRecord } from '../catalogue/catalogue.ts'
import type { Log } from '../catalogue/log-source.ts'
import { holdsPartsBefore, lastPartStart } from '../store/documents.ts'
import type { IndexedDocument, Passage } from '../store/rows.ts'
import { noteSession, saveSession } from '../store/sessions.ts'
import type { Sql } from '../store/sql.ts'
import type { Store } from '../store/store.ts'
import type { Digest } from '../work/digest-type.ts'
import { fileLabel } from '../work/digest.ts'
import type { Transcript } from '../work/transcript.ts'
import type { Batch } from './batch.ts'
import { BEGINNING, type Bodies, putDocument, type ResumePoint } from './documents.ts'

/** Of a session's changed files and of its todos, this many of the latest are indexed. */
export const MAX_LISTED = 500

export interface SessionToIndex {
  record: WorkspaceRecord
  digest: Digest
  transcript: Transcript
  log: Log
}

/** Where the index's copy of the session ends, if the transcript has that same message. */
export function resumePointOf(store: Store, { header: { id }, said, commands = [] }: Transcript): Bodies<ResumePoint> {
  const pointIn = (sql: Sql, messages: readonly { at: number }[], beginning: ResumePoint): ResumePoint => {
    const last = lastPartStart(sql, id, beginning.seq)
    const at = last && messages[last.message]?.at
    const isSame = last && at !== undefined && at >= last.since && at <= last.until
    return isSame && holdsPartsBefore(sql, id, last) ? last : beginning
  }
  const points = (sql: Sql): Bodies<ResumePoint> => [
    pointIn(sql, said, BEGINNING[0]),
    pointIn(sql, commands, BEGINNING[1]),
  ]
  return store.read(points) ?? BEGINNING
}

/** Its changed files, relative to `cwd`, and its todos. Earliest first. */
export function listedIn({ files, todos }: Transcript, cwd: string): Passage[] {
  const listed = (role: Passage['role'], items: Map<string, number>): Passage[] =>
    [...items].slice(-MAX_LISTED).map(([text, at]) => ({ at, role, text }))
  const changed = listed('file', files).map((file) => ({ ...file, text: fileLabel(file.text, cwd) }))
  return [...changed, ...listed('todo', todos)].sort((a, b) => a.at - b.at)
}

/** With `complete`, the session then counts as indexed. Returns where to start again. */
export async function putSession(
  batch: Batch,
  { record, digest, transcript, log }: SessionToIndex,
  from: Bodies<ResumePoint>,
  complete: boolean,
): Promise<Bodies<ResumePoint>> {
  const { id, title, promptAt: time } = digest
  const path = log.file?.path ?? null
  const document: IndexedDocument = { id, kind: 'session', title, time, path, revision: null, supersededBy: null }
  const { said, dropped, commands = [], droppedCommands } = transcript
  const resume = await putDocument(batch, record.workspace, document, {
    labels: [{ at: said[0]!.at, role: 'title', text: title }, ...listedIn(transcript, digest.movedTo ?? digest.cwd)],
    bodies: [said.slice(from[0].message - dropped), commands.slice(from[1].message - droppedCommands)],
    from,
    complete,
  })
  await batch.add((sql) =>
    complete
      ? saveSession(
          sql,
          record,
          resume.every((point) => holdsPartsBefore(sql, id, point)),
        )
      : noteSession(sql, record),
  )
  return resume
}
