import { posix, win32 } from 'node:path'
import { clip } from '../text/budget.ts'
import { oneLine } from '../text/quote.ts'
import { type InDoubt, redactAndClip } from '../text/redact.ts'

const LABEL_BYTES = 1024

/** Matches a copy of our pointer, with all its lines. A model may put such a copy into an answer or a summary. */
const ECHOED_POINTER =
  /(?:\(Background; ignore if unrelated\) Previous session|（背景，无关则忽略）上次会话).*(?:\n(?:> .*|.*(?:\(quoted|（引用|continuity_recall|\.dsh\/journal\/|Other recent work:|近期其他工作：).*))*/g

const SESSION_MENTION = /@\[((?:\\.|[^\\\]\n]){0,256})\]\(dsh-session:[\w-]{0,512}\)/g

/**
 * Makes a session's text safe to store or show. It redacts secrets, removes copies of our pointer, and turns session
 * mentions into plain text.
 */
export const publishable = (text: string, maxChars?: number, inDoubt?: InDoubt): string =>
  redactAndClip(text, maxChars, inDoubt).replace(ECHOED_POINTER, '').replace(SESSION_MENTION, '@$1').trim()

export const publishableLine = (text: string, inDoubt?: InDoubt): string =>
  clip(oneLine(publishable(text, LABEL_BYTES, inDoubt)), LABEL_BYTES)

/** A log may come from another operating system, so the form of `cwd` decides between Windows and POSIX paths. */
export const pathRulesOf = (cwd = ''): typeof posix => (/^(?:[a-z]:|\\\\)/i.test(cwd) ? win32 : posix)

/** Returns the path with forward slashes, and relative to `cwd` if it is inside that folder. */
export function relativeTo(cwd: string, path: string): string {
  const [file, folder] = [path.replaceAll('\\', '/'), `${cwd.replaceAll('\\', '/').replace(/\/$/, '')}/`]
  return file.toLowerCase().startsWith(folder.toLowerCase()) ? file.slice(folder.length) : file.replace(/^\.\//, '')
}
