// A script written against a released command line keeps working. Lists here may grow, and never shrink.
import { join } from 'node:path'
import { expect } from 'vitest'
import { put } from '../support/dsh.js'
import { test } from '../support/fixtures.js'
import { session } from '../support/logs.js'
import { copyFormat1 } from './format-1.js'

const NOTE = '{"kind":"note","from":"a","content":"Piped entry"}'

test.for([
  ['--version', /^\d+\.\d+\.\d+/],
  ['search deploy --since 2020-01-01 --until 2999-01-01 --limit 1 --all', /stash:3/],
  ['show stash:3 --page 1 --all', /make deploy/],
  ['show stash:1 logout', /Add logout/],
  ['stash', /piped/],
  ['stash 3 --full', /make deploy/],
  ...['list', 'ls'].map((word) => [`stash ${word}`, /piped/]),
  ...['load', 'l'].map((word) => [`stash ${word} piped --full`, /make deploy/]),
  ...['save', 's'].map((word) => [`stash ${word} two words --full`, /5-two-words\.md/]),
  ...['rm', 'd', 'delete', 'remove'].map((word) => [`stash ${word} piped`, /piped/]),
  ['search deploy --page 1', /stash:3/],
  ['pointer go on', /^No pointer/],
  ['handoff A new note', /\.dsh\/handoff\.md/],
  ['handoff -', /\.dsh\/handoff\.md/],
  ['decide --domain db --owner ann --supersedes d-2 Shard -- size', /d-3 \[db, ann\]/],
  ['decisions', /d-2/],
  ['forget', /sessions: 0/],
  ['journal add context', /context\.jsonl/],
  ['journal add context - --json', /Piped entry/],
  ['journal tail decisions -n 1', /^.*d-2.*\n$/],
  ['journal tail decisions --lines 1', /^.*d-2.*\n$/],
  ['journal grep my.ql', /d-1/],
  ['journal grep -F login.ts', /zeppelin/],
  ['journal grep --fixed-strings my.ql --json', /^\[\]\n$/],
  ['journal since 2020-01-01 12:00', /d-1[^]*hf-2/],
])('%s', async ([line, output], { dsh }) => {
  copyFormat1(dsh.cwd)
  const result = await dsh.cli([...line.split(' '), '--cwd', dsh.cwd], { cwd: dsh.folder, input: NOTE })
  expect(result).toMatchObject({ code: 0, stdout: expect.stringMatching(output) })
})

test('stash restore', async ({ dsh }) => {
  copyFormat1(dsh.cwd)
  await dsh.cli(['stash', 'rm', 'piped'])
  expect((await dsh.cli(['stash', 'restore', 'piped'])).code).toBe(0)
  expect((await dsh.cli(['stash', 'load', 'piped'])).stdout).toContain('make deploy')
})

test('the fields of JSON output about a session', async ({ dsh }) => {
  put(join(dsh.home, 'session-continuity/logs.json'), '{"root":"sessions"}')
  const built = session()
    .user('Fix the parser')
    .tool('edit', { file_path: join(dsh.cwd, 'src/parser.ts') })
  const { id } = dsh.store(built.todos(['Test it', 'pending']).answer('Fixed.'))
  const json = async (...args) => JSON.parse((await dsh.cli([...args, '--json'])).stdout)
  const pointer = await json('pointer')
  expect(pointer).toMatchObject({ bytes: Buffer.byteLength(pointer.text), session: id, why: expect.any(Array) })
  expect(await json('search', 'src/parser.ts')).toMatchObject({
    results: [{ kind: 'session', file: 'changed' }],
    more: 0,
  })
  expect(await json('search', '--since', '2020-01-01')).toMatchObject({ results: [{ todos: ['Test it'] }] })
})

test('the fields of JSON output', async ({ dsh }) => {
  copyFormat1(dsh.cwd)
  const json = async (...args) => JSON.parse((await dsh.cli([...args, '--json'])).stdout)
  const time = '2026-12-25T15:50:57.194Z'
  expect(await json('search', 'MySQL', '2020-01-01')).toMatchObject({
    query: 'MySQL 2020-01-01',
    tokens: expect.arrayContaining([expect.any(String)]),
    since: '2020-01-01T00:00:00.000Z',
    until: '2020-01-02T00:00:00.000Z',
    results: [
      {
        id: 'd-1',
        kind: 'decision',
        title: 'Use MySQL',
        time,
        score: expect.any(Number),
        snippet: expect.stringContaining('Use MySQL'),
        supersededBy: 'd-2',
        outside: true,
      },
    ],
  })
  expect(await json('search', 'zebra')).toMatchObject({ since: null, until: null, results: [] })
  const row = { stream: 'decisions', ts: time, id: 'd-1', domain: 'general', owner: 'user', rationale: 'it is there' }
  expect(await json('journal', 'grep', 'MySQL')).toMatchObject([row])
  expect((await json('journal', 'since', '2020-01-01'))[0]).toMatchObject(row)
  expect(await json('journal', 'add', 'context', NOTE)).toMatchObject({ ...JSON.parse(NOTE), ts: expect.any(String) })
})
