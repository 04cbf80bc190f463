// The journal after git has merged two clones' lines, and other lines that we did not write.
import { join } from 'node:path'
import { expect } from 'vitest'
import { put } from '../support/dsh.js'
import { API_KEY, test } from '../support/fixtures.js'

const write = (dsh, stream, ...entries) =>
  put(join(dsh.cwd, `.dsh/journal/${stream}.jsonl`), entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''))
const add = (dsh, stream, entry) => dsh.cli(['journal', 'add', stream, JSON.stringify(entry)])
const json = async (dsh, ...args) => JSON.parse((await dsh.cli([...args, '--json'])).stdout)
const decision = (domain, owner, text, more) => ({ domain, owner, decision: text, rationale: 'Because', ...more })
const sent = (prompt) => ({ ts: '2026-01-01T00:00:00Z', id: 'hf-1', from: 'lead', to: 'qa', status: 'sent', prompt })

test('of two decisions with one id, only the one that is named is superseded', async ({ dsh }) => {
  write(
    dsh,
    'decisions',
    { ts: '2026-01-01T00:00:00Z', id: 'd-2', ...decision('db', 'ann', 'Choose Postgres') },
    { ts: '2026-01-02T00:00:00Z', id: 'd-2', ...decision('ui', 'bo', 'Choose React') },
  )
  put(join(dsh.cwd, '.dsh/journal/owners.yml'), 'db: ann')
  const vue = (supersedes) => add(dsh, 'decisions', decision('ui', 'bo', 'Take Vue', { supersedes }))

  const refused = await vue('d-2')
  const [, postgres, react] = /(d-2@\w{4}) .*Postgres.*\n.*(d-2@\w{4}) .*React/.exec(refused.stderr)
  expect(refused.code).toBe(1)
  expect((await vue(postgres)).stderr).toMatch(/\bann\b/)
  expect(await vue(react)).toMatchObject({ code: 0, stdout: expect.not.stringContaining('Warning') })

  const { results } = await json(dsh, 'search', 'choose')
  const found = results.map(({ snippet, supersededBy }) => [/Postgres|React/.exec(snippet)[0], supersededBy])
  expect(Object.fromEntries(found)).toEqual({ Postgres: undefined, React: 'd-3' })
  expect((await vue(react)).stdout).toContain('d-2 was already superseded by d-3')
})

test('of two handoffs with one id, only the one that is named is completed', async ({ dsh }) => {
  write(dsh, 'handoffs', sent('Review the login'), sent('Review the billing'))
  const refused = await add(dsh, 'handoffs', { id: 'hf-1', status: 'completed' })
  const [, login] = /(hf-1@\w{4}) .*login.*\n.*hf-1@\w{4} .*billing/.exec(refused.stderr)
  expect((await add(dsh, 'handoffs', { id: login, status: 'completed' })).code).toBe(0)
  expect((await json(dsh, 'journal', 'tail', 'handoffs')).at(-1)).toMatchObject({
    id: 'hf-1',
    prompt: 'Review the login',
  })
  const { results } = await json(dsh, 'search', 'review')
  expect(
    results.map(({ snippet }) => /(sent|completed).*(login|billing)/.exec(snippet).slice(1).join(' ')).sort(),
  ).toEqual(['completed login', 'sent billing'])
})

test('concurrent updates of one handoff lose no field', async ({ dsh }) => {
  write(dsh, 'handoffs', sent('Review'))
  const names = [...'abcdef']
  await Promise.all(names.map((name) => add(dsh, 'handoffs', { id: 'hf-1', status: 'sent', [name]: 1 })))
  expect(Object.keys((await json(dsh, 'journal', 'tail', 'handoffs')).at(-1))).toEqual(expect.arrayContaining(names))
})

test('a line nested 20,000 deep is skipped and counted', async ({ dsh }) => {
  const deep = `{"kind":"note","content":${'['.repeat(20_000)}"zebra"${']'.repeat(20_000)}}`
  put(join(dsh.cwd, '.dsh/journal/context.jsonl'), `${deep}\n{"kind":"note","content":"plain zebra"}\n`)
  expect(await dsh.cli(['journal', 'grep', 'zebra'])).toEqual({
    code: 0,
    stdout: '- note: plain zebra\n',
    stderr: 'Skipped 1 unreadable line.\n',
  })
  expect((await json(dsh, 'search', 'zebra')).results).toHaveLength(1)
})

test('the reply says what was redacted', async ({ dsh }) => {
  const content = { note: `use ${API_KEY}`, password: 48151623 }
  expect((await add(dsh, 'context', { kind: 'note', from: 'a', content })).stdout).toContain(
    'Redacted what looked like 2 secrets: content.note · content.password',
  )
})
