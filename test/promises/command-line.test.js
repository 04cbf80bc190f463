// A script written against a released command line keeps working. Lists here may grow, and never shrink.
import { expect } from 'vitest'
import { test } from '../support/fixtures.js'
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
