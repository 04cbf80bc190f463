// Stashes, handoffs and the journal, through the slash commands and tools of the real dsh.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { API_KEY, storedBytes, test as withOwnDsh } from '../support/fixtures.js'
import { withSharedDsh } from '../support/workspace-fixtures.js'

const test = withSharedDsh({ config: { tools: ['recall', 'journal'] } })

const file = (dsh, path) => readFileSync(join(dsh.cwd, '.dsh', path), 'utf8')
const stashesIn = ({ texts }) => texts.filter((text) => text.startsWith('Stash '))

withOwnDsh(
  'a stash is saved with no model call, and goes once with the next prompt, across a restart',
  async ({ dsh }) => {
    dsh.model.title = 'Login work'
    let web = await dsh.web()
    const replies = [
      { tool: 'write', args: { file_path: 'login.ts', content: 'x' } },
      { tool: 'todo_write', args: { todos: [{ content: 'Add logout', status: 'pending' }] } },
      'Login works.',
    ]
    const { id } = await web.chat(`Add login with ${API_KEY}`, { replies })
    for (const text of ['Second thing', 'Third thing', 'Fourth thing', 'Fifth thing']) await web.prompt(id, text)
    expect(readdirSync(dsh.cwd)).toEqual(['login.ts'])
    const requests = dsh.model.requests.length
    await web.command(id, '/continuity decide Use cookies -- they expire')
    expect((await web.command(id, '/stash save')).text).toContain('.dsh/stashes/1-login-work.md')
    await web.command(id, '/continuity stash s everything --full')
    expect(dsh.model.requests).toHaveLength(requests)
    expect(file(dsh, 'stashes/1-login-work.md')).toMatch(
      /## Request\n\nAdd login with \[redacted\][^]*- Second thing → Done\.[^]*- login\.ts[^]*- \[ \] Add logout\n\n## Last exchanges\n\n### User\n\nThird thing/,
    )
    expect(file(dsh, 'stashes/1-login-work.md')).not.toContain('Use cookies')
    expect(file(dsh, 'stashes/2-everything.md')).toMatch(/mode: full[^]*Login works\.[^]*Second thing/)

    const next = await web.newChat()
    expect((await web.command(next, '/stash 1')).text).toContain('goes with your next message')
    await web.stop()
    web = await dsh.web()
    expect(stashesIn(await web.prompt(next, 'Carry on'))).toEqual([
      expect.stringMatching(/^Stash 1 "Login work" .*\n> ## Request/),
    ])
    expect(stashesIn(await web.prompt(next, 'And again'))).toHaveLength(1)
    expect((await web.command(next, '/recall logout')).text).toContain('stash stash:1 · Login work')
    await web.command(next, '/stash load every')
    expect((await web.command(next, '/stash rm every')).text).toContain('Removed stash 2 "everything".')
    expect(stashesIn(await web.prompt(next, 'Once more'))).toHaveLength(1)
    expect((await web.command(next, '/stash')).text).toMatch(/^1 {2}Login work · summary[^\n]*$/)
    expect(storedBytes(dsh.home)).not.toContain(API_KEY.slice(3))
  },
)

test("the next chat's pointer finds the handoff, and tells what stands in the journal", async ({ dsh, web }) => {
  const journal = (args) => ({ tool: 'continuity_journal', args })
  const replies = [
    journal({ stream: 'handoffs', entry: { from: 'lead', to: 'qa', status: 'sent', prompt: 'Test the login' } }),
    journal({ stream: 'handoffs', entry: { from: 'lead', status: 'sent' } }),
    journal({ stream: 'handoffs', query: 'LOGIN' }),
  ]
  const { id, results } = await web.chat('Add login', { replies })
  expect(results).toEqual([
    'Added hf-1 to handoffs.jsonl.',
    expect.stringContaining('"to" is missing'),
    expect.stringMatching(/^\(Untrusted.*\n> .* hf-1 sent lead → qa: Test the login$/),
  ])

  const run = async (line) => (await web.command(id, line)).text
  await run('/continuity decide Use MySQL with --strict -- it is there')
  await run('/continuity decide Use Postgres -- MySQL lacks it --supersedes d-1')
  expect(await run('/continuity decide')).toContain('<decision> [-- <why>]')
  expect(await run('/continuity decisions')).toMatch(
    /^Standing decisions: 1\n.* d-2 \[general, user\] Use Postgres — MySQL lacks it — supersedes d-1$/,
  )
  expect(await run('/recall strict')).toMatch(/decision d-1 · Use MySQL with --strict · .* · superseded by d-2/)
  await run('/continuity handoff Ask about SSO')
  expect(file(dsh, 'handoff.md')).toMatch(/Ask about SSO[^]*## Request\n\nAdd login/)
  expect((await web.chat('Hi')).pointer).toMatch(
    /Read \.dsh\/handoff\.md \([\d :-]+\)\.\nStanding decisions.*\n> Use Postgres -- MySQL lacks it\nJournal: 1 open handoff in \S+$/,
  )
})

test('a read-only session refuses to write, and says why', async ({ dsh, web }) => {
  const id = await web.newChat()
  await web.command(id, '/permission read-only')
  const entry = { kind: 'note', from: 'a', content: 'x' }
  const { results } = await web.prompt(id, 'Look around', {
    replies: [{ tool: 'continuity_journal', args: { stream: 'context', entry } }],
  })
  expect(results[0]).toContain('read-only')
  for (const line of ['/stash save', '/stash save --write', '/continuity handoff', '/continuity decide a -- b']) {
    expect(await web.command(id, line)).toEqual({
      kind: 'error',
      text: expect.stringContaining('This session is read-only'),
    })
  }
  expect(readdirSync(dsh.cwd)).toEqual([])
})
