import { isUtf8 } from 'node:buffer'

function utf16Of(data: Uint8Array): string | undefined {
  if (data[0] === 0xff && data[1] === 0xfe) return 'utf-16le'
  return data[0] === 0xfe && data[1] === 0xff ? 'utf-16be' : undefined
}

/** Whether `decode` is certain of the encoding, so that writing its result back loses nothing. */
export const isUnicode = (data: Uint8Array): boolean => utf16Of(data) !== undefined || isUtf8(data)

/** A file's text however an editor saved it, with no BOM and with `\n` line ends. `data` may stop mid-character. */
export function decode(data: Uint8Array): string {
  const read = (encoding: string, fatal: boolean): string | undefined => {
    try {
      return new TextDecoder(encoding, { fatal }).decode(data, { stream: true })
    } catch {
      return undefined
    }
  }
  const text = read(utf16Of(data) ?? 'utf-8', true) ?? read('gb18030', true) ?? read('windows-1252', false) ?? ''
  return text.replace(/\r\n?/g, '\n')
}
