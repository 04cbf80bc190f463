/**
 * A log has one JSON object on each line, with `type` as its first key. A last line with no line end was not written
 * completely, so it is left out.
 */
import { MIB } from '../files/read.ts'
import { decompress, frameStartFrom } from './frames.ts'
import { type LogFile, WINDOW_BYTES } from './log-file.ts'

/** Of a row that is longer than this, we keep only the start. So no row can use up the memory. */
const MAX_ROW_BYTES = 32 * MIB
const NEWLINE = Buffer.from('\n')
const TYPE_FIRST = /^\{"type":"([^"\\]*)"/

function* plainChunks(file: LogFile, from: number): Generator<Buffer> {
  for (let at = from; at < file.size;) {
    const data = file.bytes(at, WINDOW_BYTES)
    // The file was cut shorter while it was being read.
    if (data.length === 0) return
    at += data.length
    yield data
  }
}

/** The first offset, at `from` or later, where a frame starts (compressed log) or a row starts (plain log). */
export const rowStartFrom = (file: LogFile, from: number): number | undefined =>
  file.compressed
    ? frameStartFrom(file, from)
    : file
        .find(NEWLINE, from)
        .map((at) => at + 1)
        .next().value

/** Reads a row's type without parsing the row. Returns undefined if another tool has reformatted the JSON. */
export const typeOfRow = (row: Buffer): string | undefined => TYPE_FIRST.exec(row.toString('latin1', 0, 48))?.[1]

export interface RowBatch {
  rows: Buffer[]
  /** How much text has been read so far, in bytes. */
  textBytes: number
}

export function* rowsOf(file: LogFile, from: number): Generator<RowBatch> {
  // The start of a row that continues in the next chunk.
  let partialRow: Buffer[] = []
  let partialBytes = 0
  let textBytes = 0
  for (const text of file.compressed ? decompress(file, from) : plainChunks(file, from)) {
    const rows: Buffer[] = []
    let start = 0
    for (let end; (end = text.indexOf(NEWLINE[0]!, start)) >= 0; start = end + 1) {
      const rest = text.subarray(start, end)
      if (partialBytes === 0) rows.push(rest)
      else rows.push(partialBytes <= MAX_ROW_BYTES ? Buffer.concat([...partialRow, rest]) : partialRow[0]!)
      partialRow = []
      partialBytes = 0
    }
    partialBytes += text.length - start
    if (partialBytes > MAX_ROW_BYTES) partialRow.length = 1
    else if (start < text.length) partialRow.push(text.subarray(start))
    yield { rows, textBytes: (textBytes += text.length) }
  }
}
