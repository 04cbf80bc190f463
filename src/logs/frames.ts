/**
 * A compressed log is a run of Zstandard frames (RFC 8878), each with a checksum and holding whole rows: the header, and
 * then one batch of events each. Node decodes one frame at a time, so their bounds are found here.
 */
import { pipeline, Readable } from 'node:stream'
import { constants, createZstdDecompress, zstdDecompressSync } from 'node:zlib'
import { codeOf } from '../platform/errors.ts'
import { unstoppably } from '../platform/stop-guard.ts'
import { type LogFile, type Piece, WINDOW_BYTES } from './log-file.ts'

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
const MAGIC_NUMBER = MAGIC.readUInt32LE()
const RLE_BLOCK = 1
/** A block holds at most 128 KiB of text, so a frame of this many is decoded in one call. A fork's first frame has thousands. */
const SMALL_FRAME_BLOCKS = 4
/** Below Node's limit for pooled buffers, and more than the usual frame holds. */
const SMALL_OUTPUT_BYTES = 4000

const RUN_TEXT_BYTES = 64 * 1024

interface Frame {
  /** Past the end of the file if the frame is torn. */
  end: number
  blocks: number
}

const corruptAfter = (offset: number, cause?: unknown): Error =>
  new Error(`corrupt log: a frame at or after byte ${offset} is damaged`, { cause })

function frameAt(file: LogFile, start: number): Frame {
  const head = file.bytes(start, MAGIC.length + 1)
  if (head.length <= MAGIC.length) return { end: Infinity, blocks: 0 }
  if (head.readUInt32LE() !== MAGIC_NUMBER) throw corruptAfter(start)
  const flags = head[MAGIC.length]!
  const singleSegment = (flags >> 5) & 1
  const optionalFields = 1 - singleSegment + [0, 1, 2, 4][flags & 3]! + [singleSegment, 2, 4, 8][flags >> 6]!
  const checksumBytes = flags & 4

  let at = start + head.length + optionalFields
  for (let blocks = 1; ; blocks++) {
    const bytes = file.bytes(at, 3)
    if (bytes.length < 3) return { end: Infinity, blocks }
    const header = bytes.readUIntLE(0, 3)
    const [isLast, type, size] = [header & 1, (header >> 1) & 3, header >> 3]
    at += 3 + (type === RLE_BLOCK ? 1 : size)
    if (isLast) return { end: at + checksumBytes, blocks }
  }
}

/** The last frame of a log may be torn by a crash. It then gives what it can. */
const finishFlush = constants.ZSTD_e_flush

function decodeSmall(file: LogFile, start: number, end: number): Buffer {
  const chunkSize = end - start < SMALL_OUTPUT_BYTES / 4 ? SMALL_OUTPUT_BYTES : constants.Z_DEFAULT_CHUNK
  const data = file.bytes(start, end - start)
  return unstoppably(() => zstdDecompressSync(data, { finishFlush, chunkSize }))
}

const decodeLarge = (file: LogFile, start: number, end: number): AsyncIterable<Buffer> =>
  pipeline(
    Readable.from(file.chunks(start, end), { highWaterMark: 1 }),
    unstoppably(() => createZstdDecompress({ finishFlush, chunkSize: WINDOW_BYTES })),
    () => 'an error reaches whoever reads the last stream',
  )

/** The usual frame holds one row, so a run of small ones makes one piece. */
function decodeRun(file: LogFile, from: number): { text: Buffer; end: number; whole: boolean } {
  const texts: Buffer[] = []
  let [start, size, whole] = [from, 0, true]
  while (start < file.size && size < RUN_TEXT_BYTES) {
    const frame = frameAt(file, start)
    if (frame.blocks > SMALL_FRAME_BLOCKS) break
    whole = frame.end <= file.size
    const end = whole ? frame.end : file.size
    texts.push(decodeSmall(file, start, end))
    size += texts.at(-1)!.length
    start = end
    // A log of an excluded workspace is read no further than its header.
    if (from === 0) break
  }
  return { text: Buffer.concat(texts), end: start, whole }
}

export async function* decompress(file: LogFile, from: number): AsyncGenerator<Piece> {
  let start = from
  try {
    while (start < file.size) {
      const run = decodeRun(file, start)
      if (run.end > start) {
        start = run.end
        yield { text: run.text, next: run.whole ? start : undefined }
        continue
      }
      const { end } = frameAt(file, start)
      for await (const text of decodeLarge(file, start, Math.min(end, file.size))) yield { text }
      start = end
      if (end <= file.size) yield { text: Buffer.alloc(0), next: end }
    }
  } catch (error) {
    throw String(codeOf(error)).startsWith('ZSTD_') ? corruptAfter(start, error) : error
  }
}

/** True of a torn frame too, however little of it there is. */
export function isFrameStart(file: LogFile, offset: number): boolean {
  const head = file.bytes(offset, MAGIC.length)
  return head.equals(MAGIC.subarray(0, head.length))
}

/** The first frame that starts at `from` or later. Compressed bytes can look like a frame's start, but not like two in a row. */
export function frameStartFrom(file: LogFile, from: number): number | undefined {
  return file.find(MAGIC, from).find((start) => {
    const { end } = frameAt(file, start)
    return end <= file.size && isFrameStart(file, end)
  })
}
