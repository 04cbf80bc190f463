import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { expect } from 'vitest'
import { transcriptOf } from '../../src/logs/fold.ts'
import { readEnds, readIfSmall, readWhole } from '../../src/logs/read.ts'
import { DEFAULTS } from '../../src/config.ts'
import { POINTER_TEXT } from '../../src/messages/pointer.ts'
import { quoteWork } from '../../src/work/quotation.ts'
import { isMessage } from '../../src/work/transcript.ts'
import { digestOf } from '../../src/work/digest.ts'
import { readable, test } from '../support/fixtures.js'
import { frame, noise, padded, session, writeLog } from '../support/logs.js'

const MB = 1e6
const begin = () => session({ cwd: '/w' }).exchange('The first request', 'The first answer').title('The title')
const endsOf = async (root, built, layout) =>
  readable(digestOf(await readEnds(writeLog(root, built, { perFrame: 4, ...layout }), built.id)))
const wholeOf = ({ header, events }) => readable(digestOf(transcriptOf(header, events)))

function toolSteps(built, megabytes) {
  for (let step = 0; step < 10 * megabytes; step++)
    built.at(built.time + 1000).tool('read', {}, { output: noise(MB / 10) })
  return built
}

test.for([
  ['compressed', 30, {}],
  ['uncompressed', 140, { compressed: false }],
])('of a large %s log, the two ends give what the pointer quotes', async ([, turns, layout], { root }) => {
  const built = padded(begin(), turns, MB / 10).todos(['Test it', 'pending'])
  built.exchange('The last request', 'The last answer').user('ok')
  const ends = await endsOf(root, built, layout)
  const quotation = (work) =>
    quoteWork(work, { ...DEFAULTS, words: POINTER_TEXT.en, prompt: '', form: 'full', state: '' })(Infinity)
  expect(quotation(ends)).toEqual(quotation(wholeOf(built)))
  expect(ends).toMatchObject({ title: 'The title', todos: ['Test it'], partial: true })
  expect(ends.turns.length).toBeLessThan(turns)
})

test('the middle of a large log is not read', async ({ root }) => {
  const built = padded(begin(), 40, MB / 10)
  const path = writeLog(root, built, { perFrame: 4 })
  writeFileSync(path, readFileSync(path).fill(7, MB, 2 * MB))
  expect(readable(digestOf(await readEnds(path, built.id)))).toMatchObject({
    title: 'The title',
    request: 'Request 39',
  })
  await expect(readWhole(path, built.id)).rejects.toThrow('corrupt log')
})

test("todos and a summary from a large log's start are not passed off as its state", async ({ root }) => {
  const built = padded(begin().todos(['Long done', 'pending']).summary('Long ago'), 10, MB / 10).todos()
  const ends = await endsOf(root, padded(built, 20, MB / 10))
  expect([ends.todos, ends.summary.age]).toEqual([[], 'outdated'])
})

test('a last request far from the end is found, or left out, and never replaced by an earlier one', async ({
  root,
}) => {
  const after = (before, behind) =>
    toolSteps(padded(begin(), 10 * before, MB / 10).user('The last request'), behind).answer('The last answer')
  expect(await endsOf(root, after(7, 2))).toMatchObject({ request: 'The last request', partial: true })
  const far = after(3, 6)
  const ends = await endsOf(root, far)
  expect(ends).toMatchObject({ title: 'The title', request: '', answer: 'The last answer' })
  expect(ends.promptAt).toBeGreaterThanOrEqual(wholeOf(far).promptAt)
  const oneTurn = toolSteps(session({ cwd: '/w' }).user('The only request'), 3).answer('The last answer')
  expect(await endsOf(root, oneTurn)).toMatchObject({
    request: 'The only request',
    answer: 'The last answer',
    partial: true,
  })
})

test('a large log in one frame, as a fork or a migration writes it, is read whole', async ({ root }) => {
  const built = padded(begin(), 30, MB / 10)
  expect(await endsOf(root, built, { perFrame: Infinity })).toEqual(wholeOf(built))
})

test('a large log that an outsider started is not served', async ({ root }) => {
  const built = session({ cwd: '/w' }).user('Deploy', { kind: 'webhook' }).answer('Done.')
  expect(await endsOf(root, padded(built, 30, MB / 10))).toBeUndefined()
})

test("only a log that is small when decompressed too is read on DSH's own thread", async ({ root }) => {
  const read = (built) => readIfSmall(writeLog(root, built), built.id)
  expect((await read(begin())).entries.filter(isMessage)).toHaveLength(2)
  expect(await read(begin().exchange('More', 'again '.repeat(MB)))).toBeUndefined()
  expect(await read(padded(begin(), 3, MB / 10))).toBeUndefined()
})

test('a row over 32 MiB, or one that is not JSON, costs only itself', async ({ root }) => {
  const built = begin().exchange('x'.repeat(34 * MB), 'After it')
  const path = writeLog(root, built, { compressed: false })
  appendFileSync(path, '{"type":"session/title","data":{oops\n\n{"type":"session/title","data":{"title":"Last"}}\n')
  const transcript = await readWhole(path, built.id)
  expect([transcript.title, ...transcript.entries.filter(isMessage).map(({ text }) => text)]).toEqual([
    'Last',
    'The first request',
    'The first answer',
    '[unreadable]',
    'After it',
  ])
})

test.for([
  ['is empty', () => ''],
  ['is not a log', () => 'not a log'],
  ["has another session's header", () => frame([{ type: 'session', id: 'other' }])],
  ['has a wrong checksum', (data) => data.fill(data.at(-1) ^ 1, data.length - 1)],
  ['has bytes after its last frame', (data) => Buffer.concat([data, Buffer.alloc(99)])],
])('a file that %s is corrupt', async ([, damage], { root }) => {
  const built = begin()
  const path = writeLog(root, built)
  writeFileSync(path, damage(readFileSync(path)))
  await expect(readEnds(path, built.id)).rejects.toThrow(/^corrupt log: /)
})

test.for([
  ['too long', 'x'.repeat(34 * MB), (text) => text],
  ['damaged', 'Drop the table', (text) => text.replace('Drop the table"', 'Drop')],
])("the answer to a prompt that is %s does not pass for the earlier one's", async ([, prompt, damage], { root }) => {
  const built = begin().exchange(prompt, 'Dropped.')
  const path = writeLog(root, built, { compressed: false })
  writeFileSync(path, damage(readFileSync(path, 'utf8')))
  const transcript = await readWhole(path, built.id)
  expect(readable(digestOf(transcript))).toMatchObject({ request: '[unreadable]', answer: 'Dropped.' })
})

test.for([
  ['torn', (data) => data.subarray(0, -9)],
  ['damaged', (data) => data.fill(7, data.length - 40, data.length - 20)],
  ['left in the middle of a frame', (data) => data],
])('a log that is %s leaves nothing in the next one that is read', async ([, damage], { root }) => {
  const [first, next] = [begin().exchange('More', 'again '.repeat(MB)), begin()]
  const path = writeLog(root, first, { perFrame: Infinity })
  writeFileSync(path, damage(readFileSync(path)))
  await Promise.allSettled([readIfSmall(path, first.id)])
  expect(await endsOf(root, next)).toEqual(wholeOf(next))
  await Promise.allSettled([readWhole(path, first.id)])
  expect(await endsOf(root, next)).toEqual(wholeOf(next))
})

test('a frame that runs past the end is torn only if it is the last', async ({ root }) => {
  const built = begin()
  const path = writeLog(root, built)
  const whole = readFileSync(path)
  const rows = (text) => frame(session().exchange(text).events)
  const overlong = rows('The second request')
  // Adds 4,096 to its block's length.
  overlong[7] |= 0x80
  writeFileSync(path, Buffer.concat([whole, overlong, rows('The third request')]))
  await expect(readIfSmall(path, built.id)).rejects.toThrow('corrupt log')
  writeFileSync(path, Buffer.concat([whole, overlong.subarray(0, 6), Buffer.alloc(100_000)]))
  expect(readable(digestOf(await readIfSmall(path, built.id))).request).toBe('The first request')
})

test('an answer that is too long to read is marked, and does not vanish', async ({ root }) => {
  const built = begin().exchange('Print it all', 'x'.repeat(34 * MB))
  const transcript = await readWhole(writeLog(root, built, { compressed: false }), built.id)
  expect(readable(digestOf(transcript))).toMatchObject({ request: 'Print it all', answer: '[unreadable]' })
})
