import { expect } from 'vitest'
import { transcriptOf } from '../../src/logs/fold.ts'
import { briefOf } from '../../src/notes/brief.ts'
import { put } from '../support/dsh.js'
import { test } from '../support/fixtures.js'
import { session } from '../support/logs.js'

test.for([
  [0, /## Decisions\n\n- .*d-1 [^]*## Files changed\n\n- 1\.ts\n/],
  [
    1,
    /## Decisions\n\n- \(earlier ones are left out\)\n- .*d-2 [^]*changed\n\n- \(earlier ones are left out\)\n- 2\.ts\n/,
  ],
])('lists that are %i over their limits', async ([over, expected], { root }) => {
  const upTo = (limit) => Array.from({ length: limit + over }, (_, index) => index + 1)
  const entries = upTo(20).map((n) => JSON.stringify({ id: `d-${n}`, decision: 'Tabs', rationale: 'Habit' }))
  put(`${root}/.dsh/journal/decisions.jsonl`, entries.join('\n'))
  const built = session({ cwd: root }).user('Reindent')
  for (const n of upTo(100)) built.tool('edit', { file_path: `${n}.ts` })
  expect((await briefOf(transcriptOf(built.header, built.events), root, 'en')).body).toMatch(expected)
})
