import { spawnSync } from 'node:child_process'
import { appendFileSync, closeSync, openSync, readdirSync, readFileSync, symlinkSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { append, ROTATE_BYTES } from '../../src/notes/journal/append.ts'
import { journalFacts } from '../../src/notes/journal/facts.ts'
import { linesOf } from '../../src/notes/journal/lines.ts'
import { matching, tail } from '../../src/notes/journal/query.ts'
import { StreamReader } from '../../src/notes/journal/read.ts'
import { put } from '../support/dsh.js'
import { API_KEY, test } from '../support/fixtures.js'
import * as fc from 'fast-check'

const TS = '2026-03-25T12:00:00.000Z'
const NOTE = { kind: 'note', from: 'a', content: 'x' }
const DECISION = { domain: 'db', owner: 'ann', decision: 'Postgres', rationale: 'We know it' }
const HANDOFF = { from: 'a', to: 'b', status: 'sent', prompt: 'Review' }
const add = async (root, stream, entry) =>
  (await append({ root, readOnly: false }, stream, entry, () => Date.parse(TS))).entry
const file = (root, name) => join(root, '.dsh/journal', name)

async function stored(root, stream) {
  const reader = await StreamReader.open(root, stream)
  return { entries: tail(reader, 100).map(({ entry }) => entry), skipped: reader.skipped }
}

test('an entry is one redacted line, with its time, its id and its unknown fields', async ({ root }) => {
  await add(root, 'decisions', { ...DECISION, ts: 'mine', extra: { note: `a\n${API_KEY}` } })
  expect(readFileSync(file(root, 'decisions.jsonl'), 'utf8')).toBe(
    `${JSON.stringify({ ts: TS, id: 'd-1', ...DECISION, extra: { note: 'a\n[redacted]' } })}\n`,
  )
})

test.for([
  [
    'context',
    { ...NOTE, kind: 'rant' },
    '"kind" must be one of directive, classification, dispatch, result, block, note',
  ],
  ['context', { ...NOTE, from: undefined }, '"from" is missing'],
  ['context', { ...NOTE, content: 5 }, '"content" must be a string or an object'],
  [
    'context',
    { ...NOTE, content: '长'.repeat(22_000) },
    'over the limit of 64 KiB. Put the text in a file, and name the file in "refs"',
  ],
  ['context', { ...NOTE, tweet: 2 ** 60 }, '"tweet" holds a number too large'],
  ['context', [NOTE], 'must be a JSON object'],
  ['decisions', { ...DECISION, id: 'd-9' }, '"id" must be left out'],
  ['decisions', { ...DECISION, supersedes: 'd-9' }, '"supersedes" names d-9'],
  ['decisions', { ...DECISION, decision: undefined, supersedes: 'd-1' }, '"decision" is missing'],
  ['decisions', { owner: 'ann', withdraws: [] }, '"withdraws" must be an id or a list of ids'],
  ['decisions', { owner: 'ann', withdraws: 'd-9' }, '"withdraws" names d-9'],
  ['decisions', { owner: 'ann', withdraws: 'd-1', supersedes: 'd-2' }, '"supersedes" must be left out'],
  ['handoffs', { ...HANDOFF, duration_s: '5' }, '"duration_s" must be'],
  ['handoffs', { id: 'hf-9', status: 'failed' }, '"id" names hf-9'],
])('%s refuses a bad entry by name, and creates nothing (%#)', async ([stream, entry, message], { root }) => {
  await expect(add(root, stream, entry)).rejects.toThrow(message)
  expect(readdirSync(root)).toEqual([])
})

test('an update keeps its id and takes no new one, also among lines that others wrote', async ({ root }) => {
  await add(root, 'handoffs', HANDOFF)
  appendFileSync(
    file(root, 'handoffs.jsonl'),
    `${JSON.stringify({ id: 'hf-7', status: 'sent', prompt_en: 'Theirs', result_ko: '완료' })}\n`,
  )
  expect(await add(root, 'handoffs', { id: 'HF-1', status: 'completed' })).toEqual({
    ts: TS,
    id: 'hf-1',
    ...HANDOFF,
    status: 'completed',
  })
  expect((await add(root, 'handoffs', HANDOFF)).id).toBe('hf-8')
  expect((await stored(root, 'handoffs')).entries[1]).toMatchObject({ prompt: 'Theirs', result: '완료' })
  expect((await journalFacts([root])).delegations).toBe(2)
})

test('a torn or unreadable line is skipped and counted, and spoils no other', async ({ root }) => {
  put(
    file(root, 'context.jsonl'),
    `\ufeff{"content":"a"}\r\n\r\n[1]\n${'x'.repeat(3e6)}\n{"content":"b"}\n{"content":"to`,
  )
  await add(root, 'context', NOTE)
  const { entries, skipped } = await stored(root, 'context')
  expect([entries.map(({ content }) => content), skipped]).toEqual([['a', 'b', 'x'], 3])
})

test.for([
  ['context', NOTE],
  ['decisions', DECISION],
  ['handoffs', HANDOFF],
])('a write to %s that runs out of room leaves the file as it was', async ([stream, entry], { root }) => {
  await add(root, stream, entry)
  const before = readFileSync(file(root, `${stream}.jsonl`), 'utf8')
  const writer = `import { append } from ${JSON.stringify(new URL('../../src/notes/journal/append.ts', import.meta.url).href)}
    await append({ root: '.' }, '${stream}', ${JSON.stringify({ ...entry, more: 'word '.repeat(4000) })}, Date.now)`
  // A limit on file size stops a write midway, as a full disk does.
  const limited = ['-c', 'ulimit -f 16 && exec "$@"', 'sh', process.execPath, '--input-type=module', '-e', writer]
  expect(spawnSync('sh', limited, { cwd: root, encoding: 'utf8' }).stderr).toContain('EFBIG')
  expect(readFileSync(file(root, `${stream}.jsonl`), 'utf8')).toBe(before)
})

test('a line that cannot be decoded keeps its id', async ({ root }) => {
  put(file(root, 'decisions.jsonl'), Buffer.from('{"id":"d-7","decision":"caf\xe9"}\n', 'latin1'))
  await add(root, 'decisions', DECISION)
  expect((await stored(root, 'decisions')).entries).toMatchObject([{ id: 'd-8' }])
})

test('a line with a typo keeps its id, and one in GBK is read', async ({ root }) => {
  const gbk = Buffer.concat([
    Buffer.from('{"id":"d-1","decision":"'),
    Buffer.from('bdbbbdd3', 'hex'),
    Buffer.from('"}\r'),
  ])
  put(file(root, 'decisions.jsonl'), Buffer.concat([gbk, Buffer.from('{"id":"d-2",}\n')]))
  await add(root, 'decisions', DECISION)
  expect((await stored(root, 'decisions')).entries).toMatchObject([{ decision: '交接' }, { id: 'd-3' }])
})

test('a full file rotates, and ids and queries carry across', async ({ root }) => {
  for (let rotation = 0; rotation < 2; rotation++) {
    await add(root, 'decisions', DECISION)
    const fd = openSync(file(root, 'decisions.jsonl'), 'r+')
    writeSync(fd, '\n', ROTATE_BYTES)
    closeSync(fd)
  }
  await add(root, 'decisions', { ...DECISION, supersedes: 'd-1' })
  expect(readdirSync(file(root, '')).filter((name) => name[0] !== '.')).toEqual([
    'decisions.jsonl',
    'decisions.jsonl.2026-03-25-1',
    'decisions.jsonl.2026-03-25-2',
  ])
  expect((await stored(root, 'decisions')).entries.map(({ id }) => id)).toEqual(['d-1', 'd-2', 'd-3'])
})

test.for([
  'db: ann\nui: [bo, cy]\n',
  '\ufeffDB: Ann # lead\r\nui:\r\n  - bo\r\n  - cy\r\n',
  'db：ann\nui:\u00a0bo, cy',
])('owners.yml %j', async (owners, { root }) => {
  put(file(root, 'owners.yml'), owners)
  await add(root, 'decisions', DECISION)
  await add(root, 'decisions', { ...DECISION, domain: 'ui', owner: 'cy' })
  await add(root, 'decisions', { ...DECISION, domain: 'unlisted', owner: 'dee' })
  await expect(add(root, 'decisions', { ...DECISION, owner: 'bo' })).rejects.toThrow(
    /"owner" is bo, but owners.yml gives the domain db to ann/i,
  )
  await expect(add(root, 'decisions', { ...DECISION, domain: 'ui', owner: 'bo', supersedes: 'd-1' })).rejects.toThrow(
    '"owner" is bo',
  )
  expect(readFileSync(file(root, 'decisions.jsonl'), 'utf8').trim().split('\n')).toHaveLength(3)
})

test('a broken owners.yml, a UTF-16 stream and a link that leads out are each refused by name', async ({ root }) => {
  const workspace = join(root, 'w')
  put(file(workspace, 'owners.yml'), 'db: [ann')
  put(file(workspace, 'context.jsonl'), Buffer.from('\ufeff{}\n', 'utf16le'))
  symlinkSync(put(join(root, 'outside'), ''), file(workspace, 'handoffs.jsonl'))
  await expect(add(workspace, 'decisions', DECISION)).rejects.toThrow('owners.yml cannot be read')
  await expect(add(workspace, 'context', NOTE)).rejects.toThrow('context.jsonl is UTF-16')
  await expect(add(workspace, 'handoffs', HANDOFF)).rejects.toThrow('leaves the workspace')
})

test('lines read the same from either end, wherever the chunks fall', ({ root }) => {
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.nat(3), fc.nat(50_000)), { minLength: 1 }), (lengths) => {
      const lines = lengths.map((length) => '中'.repeat(length))
      const path = put(join(root, 'lines'), lines.join('\n'))
      expect([...linesOf(path, 'oldest')]).toEqual(lines)
      expect([...linesOf(path, 'newest')].reverse()).toEqual(lines)
    }),
    { numRuns: 40 },
  )
})

test('a pattern matches as text or as an expression, and one that backtracks is stopped', () => {
  const rows = ['call f(x)', 'c++', `${'a'.repeat(60)}!`].map((content) => ({ entry: { content } }))
  expect(['F(X)', 'c++', '^call|\\+$', 'content'].map((pattern) => matching(pattern)(rows).length)).toEqual([
    1, 1, 2, 0,
  ])
  expect(() => matching('(a+)+$')(rows)).toThrow('takes too long')
})
