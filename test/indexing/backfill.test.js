import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { unpacked } from '../../src/store/sql.ts'
import { storedDigest } from '../../src/store/sessions.ts'
import { storedBytes, API_KEY, awkwardText } from '../support/fixtures.js'
import { indexed } from '../support/indexed.js'
import { noise, padded, session } from '../support/logs.js'

const FRAMES = { perFrame: 3 }
/** More text than the reader takes at once, so that a stretch can end after it. */
const GAP_BYTES = 60_000

async function inStretches() {
  const index = await indexed([], undefined, { stretchBytes: 1 })
  onTestFinished(index.close)
  return index
}

/** A new process that is stopped after its first turn. Returns whether it had finished. */
async function oneTurn({ newIndexer, here }) {
  const indexer = newIndexer()
  let reports = 0
  const stop = ({ missing }) => missing > 0 && reports++ > 0 && Promise.reject(new Error('stopped'))
  return indexer.catchUp([here], [], stop).then(
    () => true,
    ({ message }) => (expect(message).toBe('stopped'), false),
  )
}

const digestIn = ({ store }, { id }) => ({ ...store.read((sql) => storedDigest(sql, id)), cwd: '', hash: '' })

/** A stretch starts parts of its own, and lists again a file or todo that an earlier one did. */
function passagesIn(index) {
  const passages = index.parts().flatMap(({ seq, passages }) => unpacked(passages).map((each) => ({ ...each, seq })))
  const { labels, body } = Object.groupBy(passages, ({ seq }) => (seq < 0 ? 'labels' : 'body'))
  return [new Set(labels.map(({ text }) => text)), body.map((passage) => ({ ...passage, seq: 0 }))]
}
const ownBytes = ({ cwd }) => storedBytes(cwd, 'own')

test('a log indexed by one process after another ends up as one indexed at once', async () => {
  const actions = {
    user: (built, text) => built.user(text),
    answer: (built, text) => built.answer(text.repeat(9)),
    filler: (built) => built.user('ok'),
    title: (built, text) => built.title(text),
    summary: (built, text) => built.summary(text),
    todo: (built, text) => built.todos([text, 'pending']),
    edit: (built, text) => built.tool('edit', { file_path: `src/${text.length}` }, { output: noise(GAP_BYTES) }),
    job: (built, text) => built.tool('bash', { command: `make ${text}` }, { output: 'started background job bash-1' }),
    jobEnd: (built) =>
      built.tool('job_output', { job_id: 'bash-1' }, { output: 'error: no\n[status: completed, exit code: 2]' }),
    gap: (built) => built.tool('read', {}, { output: noise(GAP_BYTES) }),
  }
  const action = fc.tuple(fc.constantFrom(...Object.keys(actions), 'gap', 'answer'), awkwardText)
  let interruptions = 0
  const property = fc.asyncProperty(fc.array(action, { maxLength: 30, size: 'max' }), async (steps) => {
    const built = session().user('First')
    for (const [kind, text] of steps) actions[kind](built.at(built.time + 1000), text)
    const [whole, stretched] = [await indexed([built]), await indexed([], undefined, { stretchBytes: 1 })]
    stretched.write(built, FRAMES)
    while (!(await oneTurn(stretched))) interruptions++
    expect(passagesIn(stretched)).toEqual(passagesIn(whole))
    expect(digestIn(stretched, built)).toEqual(digestIn(whole, built))
    for (const index of [whole, stretched]) index.close()
  })
  await fc.assert(property, { numRuns: 30 })
  expect(interruptions).toBeGreaterThan(30)
})

test('a log that changes between two stretches is read from its start', async () => {
  const index = await inStretches()
  const built = padded(session().exchange('About zeppelins'), 10, GAP_BYTES)
  index.write(built, FRAMES)
  await oneTurn(index)
  const other = padded(session({ id: built.id, at: built.header.createdAt }), 12, GAP_BYTES + 99).exchange(
    'About ballast',
  )
  await index.add(other, FRAMES)
  expect([(await index.search('ballast')).hits.length, (await index.search('zeppelin')).hits.length]).toEqual([1, 0])
})

test.for([
  ['damaged in its middle', (data) => data.fill(7, 6.2 * GAP_BYTES, 6.3 * GAP_BYTES), 1],
  [
    'torn just after a checkpoint',
    (data) => data.subarray(0, data.lastIndexOf(data.subarray(0, 4), 6.5 * GAP_BYTES) + 9),
    0,
  ],
])('a large log that is %s is not started again for ever', async ([, damage, unreadable]) => {
  const index = await inStretches()
  const path = index.write(padded(session(), 10, GAP_BYTES), { perFrame: 9 })
  writeFileSync(path, damage(readFileSync(path)))
  expect(await index.newIndexer().sweep()).toEqual({ missing: 0, unreadable })
})

test('a checkpoint holds no secret, and a later title cannot leak the start of one', async () => {
  const index = await inStretches()
  const prompt = `Deploy with key ${API_KEY} please`
  const built = session().exchange(prompt, prompt).title(prompt.slice(0, 26)).summary(prompt).todos([prompt, 'pending'])
  built
    .user('Write it')
    .tool('bash', { command: prompt }, { output: `error: ${prompt}\n[exit code: 1]` })
    .tool('bash', { command: prompt }, { output: 'started background job bash-1' })
    .tool('write', { file_path: API_KEY }, { output: noise(GAP_BYTES) })
  index.write(padded(built, 3, GAP_BYTES).title(`${prompt.slice(0, 26)} (1)`), FRAMES)
  let stored = ''
  while (!(await oneTurn(index))) stored += ownBytes(index)
  expect(stored).toContain('"offset":')
  expect(stored + ownBytes(index)).not.toContain(API_KEY.slice(3, 10))
})

test('a session that is deleted when half indexed is erased', async () => {
  const index = await inStretches()
  const path = index.write(padded(session().exchange('About zeppelins'), 4, GAP_BYTES), FRAMES)
  expect([await oneTurn(index), ownBytes(index).includes('zeppelin')]).toEqual([false, true])
  rmSync(dirname(path), { recursive: true })
  await oneTurn(index)
  expect(ownBytes(index)).not.toContain('zeppelin')
})

test('a store that is deleted half way through a log is filled from the start', async () => {
  const index = await inStretches()
  const built = session()
  for (let turn = 0; turn < 4; turn++)
    padded(built.exchange(`About zeppelin${'s'.repeat(turn)}`, 'word '.repeat(3000)), 1, GAP_BYTES)
  index.write(built, FRAMES)
  await oneTurn(index)
  await oneTurn(index)
  rmSync(join(index.cwd, 'own'), { recursive: true })
  await index.newIndexer().sweep()
  const whole = await indexed([built])
  onTestFinished(whole.close)
  expect(passagesIn(index)).toEqual(passagesIn(whole))
})
