import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { decide } from '../../src/commands/journal.ts'
import { parseOptions } from '../../src/commands/options.ts'
import { test } from '../support/fixtures.js'

const at = (root) => ({ folder: { root, readOnly: false }, clock: { now: 0, zone: 'UTC' }, language: 'en' })

async function decided(root, input) {
  for (const word of ['A', 'B']) await decide(at(root), `${word} -- because`)
  await decide(at(root), input)
  return JSON.parse(readFileSync(join(root, '.dsh/journal/decisions.jsonl'), 'utf8').trim().split('\n').at(-1))
}

test.for([
  ['Use C -- fast —supersedes d-2', { supersedes: 'd-2' }],
  ['Use C -- fast ——supersedes d-2 --domain：数据库', { supersedes: 'd-2', domain: '数据库' }],
  ['Use C -- fast ––supersedes d-2', { supersedes: 'd-2' }],
  ['Use C -- fast --supersedes: d-1', { supersedes: 'd-1' }],
  ['Use C -- fast --supersedes d-1 d-2', { supersedes: ['d-1', 'd-2'] }],
  ['Use C --supersedes=d-1, d-2 -- fast', { supersedes: ['d-1', 'd-2'] }],
  ['Use C -- fast --supersedes d-1 --supersedes d-2', { supersedes: ['d-1', 'd-2'] }],
  ['Use C -- fast --domain "user auth" --Owner “the lead”', { domain: 'user auth', owner: 'the lead' }],
  ['Use C -- 因为快--domain db', { domain: 'db', rationale: '因为快' }],
  ['--domain=db Use C -- --owner me fast', { domain: 'db', owner: 'me' }],
  ['Use C -- "pass --domain to it"', { domain: 'general', rationale: 'pass --domain to it' }],
  ["Use C -- it's fast with --strict, isn't it", { rationale: "it's fast with --strict, isn't it" }],
])('decide %s', async ([input, fields], { root }) => {
  expect(await decided(root, input)).toMatchObject({ decision: 'Use C', rationale: 'fast', ...fields })
})

test.for([
  ['Use C -- fast --supersede d-2', '--supersede is not an option, so nothing was done. Write --supersedes'],
  ['Use C -- fast -- supersedes d-2', 'Write --supersedes'],
  ['Use C -- fast --replaces d-2', 'Write --supersedes'],
  ['Use C -- fast -domain db', 'Write --domain'],
  ['Use C -- fast --domain user auth', 'unclear where the value of --domain ends'],
  ['Use C --domain user auth -- fast', 'unclear where the value of --domain ends'],
  ['Use C -- fast --owner', '--owner needs a value'],
  ['Use C -- fast --owner a --owner b', '--owner is given twice'],
])('decide %s is refused', async ([input, cause], { root }) => {
  await expect(decided(root, input)).rejects.toThrow(cause)
})

test('a switch counts at either end, and inside the text or in quotes is text', () => {
  const parse = (input) => {
    const { options, text } = parseOptions(input, { switches: ['write'] })
    return [options.has('write'), text]
  }
  expect(['--write a\nb', 'a\nb —write'].map(parse)).toEqual(Array(2).fill([true, 'a\nb']))
  for (const text of ['run prettier --write on src', '"run prettier --write"'])
    expect(parse(text)).toEqual([false, text])
  expect(() => parse('a note --writ')).toThrow('Write --write')
})
