// Each kind of query, through the tool, `/recall` and the command line of the real dsh.
import { expect } from 'vitest'
import { DAY, HOUR } from '../support/logs.js'
import { test as base } from '../support/workspace-fixtures.js'

async function search({ dsh, cwd }, ...args) {
  const { stdout } = await dsh.cli(['search', '--json', ...args], { cwd, env: { TZ: 'UTC' } })
  return JSON.parse(stdout).results.map(({ id }) => id)
}

const test = base.extend({
  /** The short ids that a query finds, which must be the same in all three. */
  found: async ({ here, web }, use) => {
    const idsIn = (text) => text.match(/(?<=^\d+\. \S+ )[\w-]+/gm) ?? []
    await use(async (query) => {
      const { id, results } = await here.chat('Look', { tool: 'continuity_recall', args: { query } })
      const slash = await web.command(id, `/recall ${query}`)
      await web.command(id, '/continuity private')
      const cli = (await search(here, query)).map((each) => each.replace(/^session-(\w+).*/, '$1'))
      expect([idsIn(slash.text), cli]).toEqual([idsIn(results[0]), idsIn(results[0])])
      return { ids: idsIn(results[0]), text: results[0] }
    })
  },
})

test('a path lists who changed the file, and then who mentions it', async ({ here, found }) => {
  const write = { tool: 'write', args: { file_path: 'src/auth/login.ts', content: 'x' } }
  await here.chat('Add it', write, 'Added.')
  await here.chat('What does src/auth/login.ts do?', 'It signs in.')
  expect((await found('src/auth/login.ts')).text).toMatch(/1\. .*changed it\n.*\n2\. .*mentions it\n> What does/)
  expect((await found('src/auth/logout.ts')).text).toMatch(/No match\.$/)
})

test('a version, a number and a short id rank first', async ({ here, found }) => {
  const exact = here.store(90 * DAY, (built) => built.exchange('Merged PR4821, which takes us to v7.31.9'))
  here.store(HOUR, (built) => built.exchange(`The PR on port 4821 has 7, 31 or 9 parts. See ${exact.short}`))
  for (const query of ['7.31.9', 'PR 4821', exact.short]) expect((await found(query)).ids[0], query).toBe(exact.short)
})

test('a period has one entry for a chain, with its outcome and open todos', async ({ here, found }) => {
  const todos = { tool: 'todo_write', args: { todos: [{ content: 'Switch reads', status: 'pending' }] } }
  await here.chat('Move billing to Postgres', todos, 'The schema is ready.')
  await here.chat('continue', 'The invoices are copied.')
  const { ids, text } = await found('last 2 days')
  expect(ids).toHaveLength(1)
  expect(text).toMatch(/2 chats\n> The invoices are copied\.\n> Open todos: Switch reads$/)
})

test('`decisions` and 决定 list those that stand', async ({ here, web, found }) => {
  const chat = await web.newChat(here.cwd)
  await web.command(chat, '/continuity decide MySQL -- it is there')
  await web.command(chat, '/continuity decide Postgres -- it has JSON --supersedes d-1')
  for (const query of ['decisions', '决定']) expect((await found(query)).ids).toEqual(['d-2'])
  await web.command(chat, '/continuity decide 不要动 legacy 目录')
  await web.command(chat, '/continuity withdraw d-2')
  expect((await found('decisions')).ids).toEqual(['d-3'])
  expect((await found('Postgres')).text).toMatch(/decision d-2 · Postgres · .* · withdrawn\n/)
})

test('a pasted flag, a long line and a Thai word are queries', async ({ here, found }) => {
  const pager = here.store(DAY, (built) => built.exchange('git says: unknown option --pager'))
  const thai = here.store(DAY, (built) => built.exchange('ช่วยย้ายฐานข้อมูลไปเครื่องใหม่'))
  for (const query of ['unknown option --pager', '--pager is unknown'])
    expect((await found(query)).ids).toEqual([pager.short])
  const long = await found(`${'at frame '.repeat(200)}unknown option --pager`)
  expect(long).toMatchObject({ ids: [pager.short], text: expect.stringContaining('was cut') })
  expect((await found('ฐานข้อมูล')).ids).toEqual([thai.short])
})

test('dates are understood as people say them', async ({ here, found }) => {
  const [weekOld, recent] = [7, 3].map((days) => here.work(days * DAY, `Kafka, part ${days}`))
  const day = new Date(recent.time)
  const weekday = day.toLocaleDateString('en', { weekday: 'long', timeZone: 'UTC' })
  const chinese = `${day.getUTCMonth() + 1}月${day.getUTCDate()}日`
  const english = day.toLocaleDateString('en', { month: 'short', day: 'numeric', timeZone: 'UTC' })
  for (const date of [weekday, chinese, english]) expect((await found(`kafka ${date}`)).ids).toEqual([recent.short])
  expect((await found('上礼拜 kafka')).ids).toContain(weekOld.short)

  expect(await search(here, 'kafka', '--since', weekday)).toEqual([recent.id])
  expect(await search(here, 'kafka', '--since', '3 weeks ago', '--until', '4天前')).toEqual([weekOld.id])
})

test('Switch finds an open chat behind many archived ones', async ({ here, web }) => {
  const open = here.store(90 * DAY, (built) => built.title('Old').exchange(`${'Other words. '.repeat(60)} kafka`))
  const archived = Array.from({ length: 40 }, () => here.store(HOUR, (built) => built.title('New').exchange('kafka')))
  const chat = await web.newChat(here.cwd)
  for (const { id } of archived) await web.api('workspace.archiveSession', { sessionId: id })
  const { result } = await web.rpc(chat, 'sessions', { query: 'kafka' })
  expect(result.hits.map(({ id }) => id)).toEqual([open.id])
})

test('a page that is no number is refused', async ({ here, web }) => {
  const { id, results } = await here.chat('Look', { tool: 'continuity_recall', args: { query: 'kafka', page: 0 } })
  const slash = await web.command(id, '/recall kafka --page two')
  for (const text of [results[0], slash.text]) expect(text).toContain('The page must be a whole number from 1.')
})

test('reading a session says where its work went on, and gives no todo that may be done', async ({ here }) => {
  const todos = (status) => ({ tool: 'todo_write', args: { todos: [{ content: 'Add paging', status }] } })
  const first = await here.chat('Export the orders', todos('pending'), 'It exports.')
  const show = async () => (await here.dsh.cli(['show', first.id], { cwd: here.cwd })).stdout
  expect(await show()).toContain('Open todos: Add paging')
  await here.chat('continue', todos('completed'), 'It pages.')
  const last = await here.chat('continue', 'All tests pass.')
  expect(await show()).toMatch(new RegExp(`^(?![^]*Open todos)[^]*went on in session ${last.id.slice(8, 16)}`))
})

test('open work is the same list everywhere, Switch marks it, and archiving closes it', async ({
  here,
  web,
  found,
}) => {
  const todos = { tool: 'todo_write', args: { todos: [{ content: 'Add paging', status: 'pending' }] } }
  const done = here.work(DAY, '未完成的导出')
  const { id } = await here.chat('Export the orders', todos, 'It exports.')
  const blank = await web.newChat(here.cwd)
  const listed = async () => JSON.parse((await here.dsh.cli(['open', '--json'], { cwd: here.cwd })).stdout).results

  expect((await web.command(blank, '/continuity open')).text).toMatch(
    /^Unfinished work: 1\n1\. .*\n> It exports\.\n> Open todos: Add paging$/,
  )
  expect((await web.rpc(blank, 'state', { draft: '' })).result.reply.found.hits).toMatchObject([
    { id, kind: 'session', notes: ['Open todos: Add paging'] },
  ])
  expect(await listed()).toMatchObject([{ id, open: ['todos'], todos: ['Add paging'] }])
  expect((await web.rpc(blank, 'sessions', { query: '' })).result.hits).toMatchObject([
    { id, notes: ['unfinished'] },
    { id: done.id, notes: [] },
  ])
  expect((await web.command(blank, '/continuity open export')).kind).toBe('error')

  await web.api('workspace.archiveSession', { sessionId: id })
  expect((await web.command(blank, '/continuity open')).text).toBe('No unfinished work.')
  await expect.poll(listed, { timeout: 60_000 }).toEqual([])

  const died = here.store(HOUR, (built) => built.user('Add dark mode'))
  here.work(0, 'Fix the footer')
  for (const query of ['unfinished', '还有什么未完成？']) expect((await found(query)).ids).toEqual([died.short])
})

test('a chat that is running is not open work', async ({ here, web }) => {
  const { promise: reached, resolve: reach } = Promise.withResolvers()
  const { promise: answer, resolve: finish } = Promise.withResolvers()
  const running = here.chat('A long task', () => (reach(), answer))
  await reached
  expect((await web.command(await web.newChat(here.cwd), '/continuity open')).text).toBe('No unfinished work.')
  expect((await here.dsh.cli(['open'], { cwd: here.cwd })).stdout).toBe('No unfinished work.\n')
  finish('Done.')
  await running
})
