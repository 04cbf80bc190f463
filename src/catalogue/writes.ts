/** Lists the files that a session wrote, so that the store can say which chat a handoff file belongs to. */
import { resolve } from 'node:path'
import { realPath } from '../files/paths.ts'
import type { SessionRecord } from '../store/sessions.ts'
import { hasRole, type Transcript } from '../work/transcript.ts'

/** Only the last writes of this many files are kept for one session. */
const MAX_FILES = 120

/** Returns the last write of each file. Links are resolved, since another chat may reach the file by another path. */
export function writesIn({ header, entries, otherWrites }: Transcript): Promise<SessionRecord['writes']> {
  const edits = entries.filter(hasRole('file')).map(({ text, at }) => ({ path: text, at, isForUser: true }))
  const latestFirst = [...edits, ...otherWrites].sort((a, b) => b.at - a.at)
  const lastOfEach = Map.groupBy(latestFirst, ({ path }) => path)
    .values()
    .take(MAX_FILES)
  return Promise.all(
    lastOfEach.map(async ([last]) => ({ ...last!, path: await realPath(resolve(header.cwd ?? '/', last!.path)) })),
  )
}
