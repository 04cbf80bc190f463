/** Catalogue's view of the host: live sessions first, then stored logs, by files where there are files. */
import { join } from 'node:path'
import type { Faults } from '../faults.ts'
import { dshHome, readJson } from '../files/home.ts'
import type { OpenSessions } from '../indexing/open-sessions.ts'
import { fieldsOf } from '../platform/fields.ts'
import { shortId } from '../sessions/ids.ts'
import type { LogDirectories, LogSource } from '../sessions/log-source.ts'
import type { Dsh } from './dsh.ts'
import { Listing } from './listing.ts'
import { logFiles } from './log-files.ts'
import { peekHeader, readStored } from './reader.ts'

/** Headless DSH has no workspace registry, but shares its home with the web UI, which keeps it in this file. */
function archivedOnDisk(): string[] {
  const { archivedSessionIds } = fieldsOf(fieldsOf(readJson(join(dshHome(), 'storages', 'workspace.json'))).global)
  return Array.isArray(archivedSessionIds) ? archivedSessionIds : []
}

export function logSourceOf(dsh: Dsh, openSessions: OpenSessions, faults: Faults, lifetime: AbortSignal): LogSource {
  const listing = new Listing(dsh, faults, lifetime)
  const read: LogSource['read'] = async (log, signal, inBulk = false) =>
    openSessions.unsavedTranscript(log.id) ??
    readStored(dsh, { ...log, signal, inBulk }, (error) => faults.note(`session ${shortId(log.id)}`, error))
  const tolerate = <T>(subject: string, get: () => T | undefined): T | undefined => {
    try {
      return get()
    } catch (error) {
      return void faults.note(subject, error)
    }
  }
  // Kept until another store takes its workspace: at exit the service is gone before our last save.
  let files: LogDirectories | undefined
  dsh.inject(['sessionPersistence'], () => void (files = undefined))
  return {
    read,
    peek: (log, signal) => peekHeader(dsh, log, signal),
    unsaved: () => openSessions.unsaved().map(({ header }) => header),
    directories: () => (files ??= tolerate('sessionPersistence.locate', () => logFiles(dsh, listing))) ?? listing,
    archived: () =>
      tolerate(
        'workspaceRegistry',
        () => new Set(dsh.get('workspaceRegistry')?.archivedSessionIds ?? archivedOnDisk()),
      ) ?? new Set(archivedOnDisk()),
  }
}
