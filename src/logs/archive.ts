import { join } from 'node:path'
import { dshHome, readJson } from '../files/home.ts'
import { fieldsOf } from '../platform/fields.ts'

/** The ids of the archived sessions. Headless DSH has no service that lists them, so we read the web UI's file. */
export function archivedOnDisk(): string[] {
  const { archivedSessionIds } = fieldsOf(fieldsOf(readJson(join(dshHome(), 'storages', 'workspace.json'))).global)
  return Array.isArray(archivedSessionIds) ? archivedSessionIds : []
}
