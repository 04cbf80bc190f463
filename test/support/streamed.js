// Logs as DSH 0.1.0-rc.8 writes them while a model streams: mostly small frames of packed chunks.
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { frame, logFolder } from './logs.js'

/** What a model sends in the 200 ms that DSH gathers for one frame. */
const TOKENS_PER_FRAME = 20

function* framesOf({ header, events }) {
  yield frame([{ type: 'session', ...header }])
  let seq = 0
  let rows = []
  for (const event of events) {
    const { type, time, data } = event
    const blocks = type === 'assistant/message' ? data.message.content : []
    for (const [index, block] of blocks.entries()) {
      const position = { turn: data.turn, step: data.step }
      const chunk = (fields) =>
        rows.push({ type: 'assistant/chunk', seq: seq++, time, data: { ...position, chunk: { index, ...fields } } })
      chunk({ type: 'block-start', blockType: block.type })
      const tokens = block.text?.match(/ ?[^ ]{1,4}/gs) ?? []
      // DSH packs only runs of three or more.
      while (tokens.length >= 3) {
        const texts = tokens.splice(0, TOKENS_PER_FRAME)
        const dt = texts.slice(1).map((text) => text.charCodeAt(1) % 37 || 0)
        yield frame([
          ...rows,
          { type: `${block.type}-chunks`, seq0: seq, time0: time, data: { ...position, index, dt, texts } },
        ])
        seq += texts.length
        rows = []
      }
      chunk({ type: 'block-end', block })
    }
    rows.push({ ...event, seq: seq++ })
    if (type === 'tool/call' || type === 'step/end') yield frame(rows.splice(0))
  }
  if (rows.length > 0) yield frame(rows)
}

/** Each frame is copied, to let go of the larger buffer that it was made in. */
export const streamedBytes = (built) => Buffer.concat(Array.from(framesOf(built), (each) => Buffer.from(each)))

export function writeStreamedLog(root, built) {
  const path = join(logFolder(root, built.header), 'session.jsonl.zstd')
  mkdirSync(logFolder(root, built.header), { recursive: true })
  writeFileSync(path, streamedBytes(built))
  utimesSync(path, built.time / 1000, built.time / 1000)
  return path
}
