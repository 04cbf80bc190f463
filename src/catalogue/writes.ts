/** Lists the files that a session wrote, so that the store can say which chat a handoff file belongs to. */
import { hash } from 'node:crypto'
import type { Stats } from 'node:fs'
import { resolve, win32 } from 'node:path'
import { comparable, realPath } from '../files/paths.ts'
import type { PrivateMark } from '../files/private-marks.ts'
import { revisionOf, statFile } from '../files/read.ts'
import type { SessionRecord } from '../store/sessions.ts'
import { type FileWrite, hasRole, isTimeOfWrite, type Transcript } from '../work/transcript.ts'

/** For each session we keep at most this many writes of files, and the same number of writes of folders. */
const MAX_WRITES = 120
const TEXT_FILE = /\.(?:md|markdown|txt)$/i

/** All of the session's writes: its file edits, and its `otherWrites`, such as those made by shell commands. */
export const allWritesIn = ({ entries, otherWrites }: Transcript): FileWrite[] => [
  ...otherWrites,
  ...entries.filter(hasRole('file')).map(({ text, at }) => ({ path: text, since: at, at, isForUser: true })),
]

const lastOfEachFile = (writes: readonly FileWrite[]): FileWrite[] => {
  const latestFirst = writes.filter(({ isFolder }) => !isFolder).sort((a, b) => b.at - a.at)
  return [...Map.groupBy(latestFirst, ({ path }) => path).values()].map(([last]) => last!).slice(0, MAX_WRITES)
}

/** The file that marks a session as private must not reveal file names, so it stores only this hash of each name. */
export const hashOfName = (path: string): string => hash('sha1', win32.basename(path).toLowerCase()).slice(0, 8)

/** The last write of each text file. What a fork copied from its parent is left out. */
function ownTextWrites(transcript: Transcript): FileWrite[] {
  const isOwnText = ({ path, at }: FileWrite): boolean =>
    TEXT_FILE.test(path) && at >= (transcript.header.createdAt ?? 0)
  return lastOfEachFile(allWritesIn(transcript).filter(isOwnText))
}

export const writesForMark = (transcript: Transcript): PrivateMark['writes'] =>
  ownTextWrites(transcript).map(({ path, since, at }) => ({ name: hashOfName(path), since, at }))

const realPathOf = ({ header }: Transcript, { path }: FileWrite): Promise<string> =>
  realPath(resolve(header.cwd ?? '/', path))

/** True if nobody has saved the file since this write. */
export const isLastWrite = (write: Pick<FileWrite, 'since' | 'at'>, { mtimeMs }: Stats): boolean =>
  isTimeOfWrite(write, Math.floor(mtimeMs), 0)

/** Returns a key that identifies one version of a file. The key changes when the file does. */
export const versionOf = (real: string, revision: string | null): string => `${comparable(real)}\0${revision}`

/** The versions of the text files that the session wrote, and that nobody has saved since. */
export async function versionsWrittenBy(transcript: Transcript): Promise<string[]> {
  const versions: string[] = []
  for (const write of ownTextWrites(transcript)) {
    const real = await realPathOf(transcript, write)
    const stats = await statFile(real).catch(() => undefined)
    if (stats && isLastWrite(write, stats)) versions.push(versionOf(real, revisionOf(stats)))
  }
  return versions
}

/**
 * Returns the last write of each file, and the latest writes of folders, which mean that any file there may have
 * changed. Symlinks are resolved, since another chat may reach the same file by another path.
 */
export function writesIn(transcript: Transcript): Promise<SessionRecord['writes']> {
  const writes = allWritesIn(transcript)
  return Promise.all(
    [...lastOfEachFile(writes), ...writes.filter(({ isFolder }) => isFolder).slice(-MAX_WRITES)].map(async (write) => ({
      ...write,
      path: await realPathOf(transcript, write),
    })),
  )
}
