/** A log's text is one JSON object on each line, with `type` as its first key. A last line with no end is torn, and is left out. */
import { MIB } from '../files/read.ts'
import { decompress, frameStartFrom } from './frames.ts'
import { type LogFile, type Piece, WINDOW_BYTES } from './log-file.ts'

/** Of a longer row only the start is kept, so that none can exhaust memory. */
const MAX_ROW_BYTES = 32 * MIB
const NEWLINE = Buffer.from('\n')
const TYPE_FIRST = /^\{"type":"([^"\\]*)"/

function* plainPieces(file: LogFile, from: number): Generator<Piece> {
  for (let at = from; at < file.size;) {
    const data = file.bytes(at, WINDOW_BYTES)
    // The file was cut shorter while it was being read.
    if (data.length === 0) return
    const whole = data.lastIndexOf(NEWLINE) + 1
    at += whole || data.length
    yield whole ? { text: data.subarray(0, whole), next: at } : { text: data }
  }
}

/** The first offset from `from` on at which reading can start. */
export const rowStartFrom = (file: LogFile, from: number): number | undefined =>
  file.compressed
    ? frameStartFrom(file, from)
    : file
        .find(NEWLINE, from)
        .map((at) => at + 1)
        .next().value

/** The row's type, with no parsing. Undefined if some other tool has reordered or spaced its keys. */
export const typeOfRow = (row: Buffer): string | undefined => TYPE_FIRST.exec(row.toString('latin1', 0, 48))?.[1]

export interface RowBatch {
  rows: Buffer[]
  /** How much text has been read so far, in bytes. */
  textBytes: number
  /** Set if reading can start again at this offset, just after these rows. */
  next: number | undefined
}

export function* rowsOf(file: LogFile, from: number): Generator<RowBatch> {
  // The start of a row that goes on in the next piece.
  let held: Buffer[] = []
  let heldBytes = 0
  let textBytes = 0
  for (const { text, next } of file.compressed ? decompress(file, from) : plainPieces(file, from)) {
    const rows: Buffer[] = []
    let start = 0
    for (let end; (end = text.indexOf(NEWLINE[0]!, start)) >= 0; start = end + 1) {
      const rest = text.subarray(start, end)
      if (heldBytes === 0) rows.push(rest)
      else rows.push(heldBytes <= MAX_ROW_BYTES ? Buffer.concat([...held, rest]) : held[0]!)
      held = []
      heldBytes = 0
    }
    heldBytes += text.length - start
    if (heldBytes > MAX_ROW_BYTES) held.length = 1
    else if (start < text.length) held.push(text.subarray(start))
    yield { rows, textBytes: (textBytes += text.length), next: heldBytes === 0 ? next : undefined }
  }
}
