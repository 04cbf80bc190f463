import { expect } from 'vitest'
import { transcriptOf } from '../../src/logs/fold.ts'
import { briefOf } from '../../src/notes/brief.ts'
import { workOf } from '../../src/work/account.ts'
import { digestOf } from '../../src/work/digest.ts'
import { put } from '../support/dsh.js'
import { test } from '../support/fixtures.js'
import { session } from '../support/logs.js'

async function bodyOf({ header, events }, root, full) {
  const transcript = transcriptOf(header, events)
  return (await briefOf({ transcript, work: workOf([digestOf(transcript, 'keep')]), language: 'en' }, root, full)).body
}

test.for([
  [0, /## Decisions\n\n- .*d-1 [^]*## Files that the file tools edited\n\n- 1\.ts\n/],
  [
    1,
    /## Decisions\n\n- \(earlier ones are left out\)\n- .*d-2 [^]*edited\n\n- \(earlier ones are left out\)\n- 2\.ts\n/,
  ],
])('lists that are %i over their limits', async ([over, expected], { root }) => {
  const upTo = (limit) => Array.from({ length: limit + over }, (_, index) => index + 1)
  const entries = upTo(20).map((n) => JSON.stringify({ id: `d-${n}`, decision: 'Tabs', rationale: 'Habit' }))
  put(`${root}/.dsh/journal/decisions.jsonl`, entries.join('\n'))
  const built = session({ cwd: root }).user('Reindent')
  for (const n of upTo(100)) built.tool('edit', { file_path: `${n}.ts` })
  expect(await bodyOf(built, root)).toMatch(expected)
})

test('only a message that was cut is said to be', async ({ root }) => {
  const long = `Start. ${'word '.repeat(2000)}End.`
  const built = session({ cwd: root }).exchange('Count\n…\nto ten', long)
  expect((await bodyOf(built, root)).match(/.*\n\n.*left out.*/g)).toEqual([expect.stringContaining('End.\n')])
  expect((await bodyOf(built, root, true)).endsWith(long)).toBe(true)
})

test("a plan's headings go a level down, and the comments in its code stay", async ({ root }) => {
  const plan = '# Plan\n```sh\n# first\nmake\n```\n## Then\nShip'
  const built = session({ cwd: root }).user('Plan the release').tool('exit_plan_mode', { plan }).answer('Ready.')
  expect(await bodyOf(built, root)).toContain('## Approved plan\n\n### Plan\n```sh\n# first\nmake\n```\n### Then\n')
})
