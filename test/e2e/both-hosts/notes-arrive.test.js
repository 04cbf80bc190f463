// Decisions and handoffs reach the model in the real dsh, also in a chat that gets no pointer.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { put } from '../../support/dsh.js'
import { repositoryIn } from '../../support/git.js'
import { DAY } from '../../support/logs.js'
import { ago, test } from '../../support/workspace-fixtures.js'

const RULE = `Migrate ${'any table of the billing schema, '.repeat(9)}without asking, except in production`
const RULES = `Standing decisions (quoted, newest first):\n> ${RULE}`
const rulesIn = ({ texts }) => texts.filter((text) => text.includes('Standing decisions'))
const writing = (file_path) => ({ tool: 'write', args: { file_path, content: 'Notes\n' } })

test("a workspace's first chat gets the decisions once, and so does one after archiving or dismissing", async ({
  here,
  web,
}) => {
  const first = await web.newChat()
  await web.command(first, `/continuity decide ${RULE}`)
  expect(await here.status(first)).toContain(`A new chat still gets this:\n\n${RULES}`)
  expect(rulesIn(await web.prompt(first, 'Add a column'))).toEqual([RULES])
  expect(rulesIn(await web.prompt(first, 'Add another'))).toEqual([RULES])
  expect(await here.status(first)).toBe(
    `No pointer: there is no earlier session to continue.\nIt still got this:\n\n${RULES}`,
  )

  await web.api('workspace.archiveSession', { sessionId: first })
  expect(rulesIn(await here.chat('Drop the index'))).toEqual([RULES])

  const dismissed = await web.newChat()
  await web.command(dismissed, '/continuity off')
  const request = await web.prompt(dismissed, 'Rename the table')
  expect([rulesIn(request), request.pointers]).toEqual([[RULES], []])
  expect(rulesIn(await here.chat('continue'))).toEqual([expect.stringMatching(/Previous session[^]*in production\n/)])
})

test("a teammate's first chat in a clone gets the handoff and the decisions, and git takes only the notes", async ({
  here,
  dsh,
  web,
}) => {
  const git = repositoryIn(here.cwd, ago(DAY))
  git(ago(DAY), 'checkout', '-b', 'feat/invoices')
  put(join(here.cwd, '.dsh/.handoff.lock'), '')
  const { id } = await here.chat('Export the invoices', 'They export as CSV.')
  for (const step of ['Round the totals', 'Sort by date', 'Name the file', 'Add a header']) await web.prompt(id, step)
  for (const line of ['decide Use floats', `decide ${RULE}`, 'stash save invoices', 'handoff', 'withdraw d-1'])
    expect((await web.command(id, `/continuity ${line}`)).kind).toBe('success')
  git(Date.now(), 'add', '-A')
  git.commit(Date.now())
  expect(git(0, 'ls-files')).toBe('.dsh/handoff.md\n.dsh/journal/decisions.jsonl\n')
  const handoff = readFileSync(join(here.cwd, '.dsh/handoff.md'), 'utf8')
  expect(handoff).toMatch(
    /Git branch: feat\/invoices\n[^]*Export the invoices[^]*- Round the totals → Done\.[^]*Add a header/,
  )
  expect(handoff).not.toContain('floats')

  const clone = dsh.workspace(crypto.randomUUID())
  git(Date.now(), 'clone', '.', clone)
  const { pointer } = await web.chat('Where do I start?', { cwd: clone })
  expect(pointer.replace(/\([\d :-]+\)/, '(date)')).toBe(
    `(Background; ignore if unrelated) This workspace has a handoff from earlier work. Read .dsh/handoff.md (date).\n${RULES}`,
  )
})

test.for([
  ['a file tool', writing('HANDOFF.md')],
  ['the shell', { tool: 'bash', args: { command: "cat > HANDOFF.md <<'EOF'\nInvoices\nEOF", description: 'Write' } }],
])('a handoff that another chat wrote with %s goes only with that chat', async ([, write], { here, dsh, web }) => {
  const lexer = await here.chat('Port the lexer', writing('lexer.rs'), 'Half of it is ported.')
  const invoices = await here.chat('Export the invoices as CSV for accounting', writing('csv.ts'), write, 'Exported.')
  expect(invoices.results.at(-1)).toMatch(/Created file|no output/)
  const elsewhere = await web.newChat(dsh.workspace(crypto.randomUUID()))
  const picked = async ({ id }) => (await web.command(elsewhere, `/continuity use ${id}`), here.status(elsewhere))
  expect(await picked(lexer)).toMatch(/not here\.\n[^]*Half of it is ported[^]*HANDOFF\.md: left out/)
  expect(await picked(invoices)).toContain(` Read ${join(here.cwd, 'HANDOFF.md')} (`)

  await web.prompt(lexer.id, 'thanks')
  const { pointer } = await here.chat('continue')
  expect(pointer).toContain('Half of it is ported.')
  expect(pointer).not.toContain('HANDOFF')
})

test('a quoted rule is kept as typed, and one past the budget is marked, counted and not cut', async ({
  here,
  web,
}) => {
  const certbot = 'Always run certbot with --domain example.com'
  const id = await web.newChat(here.cwd)
  await web.command(id, `/continuity decide "${certbot}"`)
  const { text } = await web.command(id, `/continuity decide ${'Check each zeppelin twice. '.repeat(60)}`)
  expect(text).toMatch(/fit/)
  expect((await web.command(id, '/continuity decisions')).text).toMatch(/fit/)
  const [sent] = rulesIn(await web.prompt(id, 'Renew the certificate'))
  expect(sent).toContain(`> ${certbot}\n`)
  expect(sent).toContain('1 more standing decision')
  expect(sent).not.toContain('zeppelin')
})

test('past the budget, a matching rule comes first, and a long one does not block a short one', async ({
  here,
  web,
}) => {
  const long = (subject) => `Check each ${subject} twice. `.repeat(32).trim()
  const id = await web.newChat(here.cwd)
  for (const rule of ['Use tabs', long('zeppelin'), long('invoice')])
    await web.command(id, `/continuity decide ${rule}`)
  const [sent] = rulesIn(await web.prompt(id, 'Land the zeppelin'))
  for (const part of [long('zeppelin'), '> Use tabs', '1 more standing decision']) expect(sent).toContain(part)
  expect(sent).not.toContain('invoice')
})
