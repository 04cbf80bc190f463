/**
 * A compressed log is a run of Zstandard frames (RFC 8878), each with a checksum and holding whole rows: the header, and
 * then one batch of events each. The decoder stops at the end of a frame, so their bounds are found here.
 */
import { codeOf } from '../platform/errors.ts'
import { newDecoder } from '../platform/zstd.ts'
import type { LogFile, Piece } from './log-file.ts'

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
const MAGIC_NUMBER = MAGIC.readUInt32LE()
const RLE_BLOCK = 1
/** The usual frame holds one row, so a run of them makes one piece. A piece for each takes twice as long. */
const PIECE_BYTES = 64 * 1024

const corruptAfter = (offset: number, cause?: unknown): Error =>
  new Error(`corrupt log: a frame at or after byte ${offset} is damaged`, { cause })

/** Where each block of the frame at `start` ends, the last with the checksum. Past the file's end if the frame is torn. */
function blockEnds(file: LogFile, start: number): number[] {
  const head = file.bytes(start, MAGIC.length + 1)
  if (head.length <= MAGIC.length) return [Infinity]
  if (head.readUInt32LE() !== MAGIC_NUMBER) throw corruptAfter(start)
  const flags = head[MAGIC.length]!
  const singleSegment = (flags >> 5) & 1
  const optionalFields = 1 - singleSegment + [0, 1, 2, 4][flags & 3]! + [singleSegment, 2, 4, 8][flags >> 6]!
  const checksumBytes = flags & 4

  const ends: number[] = []
  for (let at = start + head.length + optionalFields; ; ends.push(at)) {
    const bytes = file.bytes(at, 3)
    // A power cut can leave zeros where the rest of a frame was to go.
    const header = bytes.length < 3 ? 0 : bytes.readUIntLE(0, 3)
    if (header === 0) return [...ends, Infinity]
    const [isLast, type, size] = [header & 1, (header >> 1) & 3, header >> 3]
    at += 3 + (type === RLE_BLOCK ? 1 : size)
    if (isLast) return [...ends, at + checksumBytes]
  }
}

/** A block at a time, as one holds at most 128 KiB of text and a fork's first frame has thousands. A torn frame gives what it can. */
export function* decompress(file: LogFile, from: number): Generator<Piece> {
  const decoder = newDecoder()
  // The start of the frame that is being decoded, and how far the decoder has been fed.
  let [start, at] = [from, from]
  const piece = (next?: number): Piece => ({ text: decoder.read() ?? Buffer.alloc(0), next })
  try {
    while (start < file.size) {
      const ends = blockEnds(file, start)
      // Only the last frame can be torn. With whole ones after it, its length is wrong.
      if (ends.at(-1)! > file.size && frameStartFrom(file, start + 1) !== undefined) throw corruptAfter(start)
      for (const end of ends) {
        if (at > start) yield piece()
        const block = file.bytes(at, end - at)
        at = end
        decoder.write(block)
      }
      const isHeader = start === 0
      if (at <= file.size) start = at
      else return yield piece()
      const isEnough = ends.length > 1 || decoder.bufferLength >= PIECE_BYTES
      // A log of an excluded workspace is read no further than its header.
      if (isHeader || isEnough || at === file.size) yield piece(at)
    }
  } catch (error) {
    throw String(codeOf(error)).startsWith('ZSTD_') ? corruptAfter(start, error) : error
  } finally {
    decoder.close()
  }
}

/** True of a torn frame too, however little of it there is. */
function isFrameStart(file: LogFile, offset: number): boolean {
  const head = file.bytes(offset, MAGIC.length)
  return head.equals(MAGIC.subarray(0, head.length))
}

/** The first frame that starts at `from` or later. Compressed bytes can look like a frame's start, but not like two in a row. */
export function frameStartFrom(file: LogFile, from: number): number | undefined {
  return file.find(MAGIC, from).find((start) => {
    const end = blockEnds(file, start).at(-1)!
    return end <= file.size && isFrameStart(file, end)
  })
}
