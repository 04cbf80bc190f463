/** This is the only file that uses zlib, because every encoder and decoder must be made inside `unstoppably`. */
// oxlint-disable-next-line no-restricted-imports
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import type { ZstdDecompress } from 'minizlib'
import { library } from './libraries.ts'
import { unstoppably } from './stop-guard.ts'

export const compressed = (text: string): Buffer => unstoppably(() => zstdCompressSync(text))

export const decompressed = (frame: Uint8Array): string => unstoppably(() => zstdDecompressSync(frame)).toString()

/**
 * Makes a synchronous decoder that can be reused for many Zstandard frames. Making a decoder takes as long as decoding
 * ten typical frames. The data given to one `write()` must not go past the end of a frame. `write()` throws if the data
 * is damaged.
 */
export function newDecoder(): ZstdDecompress {
  const { ZstdDecompress: Decoder } = library('minizlib')
  return unstoppably(() => new Decoder({}))
}
