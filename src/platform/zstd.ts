/** All use of zlib, since each encoder and decoder must be made under the stop guard. */
// oxlint-disable-next-line no-restricted-imports
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import type { ZstdDecompress } from 'minizlib'
import { library } from './libraries.ts'
import { unstoppably } from './stop-guard.ts'

export const compressed = (text: string): Buffer => unstoppably(() => zstdCompressSync(text))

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
