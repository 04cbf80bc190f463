/** All use of zlib, since each encoder and decoder must be made under the stop guard. */
// oxlint-disable-next-line no-restricted-imports
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import type { ZstdDecompress } from 'minizlib'
import { library } from './libraries.ts'
import { unstoppably } from './stop-guard.ts'

export const compressed = (text: string): Buffer => unstoppably(() => zstdCompressSync(text))

export const decompressed = (frame: Uint8Array): string => unstoppably(() => zstdDecompressSync(frame)).toString()

/**
 * A synchronous decoder that lasts from frame to frame. Making one takes as long as decoding ten usual frames.
 * A write must not pass the end of a frame, and throws if the data is damaged.
 */
export function newDecoder(): ZstdDecompress {
  const { ZstdDecompress: Decoder } = library('minizlib')
  return unstoppably(() => new Decoder({}))
}
