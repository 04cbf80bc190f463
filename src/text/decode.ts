/** Turns bytes into text. This file only chooses the encoding, and a strict `TextDecoder` does the rest. */
import { isUtf8 } from 'node:buffer'

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'gb18030'

/** Guesses whether invalid UTF-8 is GBK, a Chinese encoding. The test is strict, as damaged UTF-8 can look like GBK. */
function isGbk(data: Buffer): boolean {
  const [asUtf8, asBytes] = [data.toString(), data.toString('latin1')]
  if (/[\u4e00-\u9fff]{4}|(?<![^\0-\x7f])[\u4e00-\u9fff]{2}/.test(asUtf8)) return false
  const high = data.filter((byte) => byte >= 0x80).length
  const common = 2 * (asBytes.split(/[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]/).length - 1)
  const invalid = asUtf8.split('\ufffd').length - 1
  return common === high || (/[\xa1-\xfd][\xa1-\xfe]/.test(asBytes) && invalid >= 2 && 4 * invalid > high)
}

export function encodingOf(data: Buffer): Encoding {
  // A shell may have appended a UTF-8 line to a UTF-16 file, which then ends in a single newline byte.
  // Such a file must not be read as UTF-16, because the new line would become garbage with no error.
  const isAppendedTo = data.at(-1) === 0x0a && data.at(-2) !== 0 && !(data[0] === 0xfe && data.at(-2) === 0x4e)
  if (data[0] === 0xff && data[1] === 0xfe && !isAppendedTo) return 'utf-16le'
  if (data[0] === 0xfe && data[1] === 0xff && !isAppendedTo) return 'utf-16be'
  if (isUtf8(data)) return 'utf-8'
  return isGbk(data) ? 'gb18030' : 'utf-8'
}

/**
 * Returns undefined if the bytes are not valid text. It removes any byte order mark, and keeps the line ends. Pass
 * `'start'` if the data is only the start of a file, and so may end in the middle of a character.
 */
export function decode(data: Buffer, part?: 'start'): string | undefined {
  try {
    const text = new TextDecoder(encodingOf(data), { fatal: true }).decode(data, { stream: part === 'start' })
    // Zero bytes show binary data, or UTF-16 with no byte order mark. Both can be valid UTF-8.
    return /\0.\0/s.test(text) ? undefined : text
  } catch {
    return undefined
  }
}

export const withLf = (text: string): string => text.replace(/\r\n?/g, '\n')
