/** Applies the privacy gate to handoff files. They are the user's own files, but they may have a hidden chat's text. */
import { marksReader } from '../files/private-marks.ts'
import { type FoundFile, MIB, revisionOf } from '../files/read.ts'
import { HANDOFF_TEXT } from '../messages/handoff.ts'
import type { Phrase } from '../messages/phrase.ts'
import { itemsOf } from '../platform/fields.ts'
import { idWithShortId } from '../store/sessions.ts'
import { shortId } from '../work/ids.ts'
import { readAndAdmit } from './admit.ts'
import type { Catalogue } from './catalogue.ts'
import type { Log } from './log-source.ts'
import { hashOfName, isLastWrite, versionOf } from './writes.ts'

/** A chat may be waiting for its pointer, so a larger log is not read here. The sweep will read it. */
const MAX_LOG_BYTES = MIB

export interface HandoffGate {
  isExcluded(folder: string): Promise<boolean>
  /** Says why a file that quotes the sessions with these short ids must be left out. Undefined if it may be used. */
  whyLeftOut(path: string, shortIds: readonly string[]): Promise<Phrase | undefined>
  /** True if a hidden session wrote this version of the file. An excluded session counts once its log is read. */
  wasWrittenByHidden(file: FoundFile): boolean
}

export function handoffGateOf(catalogue: Catalogue): HandoffGate {
  const { store, workspaces } = catalogue
  const marks = marksReader()
  let logs: Promise<Map<string, Log>> | undefined

  /** Returns undefined if we cannot tell yet. */
  async function isHidden(id: string): Promise<boolean | undefined> {
    if (marks().some((mark) => shortId(mark.id) === id) || catalogue.wasFoundExcluded(id)) return true
    if (workspaces.exclude.length === 0) return false
    const stored = store.read((sql) => idWithShortId(sql, id))
    if (stored && (await catalogue.storedDigest(stored))) return false
    // `exclude` may have changed since the handoff was written, and only the log shows which folders the session used.
    const log = (await (logs ??= catalogue.everyLog())).values().find((each) => shortId(each.id) === id)
    if (!log) return false
    if ((log.file?.size ?? 0) > MAX_LOG_BYTES) return undefined
    return catalogue.faults.guard(`session ${id}`, async () => !(await readAndAdmit(catalogue, log, 'whole')))
  }

  return {
    isExcluded: workspaces.isExcluded,
    async whyLeftOut(path, ids) {
      for (const id of ids) {
        const hidden = await isHidden(id)
        if (hidden !== false) return (hidden ? HANDOFF_TEXT.ofPrivateChat : HANDOFF_TEXT.ofUncheckedChat)(path, id)
      }
      return undefined
    },
    wasWrittenByHidden: ({ path, real, stats }) =>
      catalogue.wasFoundExcluded(versionOf(real, revisionOf(stats))) ||
      marks()
        .flatMap(({ writes }) => itemsOf(writes) as NonNullable<typeof writes>)
        .some((write) => write.name === hashOfName(path) && isLastWrite(write, stats)),
  }
}
