// Which chats make one work, by what the real DSH records of reads, attached chats, forks, titles and errors.
import { expect } from 'vitest'
import { recall, test } from '../../support/workspace-fixtures.js'

const write = (file_path) => ({ tool: 'write', args: { file_path, content: 'x' } })
const todo = (content) => ({ tool: 'todo_write', args: { todos: [{ content, status: 'pending' }] } })
const short = (id) => id.slice(8, 16)
const typed = async ({ web, cwd }, line) => (await web.command(await web.newChat(cwd), line)).text
const RULE = 'The order list is slow. Never add a dependency.'

test.for(['do the second', '就按方案二来吧'])(
  '%s, with a recall and a new file, keeps the goal',
  async (prompt, { here }) => {
    const { id } = await here.chat(RULE, '1. Add an index\n2. Add a cache')
    const later = await here.chat(prompt, recall(short(id)), write('lru.ts'), 'Wrote lru.ts, holding 500 entries.')
    expect(await here.pointer()).toMatchObject({
      id: later.id,
      text: expect.stringContaining('Never add a dependency'),
    })
  },
)

test('a chat with an attached one joins it once it edits', async ({ here, web }) => {
  const { id } = await here.chat(RULE, write('list.ts'))
  await here.chat('Draw a logo with a zeppelin on it', write('logo.svg'))
  const later = await web.newChat(here.cwd)
  const { mention } = (await web.rpc(later, 'locate', { id })).result
  await web.prompt(later, `Write benchmarks covering ${mention}`, { replies: [write('bench.ts')] })
  expect((await here.pointer()).title).toContain('The order list')
})

test('a fork joins its parent, and its turns are told once', async ({ here, web }) => {
  const { id } = await here.chat(RULE, write('list.ts'), todo('Add paging'))
  const { sessionId: fork } = await web.api('session.fork', { sessionId: id })
  await web.prompt(fork, 'Try a cursor instead', { replies: [write('cursor.ts'), todo('Encode the cursor')] })
  const { text } = await here.pointer()
  expect(text.match(/> User: The order list/g)).toHaveLength(1)
  expect(text).not.toContain('Other recent work')
  expect(await typed(here, '/continuity open')).toMatch(new RegExp(`^Unfinished work: 1\n1. session ${short(fork)}`))
  expect((await typed(here, '/recall today')).match(/^\d\. /gm)).toHaveLength(1)
  const { results } = await here.chat('What happened?', recall(short(fork)))
  expect(results[0].match(/user: The order list/g)).toHaveLength(1)
})

test('a renamed chat names the work, and Switch shows each chat by its own title', async ({ here, web, dsh }) => {
  dsh.model.title = 'Slow list'
  await here.chat(RULE, write('list.ts'))
  dsh.model.title = 'Go on'
  const { id } = await here.chat('continue', write('paging.ts'))
  const listed = async (query = '') =>
    (await web.rpc(await web.newChat(here.cwd), 'sessions', { query, count: 8 })).result.hits
  expect((await here.pointer()).title).toBe('Slow list')
  expect(await listed()).toMatchObject([{ title: 'Go on', notes: ['Slow list'] }, { title: 'Slow list' }])
  await web.api('session.rename', { sessionId: id, title: 'Walrus tuning' })
  await here.chat('Draw a logo with a zeppelin on it', write('logo.svg'))
  expect(await here.pointer('back to the walrus tuning')).toMatchObject({ id, title: 'Walrus tuning' })
  expect(await typed(here, '/recall walrus')).toContain(short(id))
  expect(await listed('walrus')).toMatchObject([{ id }])
})

test('a chat that ended in an API error displaces nothing', async ({ here }) => {
  const { id } = await here.chat(RULE, write('list.ts'), todo('Add paging'))
  for (const prompt of ['continue', 'Draw a logo with a zeppelin on it']) {
    expect((await here.chat(prompt, { status: 400 })).ending).toBe('error')
    expect((await here.pointer()).id).toBe(id)
  }
  expect((await typed(here, '/continuity open')).match(/Add paging/g)).toHaveLength(1)
})

test("the stand-up has the present chat's work, before a handoff that shows no marker", async ({ here, web }) => {
  const { id } = await here.chat(RULE, write('list.ts'))
  await web.command(id, '/continuity handoff')
  const { text } = await web.command(id, '/recall today')
  expect(text).toMatch(new RegExp(`\n1. session ${short(id)}[^]*\n2. handoff`))
  expect(text).not.toContain('<!--')
})
