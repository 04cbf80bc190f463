/** A log file, opened read-only and read through a small buffer. Rows that are appended later are not seen. */
import { closeSync, fstatSync, openSync } from 'node:fs'
import { readAt, WITHOUT_BLOCKING } from '../files/read.ts'

export const WINDOW_BYTES = 128 * 1024

export class LogFile {
  readonly size: number
  readonly compressed: boolean
  readonly #fd: number
  #window: Buffer = Buffer.alloc(0)
  #start = 0

  constructor(path: string) {
    this.compressed = path.endsWith('.zstd')
    this.#fd = openSync(path, WITHOUT_BLOCKING)
    this.size = fstatSync(this.#fd).size
  }

  /** The result is shorter than `length` only at the end of the file. Later calls do not overwrite the result. */
  bytes(position: number, length: number): Buffer {
    const end = Math.min(position + length, this.size)
    if (end <= position) return Buffer.alloc(0)
    if (position < this.#start || end > this.#start + this.#window.length) {
      const wanted = Math.max(length, WINDOW_BYTES)
      this.#window = readAt(this.#fd, position, Math.min(wanted, this.size - position))
      this.#start = position
    }
    return this.#window.subarray(position - this.#start, end - this.#start)
  }

  /** Yields each offset at which `mark` occurs, starting at `from`. */
  *find(mark: Buffer, from: number): Generator<number> {
    for (let start = from; start < this.size; start += WINDOW_BYTES) {
      const data = this.bytes(start, WINDOW_BYTES + mark.length - 1)
      for (let at = data.indexOf(mark); at >= 0; at = data.indexOf(mark, at + 1)) yield start + at
    }
  }

  close(): void {
    closeSync(this.#fd)
  }
}

export async function withLogFile<T>(path: string, read: (file: LogFile) => T | Promise<T>): Promise<T> {
  const file = new LogFile(path)
  try {
    return await read(file)
  } finally {
    file.close()
  }
}
