/** Applies the privacy gate to handoff files. They are the user's own files, but they may have a hidden chat's text. */
import { marksReader } from '../files/private-marks.ts'
import { type FoundFile, revisionOf } from '../files/read.ts'
import { itemsOf } from '../platform/fields.ts'
import { idWithShortId } from '../store/sessions.ts'
import { shortId } from '../work/ids.ts'
import { isTimeOfWrite } from '../work/transcript.ts'
import { readAndAdmit } from './admit.ts'
import type { Catalogue } from './catalogue.ts'
import type { Log } from './log-source.ts'
import { hashOfName, versionOf } from './writes.ts'

export interface HandoffGate {
  isExcluded(folder: string): Promise<boolean>
  /** The first of these short ids that belongs to a hidden session. */
  hiddenAmong(shortIds: readonly string[]): Promise<string | undefined>
  /** True if a hidden session wrote this version of the file. An excluded session counts once its log is read. */
  wasWrittenByHidden(file: FoundFile): boolean
}

export function handoffGateOf(catalogue: Catalogue): HandoffGate {
  const { store, workspaces } = catalogue
  const marks = marksReader()
  let logs: Promise<Map<string, Log>> | undefined

  async function isHidden(id: string): Promise<boolean> {
    if (marks().some((mark) => shortId(mark.id) === id) || catalogue.wasFoundExcluded(id)) return true
    if (workspaces.exclude.length === 0) return false
    const stored = store.read((sql) => idWithShortId(sql, id))
    if (stored && (await catalogue.storedDigest(stored))) return false
    // `exclude` may have changed since the handoff was written, and only the log shows which folders the session used.
    const log = (await (logs ??= catalogue.everyLog())).values().find((each) => shortId(each.id) === id)
    return log !== undefined && !(await readAndAdmit(catalogue, log, 'whole'))
  }

  return {
    isExcluded: workspaces.isExcluded,
    async hiddenAmong(ids) {
      for (const id of ids) if (await isHidden(id)) return id
      return undefined
    },
    wasWrittenByHidden: ({ path, real, stats }) =>
      catalogue.wasFoundExcluded(versionOf(real, revisionOf(stats))) ||
      marks()
        .flatMap(({ writes }) => itemsOf(writes) as NonNullable<typeof writes>)
        .some((write) => write.name === hashOfName(path) && isTimeOfWrite(write, Math.floor(stats.mtimeMs), 0)),
  }
}
