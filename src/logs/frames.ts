/**
 * A compressed log is a series of Zstandard frames (RFC 8878). Each frame has a checksum and contains whole rows: the
 * first has the header, and each later one has a batch of events. The decoder stops at the end of a frame, so this file
 * finds where the frames start and end.
 */
import { codeOf } from '../platform/errors.ts'
import { newDecoder } from '../platform/zstd.ts'
import type { LogFile } from './log-file.ts'

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
const MAGIC_NUMBER = MAGIC.readUInt32LE()
const RLE_BLOCK = 1
/** Most frames contain one row, so we join frames up to this size. Handling each one alone takes twice as long. */
const CHUNK_BYTES = 64 * 1024

const corruptAfter = (offset: number, cause?: unknown): Error =>
  new Error(`corrupt log: a frame at or after byte ${offset} is damaged`, { cause })

/**
 * Returns the offset at which each block of the frame at `start` ends. The last offset includes the checksum, and is
 * past the end of the file if the frame was not written completely.
 */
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
    // After a power failure, the rest of a frame may be only zeros.
    const header = bytes.length < 3 ? 0 : bytes.readUIntLE(0, 3)
    if (header === 0) return [...ends, Infinity]
    const [isLast, type, size] = [header & 1, (header >> 1) & 3, header >> 3]
    at += 3 + (type === RLE_BLOCK ? 1 : size)
    if (isLast) return [...ends, at + checksumBytes]
  }
}

/**
 * Decompresses one block at a time, because a block has at most 128 KiB of text, while the first frame of a fork can
 * have thousands of blocks. An incomplete last frame gives as much text as can be decoded.
 */
export function* decompress(file: LogFile, from: number): Generator<Buffer> {
  const decoder = newDecoder()
  // `start` is the offset of the current frame. `at` is the offset of the next byte to give to the decoder.
  let [start, at] = [from, from]
  const chunk = (): Buffer => decoder.read() ?? Buffer.alloc(0)
  try {
    while (start < file.size) {
      const ends = blockEnds(file, start)
      // Only the last frame can be incomplete. If complete frames follow this one, its length is damaged.
      if (ends.at(-1)! > file.size && frameStartFrom(file, start + 1) !== undefined) throw corruptAfter(start)
      for (const end of ends) {
        if (at > start) yield chunk()
        const block = file.bytes(at, end - at)
        at = end
        decoder.write(block)
      }
      const isHeader = start === 0
      if (at <= file.size) start = at
      else return yield chunk()
      const isEnough = ends.length > 1 || decoder.bufferLength >= CHUNK_BYTES
      // The header is yielded alone, so that the reader can stop there if the workspace is excluded.
      if (isHeader || isEnough || at === file.size) yield chunk()
    }
  } catch (error) {
    throw String(codeOf(error)).startsWith('ZSTD_') ? corruptAfter(start, error) : error
  } finally {
    decoder.close()
  }
}

/** True if a frame starts at `offset`, even if the file ends within the frame's first bytes. */
function isFrameStart(file: LogFile, offset: number): boolean {
  const head = file.bytes(offset, MAGIC.length)
  return head.equals(MAGIC.subarray(0, head.length))
}

/**
 * Finds the first frame that starts at `from` or later. Compressed data can look like the start of a frame by chance,
 * so we also check that another frame follows it.
 */
export function frameStartFrom(file: LogFile, from: number): number | undefined {
  return file.find(MAGIC, from).find((start) => {
    const end = blockEnds(file, start).at(-1)!
    return end <= file.size && isFrameStart(file, end)
  })
}
