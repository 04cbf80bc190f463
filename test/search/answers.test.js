// What a hit shows, and which hit leads.
import { expect, onTestFinished, test } from 'vitest'
import { indexed } from '../support/indexed.js'
import { DAY, HOUR, session } from '../support/logs.js'

const NOW = Date.parse('2026-03-25T12:00Z')
const named = (id, daysAgo = 1) => session({ id, at: NOW - daysAgo * DAY })
const edited = (built, prompt, file_path, answer) => built.user(prompt).tool('edit', { file_path }).answer(answer)

async function indexOf(...sessions) {
  const index = await indexed(sessions, { now: NOW, zone: 'UTC' })
  onTestFinished(index.close)
  const hits = async (words) => (await index.search(words)).hits
  return { ...index, hits, ids: async (words) => (await hits(words)).map(({ id }) => id) }
}

test.for([
  ['The upload hangs at 99%', 'Raise client_max_body_size in nginx.', 'upload hangs'],
  ['上传卡在最后不动', '把 nginx 的请求体上限调大即可。', '上传卡在'],
])('a symptom is shown with its cure: %s', async ([symptom, cure, words]) => {
  const built = named('a').title(symptom).user(symptom)
  for (let step = 0; step < 12; step++) built.tool('read', {}, { say: 'Let me look. '.repeat(80) })
  const { hits } = await indexOf(
    built
      .at(NOW - HOUR)
      .answer(cure)
      .exchange('Something else', 'Sure.'),
  )
  expect((await hits(words))[0].snippet).toBe(`${symptom} → ${cure}`)
})

test("a prompt with no answer does not get the next one's", async () => {
  const built = named('a').user('The upload hangs').end({ kind: 'aborted' })
  const { hits } = await indexOf(built.at(NOW).exchange('Fix the footer', 'Fixed.'))
  expect((await hits('upload'))[0].snippet).toBe('The upload hangs')
})

test.for([
  ['an answer', 'It keeps evicting', 'Given all that we saw under load, the session cache now runs on Valkey.'],
  ['a prompt with half of the words', 'Move the cache off that server, please', 'It is on Valkey now.'],
])('a later passage that may overrule the snippet is shown too: %s', async ([, prompt, answer]) => {
  const built = named('a', 3).exchange('Where do logins go?', 'Session cache: we will use Memcached.')
  const index = await indexOf(
    built
      .at(NOW - 1000)
      .exchange(prompt, answer)
      .at(NOW)
      .exchange('Fix the footer'),
  )
  expect(await index.text('session cache')).toMatch(/> Session cache: .*Memcached\.\n> Later in that chat: .*Valkey/)
  expect(await index.text('session cache 3 days ago')).not.toContain('Valkey')
  expect(await index.text('memcached')).not.toContain('Later')
})

test.for([
  [
    'Throttle the public API',
    'I added a rate limiter.',
    'What about the rate limiter?',
    'I know of no rate limiter.',
    'rate limiter',
  ],
  ['保护一下公开接口', '已加上令牌桶限流。', '限流是怎么做的？', '我不知道限流的情况。', '限流'],
])('the work leads a chat that only asked about it: %s', async ([request, done, question, answer, words]) => {
  const work = edited(named('work', 9), request, 'src/api.ts', `${done} ${'Other words. '.repeat(20)}`)
  const { ids } = await indexOf(work, named('asked').title(question).exchange(question, answer))
  expect(await ids(words)).toEqual(['work', 'asked'])
})

test('a short chat still leads where it has more of the query', async () => {
  const work = edited(named('work', 9), 'Add a rate limiter', 'src/api.ts', 'Added.')
  const { ids } = await indexOf(work, named('asked').exchange('Does a rate limiter need Redis?', 'No.'))
  expect(await ids('rate limiter redis')).toEqual(['asked', 'work'])
})

test('runs of one prompt are shown once, with their count, after the real fix', async () => {
  const nightly = (n) => {
    const day = `2026-03-${24 - n}`
    return edited(
      named(`n${n}`, n + 1),
      `Report flaky tests for ${day}`,
      `reports/${day}.md`,
      'The checkout test is flaky.',
    )
  }
  const fix = edited(named('fix', 20), 'Why does it fail?', 'cart.ts', 'The flaky checkout test raced with the cart.')
  const index = await indexOf(...Array.from({ length: 14 }, (_, n) => nightly(n)), fix)
  const { hits, more } = await index.search('flaky checkout test')
  expect([hits.map(({ id, runs }) => [id, runs]), more]).toEqual([
    [
      ['fix', undefined],
      ['n0', 14],
    ],
    0,
  ])
  expect((await index.search('flaky checkout test', 1)).more).toBe(1)
  expect(await index.text('last week')).toMatch(/\n1\. session n2 .* one of 7 runs of this prompt\n[^\n]*$/)
  expect(await index.ids('flaky 2026-03-20')).toEqual(['n4'])
})

test('one prompt that led to changes in different files is different work', async () => {
  const { ids } = await indexOf(
    ...['a', 'b', 'c'].map((id) => edited(named(id), 'Fix the build', `${id}.ts`, 'Fixed.')),
  )
  for (const words of ['build', 'yesterday']) expect((await ids(words)).sort()).toEqual(['a', 'b', 'c'])
})

const ERROR = "Error: Cannot find module 'left-pad' at v1.2.3"
const failed = (built) =>
  built.user('Build it').tool('bash', { command: 'make' }, { output: `${ERROR}\n[exit code: 1]` })

test.for([
  ['a command', failed, ERROR, '$ make [exit code: 1] → Install it first.'],
  ['a prompt', (built) => built.user(`What is this?\n${ERROR}`), ERROR, 'What is this? → Install it first.'],
  ['a different error', failed, ERROR.replace('left', 'right'), `$ make [exit code: 1] → ${ERROR} → Install it first.`],
])("a hit on an error shows the turn's answer, and the error only if it is not the query: %s", async (row) => {
  const [, begin, query, snippet] = row
  const { hits } = await indexOf(begin(named('a')).answer('Install it first.').at(NOW).exchange('Thanks', 'Welcome.'))
  expect((await hits(query))[0].snippet).toBe(snippet)
})

test('a hit on a path shows what the answer said about that file', async () => {
  const answer = `${'All is well. '.repeat(40)}\n\n- \`src/lexer.ts\`: it now skips tabs.`
  const { hits } = await indexOf(edited(named('a'), 'Tabs break it', 'src/lexer.ts', answer))
  expect((await hits('src/lexer.ts'))[0].snippet).toBe('src/lexer.ts: it now skips tabs.')
})

test('a snippet loses its Markdown marks, but not a term that is only in the target of a link', async () => {
  const { hits } = await indexOf(
    named('a').exchange('Where?', '## Guide\nSee **this** [page](https://x.org/zeppelin).'),
  )
  expect((await hits('guide'))[0].snippet).toBe('Guide See this page.')
  expect((await hits('zeppelin'))[0].snippet).toContain('x.org/zeppelin')
})

test('a match that a chat shares with its forks is listed once, unless a fork says more about it', async () => {
  const parent = edited(named('parent', 3), 'Choose a queue', 'src/queue.ts', 'We take Kafka.')
  function fork(id, daysAgo, ...exchange) {
    const built = named(id, daysAgo)
    built.events = [...parent.events]
    return built.exchange(...exchange)
  }
  const index = await indexOf(parent, fork('one', 2, 'Fix the footer'), fork('two', 1, 'Fix the header'))
  for (const query of ['kafka', 'src/queue.ts'])
    expect(await index.search(query, 1)).toMatchObject({ hits: [{ id: 'parent', alsoIn: ['one', 'two'] }], more: 0 })
  expect(await index.text('kafka')).toContain(' · also in fork one, two\n')
  expect(await index.ids('footer')).toEqual(['one'])

  await index.add(fork('three', 1, 'Is it fast enough?', 'No, so I replaced Kafka with a table in the database.'))
  expect((await index.ids('kafka')).sort()).toEqual(['parent', 'three'])
})
