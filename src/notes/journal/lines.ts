/** Reads a file's lines from either end, one chunk at a time, so that the whole file is never in memory. */
import { closeSync, fstatSync, openSync } from 'node:fs'
import { basename } from 'node:path'
import { readAt } from '../../files/read.ts'
import { JOURNAL_TEXT } from '../../messages/journal.ts'
import { Refusal } from '../../messages/phrase.ts'
import { decode } from '../../text/decode.ts'

const CHUNK_BYTES = 64 * 1024
/** This is far longer than any entry that we write. A longer line is cut, so it fails to parse and is skipped. */
const MAX_LINE_BYTES = 1024 * 1024
const NEWLINE = 0x0a

export function assertUtf8(fd: number, path: string): void {
  if (!['fffe', 'feff'].includes(readAt(fd, 0, 2).toString('hex'))) return
  throw new Refusal(JOURNAL_TEXT.isUtf16(basename(path)))
}

/** Each line is decoded separately, because different programs may have appended in different encodings. */
function split(data: Buffer): string[] {
  const lines: string[] = []
  for (let start = 0, end = 0; start <= data.length; start = end + 1) {
    end = data.indexOf(NEWLINE, start)
    if (end < 0) end = data.length
    // A leading `?` makes an undecodable line invalid JSON, so it is skipped. We keep it so that its id is not reused.
    lines.push(...(decode(data.subarray(start, end))?.split('\r') ?? [`?${data.toString('latin1', start, end)}`]))
  }
  return lines
}

function* forward(fd: number, size: number): Generator<string> {
  let rest = Buffer.alloc(0)
  for (let position = 0; position < size; position += CHUNK_BYTES) {
    const data = Buffer.concat([rest, readAt(fd, position, Math.min(CHUNK_BYTES, size - position))])
    const end = data.lastIndexOf(NEWLINE)
    if (end >= 0) yield* split(data.subarray(0, end))
    rest = data.subarray(end + 1, end + 1 + MAX_LINE_BYTES)
  }
  yield* split(rest)
}

function* backward(fd: number, size: number): Generator<string> {
  let rest = Buffer.alloc(0)
  for (let end = size; end > 0; end -= CHUNK_BYTES) {
    const position = Math.max(0, end - CHUNK_BYTES)
    const data = Buffer.concat([readAt(fd, position, end - position), rest])
    const start = data.indexOf(NEWLINE)
    if (start >= 0) yield* split(data.subarray(start + 1)).reverse()
    rest = data.subarray(0, start < 0 ? MAX_LINE_BYTES : start)
  }
  yield* split(rest).reverse()
}

export function* linesOf(path: string, order: 'oldest' | 'newest'): Generator<string> {
  const fd = openSync(path, 'r')
  try {
    assertUtf8(fd, path)
    yield* (order === 'oldest' ? forward : backward)(fd, fstatSync(fd).size)
  } finally {
    closeSync(fd)
  }
}
