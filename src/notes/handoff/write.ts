/**
 * Writes a new section at the top of `.dsh/handoff.md`. The same session's earlier section is replaced, unless somebody
 * has edited it. Everything else in the file is kept.
 */
import { createHash } from 'node:crypto'
import { type Folder, resolveInside } from '../../files/inside.ts'
import { withLock } from '../../files/lock.ts'
import { assertSize, decodeFile, MIB, readBytes } from '../../files/read.ts'
import { removeDrafts, writeAtomically } from '../../files/write.ts'
import { HANDOFF_TEXT } from '../../messages/handoff.ts'
import { Refusal } from '../../messages/phrase.ts'
import { bytes } from '../../text/budget.ts'
import { encodingOf, withLf } from '../../text/decode.ts'
import { hasField, lineEndOf, splitFrontMatter, withField } from '../../text/front-matter.ts'
import { redact } from '../../text/redact.ts'
import { type Clock, formatTime, parseDate } from '../../text/time.ts'
import { shortId } from '../../work/ids.ts'

export const HANDOFF = '.dsh/handoff.md'
/** This value replaces the session id in a section that contains only the user's note. */
export const NO_SESSION = 'none'
/** The front matter key for our date, used if the user's own `updated:` line contains something other than a date. */
const SPARE_DATE_KEY = 'handoff-updated'
/** The lock needs a `.gitignore`, so it has its own folder. The file `.dsh/.gitignore` belongs to the user. */
const LOCK = { file: '.dsh/.locks/handoff', gitignore: '*\n' }
export const MAX_HANDOFF_BYTES = 4 * MIB
const SECTION =
  /<!-- session-continuity ([0-9a-f]{16}) -->\r?\n((?:(?!<!-- session-continuity )[^])*?)\r?\n<!-- \/session-continuity -->[\r\n]*/g

const SECTION_HEADING = /^<!-- session-continuity [0-9a-f]{16} -->\s*\n(.*)/gm

/** Removes the comments with which we mark the start and the end of a section. */
export const withoutMarkers = (text: string): string => text.replace(/<!-- \/?session-continuity [0-9a-f ]*-->/g, '')

const OTHER_SOURCES = /^\(Also from sessions (.+)\)\s*$/gm

const writerIn = (heading: string): string | undefined => /.*\d,\ssession\s(\S+)\)/.exec(heading)?.[1]

export const assertHandoffFits = (size: number): void => assertSize(HANDOFF, size, MAX_HANDOFF_BYTES)

/** A checksum of a section and its session id. If it still matches, that session wrote it and nobody edited it. */
const sealOf = (session: string, text: string): string =>
  createHash('sha256').update(`${session}\n${text}`).digest('hex').slice(0, 16)

export interface Signature {
  /** The short id of the newest section's session. Undefined if it has no session, or our first release wrote it. */
  writer: string | undefined
  /** When the file was last written, according to its `updated:` line. It is 0 if somebody has removed that date. */
  at: number
}

/** Reads who last wrote the file and when. Undefined if `writeHandoff` did not write it. */
export function signatureOf(text: string): Signature | undefined {
  const heading = text.matchAll(SECTION_HEADING).next().value?.[1]
  const updated = /^(?:handoff-)?updated:\s+["']?([\d-]+T[\d:]+\.\d{3}Z)/im.exec(text)?.[1]
  if (heading === undefined) return undefined
  const writer = writerIn(heading)
  return { writer: writer === NO_SESSION ? undefined : writer, at: Date.parse(updated ?? '') || 0 }
}

/** Returns the short ids of all sessions whose text our sections may quote. */
export const sourcesIn = (text: string): string[] => [
  ...[...text.matchAll(SECTION_HEADING)].flatMap(([, heading]) => writerIn(heading!) ?? []),
  ...[...text.matchAll(OTHER_SOURCES)].flatMap(([, ids]) => ids!.split(', ')),
]

export interface HandoffDraft {
  session: string
  /** The ids of the other sessions that the body may quote: those that the session continues or was forked from. */
  otherSources?: readonly string[]
  title: string
  /** The user's own words. They are written outside the section, so no later handoff replaces them. */
  note: string
  body: string
  /** True if a later handoff may replace this section. False if the body cannot be made again from the log. */
  replaceable: boolean
}

interface WrittenHandoff {
  /** The note and the section, as they were written. */
  added: string
  keptEarlier: boolean
  wasUtf16: boolean
  /** The short ids of the sessions that the whole file may quote. */
  sources: string[]
}

function dateKeyFor(text: string): string {
  const { fields } = splitFrontMatter(text)
  const hasOwnWords =
    hasField(text, 'updated') && fields.get('updated') !== '' && !parseDate(fields.get('updated') ?? '')
  return hasOwnWords || fields.has(SPARE_DATE_KEY) ? SPARE_DATE_KEY : 'updated'
}

function newText(draft: HandoffDraft, { now, zone }: Clock): string {
  const { session, otherSources = [], title, note, body, replaceable } = draft
  const when = formatTime(now, zone)
  const text = redact(`# ${title} (${when}, session ${shortId(session)})\n\n${body}`, 'keep')
  const sources = otherSources.length > 0 ? `\n\n(Also from sessions ${otherSources.map(shortId).join(', ')})` : ''
  const section = withLf(text + sources).replace(/<!--(?= \/?session-continuity)/g, '<! --')
  const sealed = `<!-- session-continuity ${sealOf(replaceable ? session : '', section)} -->\n${section}\n<!-- /session-continuity -->\n`
  return (note && `**${when}** ${withLf(redact(note, 'keep'))}\n\n`) + sealed
}

/** Adds the draft to the handoff file. The file keeps its line endings and its UTF-8 byte order mark. */
export async function writeHandoff(folder: Folder, draft: HandoffDraft, clock: Clock): Promise<WrittenHandoff> {
  const path = await resolveInside(folder.root, HANDOFF)
  const added = newText(draft, clock)
  return withLock(folder, LOCK, async () => {
    await removeDrafts(await resolveInside(folder.root, '.dsh'))
    const data = (await readBytes(path, MAX_HANDOFF_BYTES)) ?? Buffer.alloc(0)
    const [old, encoding] = [decodeFile(data, HANDOFF), encodingOf(data)]
    if (encoding === 'gb18030') throw new Refusal(HANDOFF_TEXT.notUtf8(HANDOFF))

    const { head, body } = withField(old, dateKeyFor(old), new Date(clock.now).toISOString())
    // A note by the agent never replaces a section, because it may only say something like "I cannot write this".
    const isOurs = (seal: string, text: string): boolean =>
      draft.replaceable && seal === sealOf(draft.session, withLf(text))
    const earlier = body.replace(SECTION, (whole, seal: string, text: string) => (isOurs(seal, text) ? '' : whole))
    const keptEarlier = earlier.trim() !== ''
    const bom = data.toString('hex', 0, 3) === 'efbbbf' ? '\ufeff' : ''
    const ours = `\n${added}${keptEarlier ? '\n' : ''}`.replaceAll('\n', lineEndOf(old))
    const text = bom + head + ours + (keptEarlier ? earlier.replace(/^[\r\n]+/, '') : '')
    assertHandoffFits(bytes(text))
    await writeAtomically(path, text)
    return { added, keptEarlier, wasUtf16: encoding !== 'utf-8', sources: sourcesIn(text) }
  })
}
