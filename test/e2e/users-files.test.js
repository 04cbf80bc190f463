// What people type, and the files that they edit, through the slash commands and tools of the real dsh.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { put } from '../support/dsh.js'
import { test as base } from '../support/workspace-fixtures.js'

const test = base.extend({
  /** A chat with one exchange, and its workspace's `.dsh` folder. */
  chat: async ({ here, web }, use) => {
    const { id } = await here.chat('Add login', 'Login works.')
    const path = (name) => join(here.cwd, '.dsh', name)
    await use({
      id,
      path,
      run: async (line) => (await web.command(id, line)).text,
      put: (name, content) => put(path(name), content),
      read: (name) => readFileSync(path(name)),
    })
  },
})

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')
const jsonLines = (...entries) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join('')
const stashesIn = ({ texts }) => texts.filter((text) => text.startsWith('Stash '))

test('no option ends up in the text, and no text is taken for an option', async ({ chat, here }) => {
  const { run, read } = chat
  await run('/continuity decide MySQL -- it is there')
  await run('/continuity decide Redis -- it is fast')
  expect(await run('/continuity decide Postgres -- it has JSON --supersede d-1')).toMatch(/--supersede\b.*--supersedes/)
  await run('/continuity decide Postgres -- it has JSON —supersedes d-1 d-2 --domain "user auth"')
  expect(JSON.parse(read('journal/decisions.jsonl').toString().split('\n')[2])).toMatchObject({
    rationale: 'it has JSON',
    domain: 'user auth',
    supersedes: ['d-1', 'd-2'],
  })
  expect(await run('/continuity decide SQLite -- less to run --supersedes d-1')).toContain(
    'd-1 was already superseded by d-3',
  )

  const requests = here.dsh.model.requests.length
  await run('/continuity handoff run prettier --write on src')
  expect(read('handoff.md').toString()).toContain('run prettier --write on src')
  expect(here.dsh.model.requests).toHaveLength(requests)
})

test("a handoff keeps a person's own `Updated` line, and their CRLF", async ({ chat }) => {
  const [head, body] = ['---\r\nUpdated: the API docs, not yet the README\r\n', '# Mine\r\n\r\nKeep this.\r\n']
  chat.put('handoff.md', `${head}---\r\n${body}`)
  await chat.run('/continuity handoff Ask about SSO')
  const text = chat.read('handoff.md').toString()
  expect([text.startsWith(head), text.endsWith(body)]).toEqual([true, true])
  expect(text).toContain('Ask about SSO')
  expect(text).not.toMatch(/(?<!\r)\n/)
})

test('UTF-16 and GBK stashes are sent as they read, and their bytes stay', async ({ chat, web }) => {
  const files = { 'stashes/1-wide.md': utf16('交接\r\n'), 'stashes/2-gbk.md': Buffer.from('bdbbbdd30d0a', 'hex') }
  for (const [name, data] of Object.entries(files)) chat.put(name, data)
  await chat.run('/stash 1')
  await chat.run('/stash 2')
  expect(
    stashesIn(await web.prompt(chat.id, 'Go on'))
      .join('\n')
      .match(/> 交接/g),
  ).toHaveLength(2)
  expect(Object.keys(files).map(chat.read)).toEqual(Object.values(files))
})

test('a file of two encodings is refused, and left alone', async ({ chat }) => {
  const mixed = Buffer.concat([utf16('交接\r\n'), Buffer.from('one more!\n')])
  for (const [name, line] of [
    ['stashes/1-mixed.md', '/stash load 1'],
    ['handoff.md', '/continuity handoff A note'],
  ]) {
    chat.put(name, mixed)
    expect(await chat.run(line)).toContain('mixes encodings')
    expect(chat.read(name)).toEqual(mixed)
  }
})

test('after a merge, an id that two decisions have is refused, and either can be named', async ({ chat, here }) => {
  const decision = (text, day) => ({ ts: `2026-01-0${day}T00:00:00Z`, id: 'd-2', decision: text, rationale: 'Because' })
  chat.put('journal/decisions.jsonl', jsonLines(decision('Postgres', 1), decision('React', 2)))
  const [, react] = /(d-2@\w{4}) .*React/.exec(await chat.run('/continuity decide Vue -- smaller --supersedes d-2'))
  expect(await chat.run('/continuity decisions')).toMatch(/^Standing decisions: 2\n/)
  const show = (id) => here.dsh.cli(['show', id], { cwd: here.cwd })
  expect((await show('d-2')).stderr.match(/d-2@\w{4}/g)).toHaveLength(2)
  expect((await show(react)).stdout).toContain('React')
  await chat.run(`/continuity decide Vue -- smaller --supersedes ${react}`)
  expect((await chat.run('/continuity decisions')).match(/Postgres|React|Vue/g).sort()).toEqual(['Postgres', 'Vue'])
})

test('a stash says when its name is taken or it is cut, and comes back after removal', async ({ chat, here, web }) => {
  await chat.run('/stash save long')
  expect(await chat.run('/stash save long')).toMatch(/Stash 1 .*name/i)
  chat.put('stashes/3-lines.md', 'A line\n'.repeat(300))
  expect(await chat.run('/stash load lines')).toMatch(/cut to its start and end\. Add --full/)

  const other = await web.newChat(here.cwd)
  expect((await web.command(other, '/stash rm lin')).text).toContain('restore')
  expect(stashesIn(await web.prompt(chat.id, 'Go on'))).toEqual([])
  await chat.run('/stash restore lines')
  expect(readdirSync(chat.path('stashes'))).toContain('3-lines.md')
  expect(chat.read('stashes/3-lines.md').toString()).toBe('A line\n'.repeat(300))
})

test('a stash does not claim to have redacted what a decision had lost already', async ({ chat }) => {
  expect(await chat.run('/continuity decide Rotate -- the password is Xk29fLq8Zp4w')).toContain('Redacted')
  expect(await chat.run('/stash save')).not.toContain('Redacted')
})
