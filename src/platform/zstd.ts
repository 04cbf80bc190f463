/** All use of zlib, since each encoder and decoder must be made under the stop guard. */
import { isMainThread } from 'node:worker_threads'
// oxlint-disable-next-line no-restricted-imports
import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import type { ZstdCompress, ZstdDecompress } from 'minizlib'
import { library } from './libraries.ts'
import { unstoppably } from './stop-guard.ts'

let encoder: ZstdCompress | undefined

/** Making an encoder takes as long as compressing a row. Only the worker has enough rows to repay loading one that lasts. */
export function compressed(text: string): Buffer {
  if (isMainThread) return zstdCompressSync(text)
  const { ZstdCompress: Encoder } = library('minizlib')
  encoder ??= unstoppably(() => new Encoder({ flush: constants.ZSTD_e_end }))
  encoder.write(text)
  return encoder.read()!
}

export const decompressed = (frame: Uint8Array): string => unstoppably(() => zstdDecompressSync(frame)).toString()

let spare: ZstdDecompress | undefined

/**
 * A synchronous decoder that lasts from frame to frame. Making one takes as long as decoding ten usual frames.
 * A write must not pass the end of a frame, and throws if the data is damaged.
 */
export function takeDecoder(): ZstdDecompress {
  const { ZstdDecompress: Decoder } = library('minizlib')
  const decoder = spare ?? unstoppably(() => new Decoder({}))
  spare = undefined
  return decoder
}

/** Only one that stopped between frames can serve another file. */
export function releaseDecoder(decoder: ZstdDecompress, isBetweenFrames: boolean): void {
  if (isBetweenFrames && !spare) spare = decoder
  else decoder.close()
}
