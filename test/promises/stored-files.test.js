// What users stored with a release opens whole in every later one.
import { join } from 'node:path'
import { expect } from 'vitest'
import { put } from '../support/dsh.js'
import { storedBytes, test } from '../support/fixtures.js'
import { session } from '../support/logs.js'
import { afterFrontMatter, copyFormat1, format1 } from './format-1.js'
import { copyHome1, HIDDEN } from './home-1.js'

test.for([
  ['1', 'Login work', '1-login-work.md', 'summary'],
  ['2', '登录: "全部"', '2-登录-全部.md', 'full'],
  ['3', 'piped', '3-piped.md', 'summary'],
])('stash %s opens whole, by id and by name', async ([id, name, file, mode], { dsh }) => {
  copyFormat1(dsh.cwd)
  const body = afterFrontMatter(format1(`stashes/${file}`))
  for (const ref of [id, name])
    expect(await dsh.cli(['stash', 'load', ref])).toEqual({ stdout: body, stderr: '', code: 0 })
  expect((await dsh.cli(['stash', 'list'])).stdout).toContain(`${id}  ${name} · ${mode}`)
})

test.for(['context', 'decisions', 'handoffs'])('the journal stream %s opens whole', async (stream, { dsh }) => {
  copyFormat1(dsh.cwd)
  const lines = format1(`journal/${stream}.jsonl`).trim().split('\n')
  const { stdout, stderr } = await dsh.cli(['journal', 'tail', stream, '--json'])
  expect([JSON.parse(stdout), stderr]).toMatchObject([lines.map((line) => ({ ...JSON.parse(line), stream })), ''])
})

test('ids go on from where they stopped, and an old handoff entry can be updated', async ({ dsh }) => {
  copyFormat1(dsh.cwd)
  const add = async (stream, entry) =>
    JSON.parse((await dsh.cli(['journal', 'add', stream, JSON.stringify(entry), '--json'])).stdout)
  expect((await dsh.cli(['stash', 'save', 'next'], { input: 'text' })).stdout).toContain('5-next.md')
  const decision = { domain: 'db', owner: 'architect', decision: 'Shard', rationale: 'Size', supersedes: 'd-2' }
  expect(await add('decisions', decision)).toMatchObject({ ...decision, id: 'd-3' })
  expect(await add('handoffs', { id: 'hf-2', status: 'failed' })).toMatchObject({ to: 'ops', prompt: '部署到预发' })
})

test('search finds each kind of file', async ({ dsh }) => {
  copyFormat1(dsh.cwd)
  const found = async (word) => JSON.parse((await dsh.cli(['search', word, '--json'])).stdout).results
  expect(await Promise.all(['deploy', 'SSO', 'MySQL', 'zeppelin', '预发'].map(found))).toMatchObject([
    [{ kind: 'stash', id: 'stash:3' }],
    [{ kind: 'handoff', id: '.dsh/handoff.md' }],
    [{ kind: 'decision', id: 'd-1', supersededBy: 'd-2' }],
    [{ kind: 'journal' }],
    [{ kind: 'journal', id: 'hf-2' }],
  ])
})

test.for(Object.entries(HIDDEN))(
  'a mark left by %s hides its chat, in a fork too',
  async ([, { id, rootAt }], { dsh }) => {
    copyHome1(dsh.home)
    put(join(dsh.home, 'session-continuity/logs.json'), '{"root":"sessions"}')
    dsh.configure()
    dsh.store(session({ id, at: rootAt }).exchange('Buy the zeppelin'))
    // As on newer hosts, the fork does not name its parent: only the mark's times tie the two.
    const fork = session({ at: rootAt + 1000 })
      .at(rootAt)
      .exchange('Buy the zeppelin')
    dsh.store(fork.at(rootAt + 2000).exchange('Book the walrus band'))
    const found = async (word) => (await dsh.cli(['search', word])).stdout
    expect([await found('zeppelin'), await found('walrus')]).toEqual([
      'No match.\n',
      expect.stringContaining(fork.short),
    ])
    expect(storedBytes(dsh.home)).not.toContain('zeppelin')
    expect((await dsh.cli(['forget'])).stdout).toContain(id)
    expect((await dsh.cli(['unforget', id])).code).toBe(0)
    expect(await found('zeppelin')).toContain('Buy the zeppelin')
  },
)

test('a closed mark keeps its work closed, until it is undone', async ({ dsh }) => {
  put(join(dsh.home, 'session-continuity/logs.json'), '{"root":"sessions"}')
  dsh.configure()
  const chat = session({ at: 1797760801000 }).exchange('Buy the zeppelin').todos(['Pay for it', 'pending'])
  dsh.store(chat)
  put(join(dsh.home, `session-continuity/closed/${chat.id}.json`), '{"closedAt":1797760802000}')
  expect((await dsh.cli(['open'])).stdout).toBe('No unfinished work.\n')
  expect((await dsh.cli(['reopen', chat.short])).code).toBe(0)
  expect((await dsh.cli(['open'])).stdout).toContain('Pay for it')
})
