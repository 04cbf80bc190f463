import { join } from 'node:path'
import { dshHome, readJson } from '../files/home.ts'
import { fieldsOf } from '../platform/fields.ts'

/** Headless DSH has no workspace registry, but shares its home with the web UI, which keeps it in this file. */
export function archivedOnDisk(): string[] {
  const { archivedSessionIds } = fieldsOf(fieldsOf(readJson(join(dshHome(), 'storages', 'workspace.json'))).global)
  return Array.isArray(archivedSessionIds) ? archivedSessionIds : []
}
