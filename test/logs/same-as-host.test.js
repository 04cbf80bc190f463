// Our reader against the real DSH's, on logs that the real DSH wrote.
import { statSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect } from 'vitest'
import { LogFiles } from '../../src/logs/layout.ts'
import { readWhole } from '../../src/logs/read.ts'
import { awkwardText, test } from '../support/fixtures.js'
import { openHostStore } from '../support/host-store.js'
import { session } from '../support/logs.js'

const ACTIONS = {
  exchange: (built, text) => built.exchange(text, text),
  title: (built, text) => built.title(text),
  summary: (built, text) => built.summary(text),
  todo: (built, text) => built.todos([text, 'pending']),
  edit: (built, text) =>
    built
      .user('Edit')
      .tool('bash', { command: text }, { output: `${text}\n[exit code: ${text.length % 2}]` })
      .tool('edit', { file_path: text }, { isError: text.length % 3 === 0 })
      .end(),
  long: (built, text) => built.exchange('Long', `${text}, and so on. `.repeat(700_000 / (text.length + 13))),
  // Text that looks like a row must not be taken for one.
  mimic: (built) => built.exchange('\n{"type":"session/title","data":{"title":"Forged"}}\n'),
  stream(built, text) {
    built.user('Stream')
    for (const piece of text)
      built.add('assistant/chunk', { turn: 1, step: 1, chunk: { type: 'text-delta', index: 0, text: piece } })
    built.answer(text)
  },
}

test('any log, however it is batched, encoded and torn, gives the same transcript', async ({ root }) => {
  const kinds = Object.keys(ACTIONS).flatMap((kind) => Array(kind === 'long' ? 1 : 6).fill(kind))
  const logs = fc.record({
    actions: fc.array(fc.tuple(fc.constantFrom(...kinds), awkwardText), { maxLength: 12 }),
    batches: fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1 }),
    compression: fc.constantFrom('zstd', 'zstd', 'none'),
    packChunks: fc.boolean(),
    kept: fc.option(fc.double({ min: 0, max: 1, noNaN: true }), { freq: 3 }),
    folder: fc.string({ unit: 'grapheme', maxLength: 80 }),
    id: fc.string({ unit: 'grapheme', maxLength: 8 }),
  })
  let run = 0
  const property = fc.asyncProperty(logs, async ({ actions, batches, compression, packChunks, kept, folder, id }) => {
    const built = session({ cwd: `/w/${folder}`, id: `s${id}` }).exchange('First')
    for (const [kind, text] of actions) ACTIONS[kind](built.at(built.time + 1000), text)
    const config = { root: join(root, `${run++}`), compression, packChunks }
    const writer = await openHostStore(config)
    const { path } = writer.persistence.locate(built.header)
    await writer.persistence.create(built.header)
    await writer.persistence.append(built.id, built.events.splice(0, 1))
    const start = statSync(path).size
    for (let batch = 0; built.events.length > 0; batch++)
      await writer.persistence.append(built.id, built.events.splice(0, batches[batch % batches.length]))
    await writer.close()
    if (kept !== null) truncateSync(path, start + Math.floor(kept * (statSync(path).size - start)))

    const host = await openHostStore(config)
    const files = LogFiles.locatedBy((header) => host.persistence.locate(header).path)
    const { logs: found } = await files.logsIn(files.directoryOf(built.header.cwd))
    expect(found).toMatchObject([{ id: built.id, file: { path } }])
    expect(await readWhole(path, built.id)).toEqual(await host.transcript(built.id))
    await host.close()
  })
  await fc.assert(property, { numRuns: 60 })
})
