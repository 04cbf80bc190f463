/** Bytes to text: one strict call. All that is chosen here is its label. */
import { isUtf8 } from 'node:buffer'

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'gb18030'

/** The bytes are not in the encoding that they seem to be in. */
export class Undecodable extends Error {}

/** Damaged UTF-8 often decodes as GBK too. Real GBK has only common characters, or is invalid as UTF-8 throughout. */
function isGbk(data: Buffer): boolean {
  const [asUtf8, asBytes] = [data.toString(), data.toString('latin1')]
  if (/[\u4e00-\u9fff]{4}|(?<![^\0-\x7f])[\u4e00-\u9fff]{2}/.test(asUtf8)) return false
  const high = data.filter((byte) => byte >= 0x80).length
  const common = 2 * (asBytes.split(/[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]/).length - 1)
  const invalid = asUtf8.split('\ufffd').length - 1
  return common === high || (/[\xa1-\xfd][\xa1-\xfe]/.test(asBytes) && invalid >= 2 && 4 * invalid > high)
}

export function encodingOf(data: Buffer): Encoding {
  // A line that a shell appended to a UTF-16 file ends in a lone newline byte. Most such files would decode, to garbage.
  const isAppendedTo = data.at(-1) === 0x0a && data.at(-2) !== 0 && !(data[0] === 0xfe && data.at(-2) === 0x4e)
  if (data[0] === 0xff && data[1] === 0xfe && !isAppendedTo) return 'utf-16le'
  if (data[0] === 0xfe && data[1] === 0xff && !isAppendedTo) return 'utf-16be'
  if (isUtf8(data)) return 'utf-8'
  return isGbk(data) ? 'gb18030' : 'utf-8'
}

/** With no BOM, and its line ends as they are. Only the `start` of a file may stop in the middle of a character. */
export function decode(data: Buffer, part?: 'start'): string {
  const encoding = encodingOf(data)
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(data, { stream: part === 'start' })
    // UTF-16 with no BOM is valid UTF-8, and so is much that is not text.
    if (!/\0.\0/s.test(text)) return text
  } catch {
    // The cause is the same whichever byte it is.
  }
  throw new Undecodable()
}

export const withLf = (text: string): string => text.replace(/\r\n?/g, '\n')
