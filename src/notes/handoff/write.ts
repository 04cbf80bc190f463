/** Writes `.dsh/handoff.md`, newest first. Only a session's own last section, if nobody has edited it, is replaced. */
import { createHash } from 'node:crypto'
import { mkdir } from 'node:fs/promises'
import { assertWritable, type Folder, inside } from '../../files/inside.ts'
import { withLock } from '../../files/lock.ts'
import { assertSize, MIB, readWhole } from '../../files/read.ts'
import { writeAtomically } from '../../files/write.ts'
import { HANDOFF_TEXT } from '../../messages/handoff.ts'
import { Refusal } from '../../messages/phrase.ts'
import { shortId } from '../../sessions/ids.ts'
import { bytes } from '../../text/budget.ts'
import { decode, isUnicode } from '../../text/decode.ts'
import { withField } from '../../text/front-matter.ts'
import { redact } from '../../text/redact.ts'
import { type Clock, formatTime } from '../../text/time.ts'

export const HANDOFF = '.dsh/handoff.md'
const MAX_HANDOFF_BYTES = 4 * MIB
const SECTION =
  /<!-- session-continuity ([0-9a-f]{16}) -->\n((?:(?!<!-- session-continuity )[^])*?)\n<!-- \/session-continuity -->\n*/g

/** Matches only for the session that wrote the text, and only while the text is as it wrote it. */
const sealOf = (session: string, text: string): string =>
  createHash('sha256').update(`${session}\n${text}`).digest('hex').slice(0, 16)

/** Undefined unless `writeHandoff` wrote this `updated`. The newest section is first, and its heading names its session. */
export function signatureOf(updated: string, body: string): { writer: string | undefined } | undefined {
  const heading = /^<!-- session-continuity [0-9a-f]{16} -->\r?\n(.*)/m.exec(body)?.[1]
  const isOurs = heading !== undefined && /^[\d-]+T[\d:]+\.\d{3}Z$/.test(updated)
  return isOurs ? { writer: /, session (\S+)\)$/.exec(heading)?.[1] } : undefined
}

export interface HandoffDraft {
  session: string
  title: string
  /** The person's own words. They stand outside the section, so no later handoff replaces them. */
  note: string
  body: string
  /** Whether the body can be made again from the log. One that the agent wrote cannot, and is never replaced. */
  replaceable: boolean
}

/** Returns whether earlier text was kept below the new section. */
export async function writeHandoff(folder: Folder, draft: HandoffDraft, clock: Clock): Promise<boolean> {
  assertWritable(folder)
  const path = await inside(folder.root, HANDOFF)
  await mkdir(await inside(folder.root, '.dsh'), { recursive: true })
  return withLock(folder.root, '.dsh/.handoff.lock', async () => {
    const data = (await readWhole(path, MAX_HANDOFF_BYTES)) ?? Buffer.alloc(0)
    if (!isUnicode(data)) {
      throw new Refusal(HANDOFF_TEXT.notUtf8(HANDOFF))
    }
    const { head, body } = withField(decode(data), 'updated', new Date(clock.now).toISOString())
    const isOurs = (seal: string, text: string): boolean => seal === sealOf(draft.session, text)
    const earlier = body.replace(SECTION, (whole, seal: string, text: string) => (isOurs(seal, text) ? '' : whole))

    const when = formatTime(clock.now, clock.zone)
    const note = draft.note && `**${when}** ${redact(draft.note)}\n\n`
    const section = redact(`# ${draft.title} (${when}, session ${shortId(draft.session)})\n\n${draft.body}`).replace(
      /<!--(?= \/?session-continuity)/g,
      '<! --',
    )
    const sealed = `<!-- session-continuity ${sealOf(draft.replaceable ? draft.session : '', section)} -->\n${section}\n<!-- /session-continuity -->\n`
    const text = `${head}\n${note}${sealed}${earlier.trim() ? `\n${earlier.replace(/^\n+/, '')}` : ''}`
    assertSize(HANDOFF, bytes(text), MAX_HANDOFF_BYTES)
    await writeAtomically(path, text)
    return earlier.trim() !== ''
  })
}
