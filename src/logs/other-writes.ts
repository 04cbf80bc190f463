/** Records the writes that get no `file` entry, so that we can later say which chat a handoff file belongs to. */
import { isAbsolute, join } from 'node:path'
import { filesWrittenBy } from '../text/written-files.ts'
import { type FileWrite, isOwnersTurn, type OpenCall, type Transcript } from '../work/transcript.ts'

/** The writes that a call makes if it succeeds. */
export function writesOfCall(transcript: Transcript, call: OpenCall | undefined, at: number): FileWrite[] {
  const isForUser = transcript.lastAuthor !== 'outsider' && transcript.turnFor !== 'other'
  const write = (path: string): FileWrite => ({ path, since: at, at, isForUser })
  if (call?.tool === 'edit') return isOwnersTurn(transcript) ? [] : [write(call.text)]
  const named =
    call?.tool === 'shell'
      ? filesWrittenBy(call.text).map((path) => write(isAbsolute(path) ? path : join(call.folder, path)))
      : []
  // A scheduled turn's script or subagent may change any file, even a handoff. Record a write of the whole folder, so
  // that such a change is not mistaken for the user's own handoff.
  return isForUser ? named : [...named, { ...write(transcript.folder ?? '.'), isFolder: true }]
}

/** Called with a call's result. A failed call has written nothing. */
export function finishWrites(transcript: Transcript, callId: string, hasFailed: boolean, at: number): void {
  if (!Object.hasOwn(transcript.openWrites, callId)) return
  if (!hasFailed) transcript.otherWrites.push(...transcript.openWrites[callId]!.map((write) => ({ ...write, at })))
  delete transcript.openWrites[callId]
}
