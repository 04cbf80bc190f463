import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { decide } from '../../src/commands/journal.ts'
import { parseOptions } from '../../src/commands/options.ts'
import { test } from '../support/fixtures.js'
import { journalAt as at } from '../support/journal.js'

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
  ['Use pnpm — not npm — everywhere -- fast', { decision: 'Use pnpm — not npm — everywhere' }],
  ['用 pnpm——不用别的--快', { decision: '用 pnpm——不用别的', rationale: '快' }],
  ['Use C — fast', {}],
  ['Use C——fast', {}],
  ['"Use C -- fast"', {}],
  ['"Run git checkout -- file" -- fast', { decision: 'Run git checkout -- file' }],
  ['Use C --domain db — fast', { domain: 'db' }],
  ['--domain=db Use C -- --owner me fast', { domain: 'db', owner: 'me' }],
  ['Use C -- "pass --domain to it"', { domain: 'general', rationale: 'pass --domain to it' }],
  ["Use C -- it's fast with --strict, isn't it", { rationale: "it's fast with --strict, isn't it" }],
])('decide %s', async ([input, fields], { root }) => {
  expect(await decided(root, input)).toMatchObject({ decision: 'Use C', rationale: 'fast', ...fields })
})

test.for([
  ['不要动 legacy 目录', { decision: '不要动 legacy 目录' }],
  ['Use pnpm — not npm — everywhere', { decision: 'Use pnpm — not npm — everywhere' }],
  ['Never push with --force', { decision: 'Never push with --force' }],
  ['"Always run certbot with --domain example.com"', { decision: 'Always run certbot with --domain example.com' }],
  ['Use C --', { decision: 'Use C' }],
  ['Use C --domain db --supersedes d-1', { decision: 'Use C', domain: 'db', supersedes: 'd-1' }],
])('decide %s has no reason', async ([input, fields], { root }) => {
  const entry = await decided(root, input)
  expect(entry).toMatchObject(fields)
  expect(entry).not.toHaveProperty('rationale')
})

test.for([
  ['', 'Usage'],
  ['-- fast', 'Usage'],
  ['--help', 'Usage'],
  ['Use C --replaces d-2', 'Write --supersedes'],
  ['Use C --domain user auth', 'unclear where the value of --domain ends'],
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

test('in pasted text, what only resembles an option is text', () => {
  const spec = { switches: ['all'], valued: ['page'], pasted: true }
  for (const text of ['unknown option --pager', '--call failed', 'ls -all', 'no -page 2 here'])
    expect(parseOptions(text, spec)).toMatchObject({ text, options: new Map() })
  expect([...parseOptions('--pager --page 2 —all', spec).options.keys()]).toEqual(['page', 'all'])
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
