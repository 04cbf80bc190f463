/** Lists the files that a session wrote, so that the store can say which chat a handoff file belongs to. */
import { resolve } from 'node:path'
import { realPath } from '../files/paths.ts'
import type { SessionRecord } from '../store/sessions.ts'
import { type FileWrite, hasRole, type Transcript } from '../work/transcript.ts'

/** For one session we keep this many writes of files, and as many of folders. */
const MAX_WRITES = 120

/** The writes of the session's `file` entries and all its others. */
export const allWritesIn = ({ entries, otherWrites }: Transcript): FileWrite[] => [
  ...otherWrites,
  ...entries.filter(hasRole('file')).map(({ text, at }) => ({ path: text, since: at, at, isForUser: true })),
]

/**
 * Returns the last write of each file, and the last writes of folders. Links are resolved, since another chat may reach
 * the file by another path.
 */
export function writesIn(transcript: Transcript): Promise<SessionRecord['writes']> {
  const latestFirst = allWritesIn(transcript).sort((a, b) => b.at - a.at)
  const { files = [], folders = [] } = Object.groupBy(latestFirst, ({ isFolder }) => (isFolder ? 'folders' : 'files'))
  const lastOfEach = [...Map.groupBy(files, ({ path }) => path).values()].map(([last]) => last!)
  return Promise.all(
    [...lastOfEach.slice(0, MAX_WRITES), ...folders.slice(0, MAX_WRITES)].map(async (write) => ({
      ...write,
      path: await realPath(resolve(transcript.header.cwd ?? '/', write.path)),
    })),
  )
}
