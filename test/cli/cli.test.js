// The built command line, on files alone. Searching sessions with it is in e2e/recall.test.js.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { put } from '../support/dsh.js'
import { test } from '../support/fixtures.js'

const decision = (text) => JSON.stringify({ domain: 'db', owner: 'ann', decision: text, rationale: 'Because' })
const json = async (dsh, ...args) => JSON.parse((await dsh.cli([...args, '--json'])).stdout)

test.for([
  [['--help'], 0, /search[^]*show[^]*stash[^]*journal[^]*doctor/],
  [[], 2, /Usage:/],
  [['serach'], 2, /Did you mean search/],
  [['search'], 2, /give words or a date/],
  [['search', 'x', '--limit', '0'], 2, /whole number from 1 to 200/],
  [['search', 'x', '--since', '01/02/2026'], 1, /not a clear time/],
  [['search', 'x', '--cwd', 'missing'], 1, /missing is not a folder/],
  [['search', 'x'], 0, /No match\.\n.*has not run in this DSH home.*\n.* has no sessions or notes/],
  [['search', '--pager', 'is', 'unknown'], 0, /No match/],
  [['withdraw'], 2, /missing required argument/],
  [['withdraw', 'd-1'], 1, /names d-1, which is not in decisions/],
  [['show', 'abc'], 1, /Nothing within reach has the id "abc"/],
  [['doctor'], 1, /has not run in this DSH home/],
  [['stash', 'frob'], 2, /unknown command/],
  [['journal', 'add', 'context', '{'], 1, /not JSON/],
  [['journal', 'tail', 'diary'], 1, /"stream" must be/],
])('%j exits with %i, and creates nothing', async ([args, code, output], { dsh }) => {
  const result = await dsh.cli(args)
  expect(result.stdout + result.stderr).toMatch(output)
  expect(result.code).toBe(code)
  expect([readdirSync(dsh.cwd), existsSync(dsh.home)]).toEqual([[], false])
})

test('stashes, by their short names and from a subfolder', async ({ dsh }) => {
  const run = async (args, options) => (await dsh.cli(['stash', ...args], options)).stdout
  expect(await run(['s', '登录', 'flow'], { input: '\ufeffLine \x1b]0;title\x07one\r\nTwo' })).toContain(
    '.dsh/stashes/1-登录-flow.md',
  )
  const cwd = dsh.workspace('project/src')
  expect(await run(['save'], { input: '# From a heading\ntext', cwd })).toContain('stash 2 "From a heading"')
  expect(await run(['1'])).toBe('Line one\nTwo\n')
  expect(await run(['l', 'from', '--full'])).toBe('# From a heading\ntext\n')
  expect(await run(['d', '登录'])).toContain('Removed stash 1')
  expect(await run([])).toMatch(/^2 {2}From a heading · summary · \d+ B · created [^\n]*\n$/)
})

test('the journal is added to, tailed, searched and read from a time on', async ({ dsh }) => {
  put(
    join(dsh.cwd, '.dsh/journal/context.jsonl'),
    '{"ts":"2020-01-01T00:00:00Z","kind":"note","content":"Old \\u009b MySQL"}\nnot json\n',
  )
  await dsh.cli(['journal', 'add', 'decisions', decision('Use MySQL')])
  const added = await dsh.cli(['journal', 'add', 'decisions', '--json'], {
    input: decision('Use Postgres').replace('{', '{"supersedes":"d-1",'),
  })
  expect(JSON.parse(added.stdout)).toMatchObject({ id: 'd-2', ts: expect.stringMatching(/Z$/) })
  expect(await json(dsh, 'journal', 'tail', 'decisions', '-n', '1')).toEqual([
    { stream: 'decisions', ...JSON.parse(added.stdout) },
  ])
  expect((await json(dsh, 'journal', 'since', '1h')).map(({ id }) => id)).toEqual(['d-1', 'd-2'])
  expect(await json(dsh, 'journal', 'grep', 'zebra')).toEqual([])
  const found = await dsh.cli(['journal', 'grep', 'mysql'])
  expect(found.stdout).toMatch(/^2020-01-01 00:00 note: Old MySQL\n.* d-1 \[db, ann\] Use MySQL — Because\n$/)
  expect(found.stderr).toBe('Skipped 1 unreadable line.\n')
  expect((await dsh.cli(['journal', 'tail', 'context', '--json'])).stdout).not.toContain('\u009b')
  expect((await json(dsh, 'search', 'mysql')).results).toContainEqual(
    expect.objectContaining({ id: 'd-1', kind: 'decision', supersededBy: 'd-2' }),
  )
})

test('a decision needs no reason, and can be withdrawn', async ({ dsh }) => {
  await dsh.cli(['decide', '不要动', 'legacy'])
  await dsh.cli(['decide', 'Use', 'Redis'])
  await dsh.cli(['decide', 'Use Valkey --supersedes d-2'])
  await dsh.cli(['decide', 'Use pnpm — not npm — everywhere', 'it is faster'])
  expect((await dsh.cli(['withdraw', 'd-3', '--owner', 'ann'])).stdout).toMatch(/^Withdrew d-3 .*Use Valkey/)
  expect(
    (await json(dsh, 'journal', 'tail', 'decisions')).map(({ ts: _ts, domain: _domain, ...rest }) => rest),
  ).toEqual(
    [
      { id: 'd-1', decision: '不要动 legacy' },
      { id: 'd-2', decision: 'Use Redis' },
      { id: 'd-3', decision: 'Use Valkey', supersedes: 'd-2' },
      { id: 'd-4', decision: 'Use pnpm — not npm — everywhere', rationale: 'it is faster' },
      { owner: 'ann', withdraws: 'd-3' },
    ].map((entry) => ({ stream: 'decisions', owner: 'user', ...entry })),
  )
  expect((await json(dsh, 'search', 'valkey')).results).toMatchObject([{ id: 'd-3', supersededBy: 'withdrawn' }])
})

test('twenty concurrent writers all succeed, each with an id of its own', async ({ dsh }) => {
  const numbers = Array.from({ length: 20 }, (_, index) => index + 1)
  const decided = await Promise.all(numbers.map((n) => dsh.cli(['journal', 'add', 'decisions', decision(`No ${n}`)])))
  const saved = await Promise.all(numbers.map(() => dsh.cli(['stash', 'save', 'same'], { input: 'text' })))
  expect([...decided, ...saved].filter(({ code }) => code !== 0)).toEqual([])
  expect((await json(dsh, 'journal', 'tail', 'decisions', '-n', '99')).map(({ id }) => id)).toEqual(
    numbers.map((n) => `d-${n}`),
  )
  expect((await dsh.cli(['stash'])).stdout.match(/^\d+/gm).map(Number)).toEqual(numbers)
})

test('kill -9 costs no acknowledged entry and leaves no lock behind', async ({ dsh }) => {
  const writer = `import { append } from ${JSON.stringify(new URL('../../src/notes/journal/append.ts', import.meta.url).href)}
    for (;;) console.log((await append({ root: process.cwd() }, 'decisions', ${decision('Again')}, Date.now)).entry.id)`
  let acknowledged = ''
  for (let round = 0; round < 4; round++) {
    const child = spawn(process.execPath, ['--input-type=module', '-e', writer], { cwd: dsh.cwd })
    child.stdout
      .on('data', (data) => (acknowledged += data))
      .once('data', () => setTimeout(() => child.kill('SIGKILL'), 7 * round))
    await once(child, 'close')
  }
  expect((await dsh.cli(['journal', 'add', 'decisions', decision('Last')])).code).toBe(0)
  const ids = (await json(dsh, 'journal', 'tail', 'decisions', '-n', '9999')).map(({ id }) => id)
  expect(ids).toEqual(expect.arrayContaining(acknowledged.trim().split('\n')))
  expect(new Set(ids).size).toBe(ids.length)
})
