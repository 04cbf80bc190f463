// The list of unfinished work, and the stand-up, which tell of a work in the same way.
import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { closeWork, reopenWork } from '../../src/commands/closing.ts'
import { searchFor } from '../../src/commands/recall.ts'
import { resultsText } from '../../src/commands/results.ts'
import { markClosed } from '../../src/files/closed-marks.ts'
import { parseQuery } from '../../src/search/query.ts'
import { IndexReader } from '../../src/store/index-reader.ts'
import { put } from '../support/dsh.js'
import { indexed } from '../support/indexed.js'
import { DAY, HOUR, session } from '../support/logs.js'
import { begin, DIED, run } from '../support/pointers.js'

const NOW = Date.parse('2026-03-25T12:00Z')
const clock = { now: NOW, zone: 'UTC' }
const at = (daysAgo) => session({ at: NOW - daysAgo * DAY })
const edit = (built, prompt) => built.user(prompt).tool('edit', { file_path: 'export.ts' })
const withTodo = (daysAgo, status = 'pending') =>
  edit(at(daysAgo).title('Export'), 'Export the orders').todos(['Add paging', status]).answer('It exports.')
const after = (earlier, daysAgo) =>
  at(daysAgo).message(
    `(Background; ignore if unrelated) Previous session: "Export" (2026-03-01 12:00, id ${earlier.short}).`,
    { kind: 'plugin', plugin: 'session-continuity' },
  )
const finishing = (earlier, daysAgo) =>
  edit(after(earlier, daysAgo), 'continue').todos(['Add paging', 'completed']).answer('It pages.')

async function indexOf(...sessions) {
  const index = await indexed(sessions, clock)
  onTestFinished(index.close)
  const found = (words, asker) => searchFor({ ...index, ...asker }, parseQuery(words, clock), { limit: 8 })
  return {
    catalogue: index.catalogue,
    cwd: index.cwd,
    open: async (asker) => (await found('unfinished', asker)).hits.map(({ id, work }) => [id, ...work.open]),
    text: async (words, asker) => resultsText(await found(words, asker), { ...index, ...asker }, { en: 'next' }),
  }
}

test.for([
  'unfinished',
  'What is still unfinished?',
  "what's left?",
  'open work',
  'is anything left to do',
  '未完成',
  '还有哪些工作没做完？',
  '还剩什么没做',
  '未完成的任务',
  '上周未完成的',
])('%s asks for the open work', (words) => {
  expect(parseQuery(words, clock).list).toBe('open')
})

test.for(['open', 'unfinished uploads', '未完成订单', '已完成', '待办列表组件', 'what is left of the sidebar'])(
  '%s is a search for words',
  (words) => {
    expect(parseQuery(words, clock).list).toBeUndefined()
  },
)

test('each kind of open work is listed, latest first, and says what is open', async () => {
  const asked = { questions: [{ id: 'q', question: 'Which region?' }] }
  const todos = withTodo(5)
  const failure = at(4)
    .user('Fix the build')
    .tool('bash', { command: 'make' }, { output: 'error: no cc\n[exit code: 2]' })
    .answer('No luck.')
  const plan = at(3).user('Plan the move').tool('exit_plan_mode', { plan: '# Move\n1. Copy' }).answer('Ready.')
  const question = at(2)
    .user('Deploy it')
    .add('tool/call', { callId: 'c', name: 'ask_user_question', arguments: JSON.stringify(asked) })
  const died = at(1).user('Add dark mode')
  const stopped = at(1)
    .user('Add sound')
    .end({ kind: 'aborted', reason: { kind: 'user' } })
  const index = await indexOf(todos, failure, plan, question, died, stopped, at(0).exchange('未完成的导出', '已完成'))
  expect(await index.open()).toEqual([
    [died.id, 'died'],
    [question.id, 'question'],
    [plan.id, 'plan'],
    [failure.id, 'failure'],
    [todos.id, 'todos'],
  ])
  for (const words of ['未完成', 'last 9 days'])
    expect(await index.text(words)).toMatch(
      /cut short\n[^]*question: Which region\?[^]*plan: Move[^]*Failed: make → error: no cc[^]*todos: Add paging$/,
    )
  expect(await index.text('unfinished yesterday')).toMatch(/1\. session .* cut short\n> Add dark mode$/)
})

test('a work is listed once, by its latest chat, and archiving a chat that names it closes it', async () => {
  const first = withTodo(9)
  const second = after(first, 1).exchange('continue', 'Half way.')
  const other = at(4).user('Add dark mode')
  const { open, text } = await indexOf(first, second, other)
  const both = [
    [second.id, 'todos'],
    [other.id, 'died'],
  ]
  for (const asker of [{}, { self: second.id }]) expect(await open(asker)).toEqual(both)
  expect(await text('unfinished', { archived: new Set([first.id, other.id]) })).toBe(
    `Left out, because an earlier chat of the work is archived: ${second.short}\nNo unfinished work.`,
  )
  const archived = new Set([second.id, other.id])
  expect(await text('unfinished', { archived })).toBe('No unfinished work.')
  expect(await text('yesterday', { archived })).toMatch(/archived\n> .*Half way\.$/)
})

test('a chat that is still running has not died', async () => {
  const running = at(1).user('Add dark mode')
  const index = await indexOf(running)
  expect(await index.open()).toHaveLength(1)
  index.catalogue.source.isInTurn = (id) => id === running.id
  expect(await index.open()).toEqual([])
})

test('no digest of finished work is read', async () => {
  const { open } = await indexOf(withTodo(1), ...[2, 3, 4].map((days) => withTodo(days, 'completed')))
  const digest = vi.spyOn(IndexReader.prototype, 'digest')
  onTestFinished(() => digest.mockRestore())
  const [[id]] = await open()
  expect(new Set(digest.mock.calls.map(([document]) => document.id))).toEqual(new Set([id]))
})

test('a list that did not look at every chat says so', async () => {
  const { text } = await indexOf(...Array.from({ length: 201 }, (_, n) => at(n + 1).user(`Task ${n}`)))
  expect(await text('unfinished')).toMatch(/^Only the latest 200 chats[^]*192 more/)
})

test("a question in a chain's first chat neither lists the work twice nor brings back a finished todo", async () => {
  const first = withTodo(2)
  const second = finishing(first, 1)
  const { open, text } = await indexOf(first.at(NOW - HOUR).exchange('Which format was it?', 'CSV.'), second)
  expect(await open()).toEqual([])
  expect((await text('this week')).split('\n').slice(1)).toEqual([
    `1. session ${first.short} · Export · 2026-03-25 11:00 · 2 chats`,
    '> It pages. … CSV.',
    '> Asked, latest first: Which format was it?; Export the orders',
  ])
})

test('work that went back to its first chat is told from there', async () => {
  const first = withTodo(2)
  const second = finishing(first, 1)
  edit(first.at(NOW), 'Add filters').todos(['Filter by day', 'pending']).answer('Begun.')
  const { open, text } = await indexOf(first, second)
  expect(await open()).toEqual([[first.id, 'todos']])
  expect(await text('yesterday')).toMatch(/went on after that\n> It pages\.$/)
})

test("last week's todos are not open if a later chat did them", async () => {
  const first = withTodo(7)
  expect(await (await indexOf(first, finishing(first, 1))).text('last week')).toMatch(
    /went on after that\n> It exports\.$/,
  )
})

test('every feature of a chain appears, and "ok" is an answer', async () => {
  const first = withTodo(2, 'completed')
  const second = edit(after(first, 1), 'Add coupons').answer('Coupons work.')
  const third = edit(after(second, 0), 'Typo in footer').answer('ok')
  expect(await (await indexOf(first, second, third)).text('this week')).toMatch(
    /3 chats\n> ok\n> Asked, latest first: Typo in footer; Add coupons; Export the orders$/,
  )
})

test.for([1, 20])('%i closing turns do not hide what was done', async (count) => {
  const built = withTodo(1, 'completed')
  for (let turn = 1; turn <= count; turn++)
    built
      .at(built.time + 1000)
      .user('Commit it')
      .tool('bash', { command: 'git commit -a' })
      .answer('Committed.')
  expect(await (await indexOf(built)).text('yesterday')).toContain('\n> It exports. … Committed.\n')
})

test('two chats that go on from one are both listed, each with its own state', async () => {
  const first = withTodo(3)
  const paging = edit(after(first, 2), 'Page it').todos(['Page by cursor', 'pending']).answer('Paging begun.')
  const filters = edit(after(first, 1), 'Filter it').todos(['Filter by day', 'pending']).answer('Filters begun.')
  const { open, text } = await indexOf(first, paging, filters)
  expect((await open()).map(([id]) => id)).toEqual([filters.id, paging.id])
  expect(await text('unfinished')).toMatch(
    /Filters begun[^]*Filter by day; Add paging\n2\. .*\n> Paging begun[^]*Page by cursor; Add paging$/,
  )
  expect(await text('this week')).toMatch(/\n1\. .*2 chats\n[^]*Filter by day.*\n2\. .*2 chats\n[^]*Page by cursor.*$/)
  await markClosed(filters.id, NOW)
  expect(await text('this week')).toMatch(/\n1\. .*closed\n[^]*\n2\. .*2 chats\n[^]*Page by cursor.*$/)
})

test.for([true, false])('one shared todo neither joins nor ends other work (with a pointer: %s)', async (isPointed) => {
  const first = edit(at(3), 'Add login')
    .todos(['Read the code', 'completed'], ['Add rate limit', 'pending'], ['Run tests', 'pending'])
    .answer('Begun.')
  const other = (isPointed ? after(first, 1) : at(1))
    .user('Write a script that compresses the uploaded pictures')
    .tool('edit', { file_path: 'zip.py' })
    .todos(
      ['Read the code', 'completed'],
      ['Write script', 'completed'],
      ['Zip', 'completed'],
      ['Run tests', 'completed'],
    )
  const index = await indexed([first, other.answer('It compresses.')], clock)
  onTestFinished(index.close)
  expect((await index.search('unfinished')).hits.map(({ id }) => id)).toEqual([first.id])
  for (const text of [await index.text('unfinished'), (await index.pointer(first.short)).text])
    expect(text).toContain('> Open todos: Add rate limit; Run tests')
})

test("a later chat's own list does not end the todos of an earlier chat", async () => {
  const first = withTodo(2)
  const typo = edit(after(first, 1), 'Fix the typo in the footer').todos(['Fix typo', 'completed']).answer('Fixed.')
  expect(await (await indexOf(first, typo)).text('unfinished')).toMatch(/may be finished\n[^]*ago\): Add paging$/)
})

test('a plan may be finished after an edit for a later request, and is not listed if it was begun at once', async () => {
  const planned = () => at(1).user('Plan the move').tool('exit_plan_mode', { plan: '# Move\n1. Copy' })
  const waiting = edit(planned().answer('Ready.'), 'Wait. First fix the typo in the README').answer('Fixed.')
  const { open, text } = await indexOf(waiting, planned().tool('edit', { file_path: 'move.ts' }).answer('Moved.'))
  expect(await open()).toEqual([[waiting.id, 'plan']])
  expect(await text('unfinished')).toContain('may be finished')
})

test('a failure says that its tool passed in another chat', async () => {
  const failed = run(at(2).user('Fix the parser'), 'npm test', 'FAIL a.test.js\n[exit code: 1]').answer('No luck.')
  const other = run(at(1).user('Draw a logo'), 'npm test -- --run').answer('Drawn.')
  expect(await (await indexOf(failed, other)).text('unfinished')).toMatch(
    /may be finished\n[^]*Since that failure: a different npm test command passed in another chat$/,
  )
})

test('a chat that got no answer does not take the place of the one that it continues', async () => {
  const first = withTodo(2)
  const dead = after(first, 1).user('continue').end(DIED)
  const { open, text } = await indexOf(first, dead)
  expect(await open()).toEqual([[first.id, 'todos']])
  expect(await text('this week')).toMatch(new RegExp(`\n1\\. session ${first.short}.*\n> It exports\\.\n.*Add paging$`))
})

describe('closing', () => {
  async function workspaceOf(...chats) {
    const index = await indexed(chats, clock)
    vi.stubEnv('DSH_HOME', index.cwd)
    onTestFinished(() => (index.close(), vi.unstubAllEnvs()))
    return { ...index, open: async () => (await index.search('unfinished')).hits.map(({ id }) => id) }
  }

  test('holds when the user goes on in an earlier chat of the work', async () => {
    const first = withTodo(3)
    const second = edit(after(first, 2), 'continue').answer('Half.')
    const index = await workspaceOf(first, second)
    await closeWork(index, second.short)
    await index.add(edit(first.at(NOW + HOUR), 'Fix a typo').answer('Fixed.'))
    expect(await index.open()).toEqual([])
    await reopenWork(index, first.short)
    expect(await index.open()).toEqual([first.id])
  })

  test('leaves alone an earlier chat that has gone on by itself', async () => {
    const first = withTodo(3)
    const second = edit(after(first, 2), 'continue').todos(['Page by cursor', 'pending']).answer('Half.')
    edit(first.at(NOW - DAY), 'Add filters too')
      .todos(['Add filters', 'pending'])
      .answer('Begun.')
    const index = await workspaceOf(first, second)
    await closeWork(index, second.short)
    expect(await index.open()).toEqual([first.id])
  })

  test('works by the id of a chat that got no answer', async () => {
    const first = withTodo(2)
    const dead = after(first, 1).user('continue').end(DIED)
    const index = await workspaceOf(first, dead)
    await closeWork(index, dead.short)
    expect(await index.open()).toEqual([])
  })

  test('and reopening leave alone a fork that went its own way', async () => {
    const parent = withTodo(3)
    const fork = Object.assign(session({ at: NOW - 2 * DAY, parentSession: parent.id }), { events: [...parent.events] })
    for (const built of [fork, parent.at(NOW - DAY)]) edit(built, 'Try another way').answer('Tried.')
    const index = await workspaceOf(parent, fork)
    await closeWork(index, parent.short)
    expect(await reopenWork(index, fork.short)).toContain('was not closed')
    expect(await index.open()).toEqual([fork.id])
    await closeWork(index, fork.short)
    await reopenWork(index, parent.short)
    expect(await index.open()).toEqual([parent.id])
  })
})

describe('a fork', () => {
  function forkOf(parent, daysAgo) {
    const fork = session({ at: NOW - daysAgo * DAY, parentSession: parent.id })
    fork.events = [...parent.events]
    return fork
  }

  test('is not listed beside its parent until it has a prompt, and then takes its place', async () => {
    const parent = withTodo(3)
    expect(await (await indexOf(parent, forkOf(parent, 2))).open()).toEqual([[parent.id, 'todos']])
    const fork = edit(forkOf(parent, 2), 'Add filters').answer('Filtered.')
    const { open, text } = await indexOf(parent, fork)
    expect(await open()).toEqual([[fork.id, 'todos']])
    expect(await text('last 9 days')).toMatch(
      /^.*\n1\. .*2 chats.*\n.*\n> Asked, latest first: Add filters; Export the orders\n.*$/,
    )
  })

  test('is listed beside a parent that went on too', async () => {
    const parent = withTodo(3)
    const fork = edit(forkOf(parent, 1), 'Add filters').todos(['Filter by day', 'pending']).answer('Begun.')
    edit(parent.at(NOW - 2 * DAY), 'Add totals')
      .todos(['Sum by month', 'pending'])
      .answer('Begun.')
    expect(await (await indexOf(parent, fork)).text('unfinished')).toMatch(
      /todos: Filter by day\n2[^]*todos: Sum by month$/,
    )
  })
})

test('a stand-up has the present chat, unless it only asks, and has work before notes', async () => {
  const [done, asking] = [withTodo(0.2), at(0.1).exchange('What did I do today?')]
  const { text, cwd } = await indexOf(done, asking)
  const handoff = '<!-- session-continuity 0123456789abcdef -->\n# Export\nHalf way.\n<!-- /session-continuity -->\n'
  utimesSync(put(join(cwd, '.dsh/handoff.md'), handoff), NOW / 1000, NOW / 1000)
  expect(await text('today', { self: done.id })).toContain(`2. session ${done.short}`)
  expect(await text('today', { self: asking.id })).toMatch(
    new RegExp(`\n1\\. session ${done.short}[^]*\n2\\. handoff .*\n> Export Half way\\.$`),
  )
})

test('a failure that another command and a commit followed is named, and not listed', async () => {
  const failed = run(begin().user('Add retries'), 'pytest', 'FAILED test_a.py\n[exit code: 1]')
  const index = await indexed([run(run(failed, '.venv/bin/pytest'), 'git commit -am retries').answer('Done.')])
  onTestFinished(index.close)
  expect((await index.search('unfinished')).hits).toEqual([])
  expect(await index.text('unfinished')).toContain(`after a failure: ${failed.short}`)
})
