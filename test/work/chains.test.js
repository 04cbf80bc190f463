// Which chats join a work by what the model did, and which commits are found, through the product's own index.
import { expect, onTestFinished, test } from 'vitest'
import { indexed } from '../support/indexed.js'
import { HOUR, session } from '../support/logs.js'
import { edit, run } from '../support/pointers.js'

const held = (hours) => session({ at: Date.now() - hours * HOUR })
const pointedTo = ({ short }) =>
  held(1).message(`(Background; ignore if unrelated) Previous session: "Old" (2026-03-01 12:00, id ${short}).`, {
    kind: 'plugin',
    plugin: 'session-continuity',
  })
const reading = (built, id, result) => built.tool('continuity_recall', { id }, result)
const OPTIONS = '方案一：加索引。方案二：上缓存。'
const NEW_TASK = 'Write a script that compresses the uploaded pictures'

async function indexOf(...sessions) {
  const index = await indexed(sessions)
  onTestFinished(index.close)
  return index
}

/** The ids of the chats that the last of `chats` continues, latest first. */
async function chainOf(...chats) {
  const { work } = await (await indexOf(...chats)).pointer('', { use: chats.at(-1).id })
  return work.sessions.slice(1).map(({ id }) => id)
}

test.for([
  ['reads it and edits', (built, { short }) => edit(reading(built, short), 'cache.ts'), true],
  ['reads it by its whole id', (built, { id }) => edit(reading(built, id), 'cache.ts'), true],
  ['reads it and writes in the shell', (built, { short }) => run(reading(built, short), 'cp a b'), true],
  ['edits in the next turn', (built, { short }) => edit(reading(built, short).answer('Sure?').user('Yes')), true],
  ['only reads it', (built, { short }) => reading(built, short), false],
  ['edits and then reads it', (built, { short }) => reading(edit(built), short), false],
  ['could not read it', (built, { short }) => edit(reading(built, short, { isError: true })), false],
  ['looks it up later', (built, { short }) => edit(reading(edit(built).answer('Ok.').user('More'), short)), false],
  ['lists its todo', (built) => built.todos(['pick a design.', 'in_progress']), true],
  ['completes its todo', (built) => built.todos(['Pick a design', 'completed']), true],
  [
    'starts a longer list with it',
    (built) => built.todos(...['Pick a design', 'Build', 'Ship'].map((todo) => [todo, 'pending'])),
    true,
  ],
  ['lists other todos', (built) => built.todos(['Pick a library', 'pending']), false],
])('a chat that %s', async ([, act, joins]) => {
  const first = held(3).exchange('订单列表太慢了', OPTIONS).todos(['Pick a design', 'pending'])
  const later = act(pointedTo(first).user(NEW_TASK), first).answer('Done.')
  expect(await chainOf(first, later)).toEqual(joins ? [first.id] : [])
})

test('a chat joins the one that it read, and not the one that its pointer named', async () => {
  const [meant, latest] = [held(3).exchange('订单列表太慢了', OPTIONS), held(2).exchange('Draw a logo')]
  const later = edit(reading(pointedTo(latest).user('继续'), meant.short)).answer('好了。')
  expect(await chainOf(meant, latest, later)).toEqual([meant.id])
  const index = await indexOf(meant, latest, later)
  expect(await index.read(meant.short)).toMatch(new RegExp(`went on in .*${later.short}`))
})

test.for([
  ['src/auth/token.ts', true],
  ['src/登录页.vue', true],
  ['src/zip.py', false],
  ['bin/check', false],
  ['src/ken.ts', false],
])("a chat that edits %s after a review joins it, if the review's findings name that file", async ([path, joins]) => {
  const review = edit(held(3).user('Review my branch'), 'REVIEW.md').answer(
    'Nothing checks expiry in token.ts. 登录页.vue也是。',
  )
  expect(await chainOf(review, edit(pointedTo(review).user(NEW_TASK), path).answer('Done.'))).toHaveLength(+joins)
})

test.for([
  ...['src/CodeBlock.tsx', 'clock.ts', 'src/lock.ts', 'PackageList.vue', 'agents.py'].map((path) => [path, true]),
  ...['yarn.lock', 'pnpm-lock.yaml', 'web/package.json', 'README.zh.md', 'pom.xml', 'Cargo.toml'].map((path) => [
    path,
    false,
  ]),
])('editing %s links two chats: %s', async ([path, joins]) => {
  const first = edit(held(3).user('Draw a logo'), path).answer('Drawn.')
  expect(await chainOf(first, edit(pointedTo(first).user(NEW_TASK), path).answer('Done.'))).toHaveLength(+joins)
})

test.for([
  ['git commit -m "Add paging"', 'hook ran\n[main 1a2b3ed] Add paging\n 1 file changed'],
  ['git commit -m "Add paging"', '[功能/分页（根提交） 1a2b3ed45] Add paging'],
  ['git cherry-pick 5555555', '[main 1a2b3ed] Add paging'],
  ['git commit -qm "Add paging" && git log --oneline -2', '1a2b3ed Add paging\n9999999 Older'],
])('the commit of %j is found by a hash of any length', async ([command, output]) => {
  const made = run(held(3).user('Commit it'), command, output).answer('Committed.')
  const looked = run(held(2).user('Show the log'), 'git log --oneline', '1a2b3ed Add paging').answer('One commit.')
  const index = await indexOf(made, looked)
  const found = async (hash) => (await index.search(hash)).hits.map(({ id, snippet }) => [id, snippet])
  for (const hash of ['1a2b3ed', '1A2B3ED45', `who made 1a2b3ed45${'f'.repeat(31)}`])
    expect(await found(hash)).toEqual([[made.id, expect.stringMatching(/^1a2b3ed\w* Add paging$/)]])
  for (const hash of ['1a2b3ff', '9999999']) expect(await found(hash)).toEqual([])
})

test('of two chats that go on from one, a pointer names the other too', async () => {
  const first = edit(held(3).user('Export the orders')).answer('Begun.')
  const [paging, filters] = ['Page it', 'Filter it'].map((prompt) => edit(pointedTo(first).user(prompt)).answer('Ok.'))
  const { text } = await (await indexOf(first, paging, filters)).pointer('', { use: filters.id })
  expect(text).toMatch(new RegExp(`\nOther recent work: "Export the orders" \\(id ${paging.short}\\)$`))
})
