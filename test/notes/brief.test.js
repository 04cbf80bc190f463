import { expect } from 'vitest'
import { transcriptOf } from '../../src/logs/fold.ts'
import { briefOf } from '../../src/notes/brief.ts'
import { workOf } from '../../src/work/account.ts'
import { digestOf } from '../../src/work/digest.ts'
import { test } from '../support/fixtures.js'
import { session } from '../support/logs.js'

async function bodyOf({ header, events }, full) {
  const transcript = transcriptOf(header, events)
  return (await briefOf({ transcript, work: workOf([digestOf(transcript, 'keep')]), language: 'en' }, full)).body
}

test.for([
  [0, /## Files that the file tools edited\n\n- 1\.ts\n/],
  [1, /edited\n\n- \(earlier ones are left out\)\n- 2\.ts\n/],
])('lists that are %i over their limits', async ([over, expected], { root }) => {
  const upTo = (limit) => Array.from({ length: limit + over }, (_, index) => index + 1)
  const built = session({ cwd: root }).user('Reindent')
  for (const n of upTo(100)) built.tool('edit', { file_path: `${n}.ts` })
  expect(await bodyOf(built)).toMatch(expected)
})

test('only a message that was cut is said to be', async ({ root }) => {
  const long = `Start. ${'word '.repeat(2000)}End.`
  const built = session({ cwd: root }).exchange('Count\n…\nto ten', long)
  expect((await bodyOf(built)).match(/.*\n\n.*left out.*/g)).toEqual([expect.stringContaining('End.\n')])
  expect((await bodyOf(built, true)).endsWith(long)).toBe(true)
})

test("a plan's headings go a level down, and the comments in its code stay", async ({ root }) => {
  const plan = '# Plan\n```sh\n# first\nmake\n```\n## Then\nShip'
  const built = session({ cwd: root }).user('Plan the release').tool('exit_plan_mode', { plan }).answer('Ready.')
  expect(await bodyOf(built)).toContain('## Approved plan\n\n### Plan\n```sh\n# first\nmake\n```\n### Then\n')
})

test('every request of the work is told once, and the later ones with their outcome', async ({ root }) => {
  const built = session({ cwd: root })
  for (let step = 1; step <= 16; step++) built.exchange(`Build part ${step}.`, `Part ${step} works.`)
  for (const full of [false, true]) {
    const requests = (await bodyOf(built, full)).match(/(?<=Build part )\d+/g).map(Number)
    expect(requests.slice(Number(full))).toEqual(Array.from({ length: 16 }, (_, index) => index + 1))
  }
  expect(await bodyOf(built)).toContain('\n- Build part 4.\n- Build part 5. → Part 5 works.\n')
})
